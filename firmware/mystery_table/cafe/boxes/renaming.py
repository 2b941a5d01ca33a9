"""Renames and removes boxes. A removed box's tags are kept in a file, so it can be brought back."""

from pathlib import Path

from mystery_table.cafe.boxes.contents import Stock
from mystery_table.cafe.boxes.names import read_name
from mystery_table.cafe.boxes.tag_map import write_map
from mystery_table.files import write_whole
from mystery_table.store.tags import Row, Tags


class NameTaken(Exception):
    """The message is the other box's name."""


def rename_box(tags: Tags, old: str, typed: str) -> str:
    """Returns the new name, tidied. Raises `Malformed` if it is no name, or `NameTaken`."""
    others = [box for box in tags.boxes() if box != old]
    if (new := read_name(typed, others)) in others:
        raise NameTaken(new)
    if new != old:
        rows = tags.rows(old)
        tags.apply([*(Row(*row[:3]) for row in rows), *(row._replace(box=new) for row in rows)])
    return new


def remove_box(tags: Tags, box: str, stock: Stock, data: Path) -> Path:
    """Returns the box's tag map. An evening's tagging is too much to lose to one wrong choice."""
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
