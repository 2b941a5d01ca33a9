"""Renames and removes boxes. A removed box's tags are kept in a file, so it can be brought back."""

from pathlib import Path

from mystery_table.cafe.boxes.contents import Stock
from mystery_table.cafe.boxes.names import read_name
from mystery_table.cafe.boxes.tag_map import write_map
from mystery_table.files import write_whole
from mystery_table.play.missing_pieces import move_reports
from mystery_table.store.status import read_status
from mystery_table.store.store import Store
from mystery_table.store.tags import Row


class NameTaken(Exception):
    """The message is the other box's name."""


class InPlay(Exception):
    """The message is the name of the box that a game is being played with."""


def rename_box(store: Store, old: str, typed: str) -> str:
    """Returns the new name, tidied. Raises `Malformed` for a bad one, `NameTaken` or `InPlay`."""
    _check_not_in_play(store, old)
    tags = store.tags
    others = [box for box in tags.boxes() if box != old]
    if (new := read_name(typed, others)) in others:
        raise NameTaken(new)
    if new != old:
        rows = tags.rows(old)
        tags.apply([*(Row(*row[:3]) for row in rows), *(row._replace(box=new) for row in rows)])
        move_reports(old, new, store)
    return new


def remove_box(store: Store, box: str, stock: Stock) -> Path:
    """Returns the box's tag map. An evening's tagging is too much to lose to one wrong choice."""
    _check_not_in_play(store, box)
    tags, data = store.tags, store.data
    rows = tags.rows(box)
    kept = data / f"removed-box-{tags.revision()}.csv"
    write_whole(kept, write_map(rows, stock))
    tags.apply(Row(*row[:3]) for row in rows)
    return kept


def removed_maps(data: Path) -> list[Path]:
    """Lists the maps of the removed boxes, latest first."""
    return sorted(
        data.glob("removed-box-*.csv"), key=lambda one: (len(one.name), one), reverse=True
    )


def _check_not_in_play(store: Store, box: str) -> None:
    """A game knows its box by name, and would lose track of the pieces that it lacks."""
    status = read_status(store.data)
    game_id = status.game_id if status and status.playing else None
    if game_id and store.games.load(game_id).box == box:
        raise InPlay(box)
