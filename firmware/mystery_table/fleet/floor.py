"""Reports how each table in the café is doing."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from mystery_table.fleet.messages import TEXT_LIMIT, Report
from mystery_table.fleet.settings import TABLE_ID, read_settings
from mystery_table.play.missing_pieces import reported
from mystery_table.store.fleet import Facts
from mystery_table.store.status import is_stuck, read_status
from mystery_table.store.store import Store


class Condition(StrEnum):
    """A table's condition. If several are true, the first is used."""

    # Other tables are unknown while this one cannot reach the broker.
    UNKNOWN = "unknown"
    OFFLINE = "offline"
    READER_FAULT = "reader fault"
    PIECE_MISSING = "piece missing"
    PLAYING = "playing"
    FREE = "free"


@dataclass(frozen=True)
class Place:
    id: str
    name: str
    condition: Condition
    # This is the id of the game that is being played.
    game: str | None
    fault: str | None
    # These give the box that was last played with, and how many pieces it lacks.
    box: str | None
    missing: int
    here: bool


def own_report(store: Store, run: str) -> Report:
    name = read_settings(store.preferences).name
    if not (status := read_status(store.data)) or is_stuck(store.data):
        return Report(name, run)
    box, missing = _box_in_use(store, status.game_id)
    return Report(
        name,
        run,
        online=True,
        game=status.game if status.playing else None,
        fault=status.reader_fault and status.reader_fault[:TEXT_LIMIT],
        box=box,
        missing=missing,
    )


def _box_in_use(store: Store, up_to: int | None) -> tuple[str | None, int]:
    """Returns a box that this table plays with, and how many pieces of any game it lacks."""
    box = latest[0] if (latest := store.games.last_box(up_to)) else None
    # All the boxes of a table on its own are its own, as when it keeps the tiles apart.
    if not read_settings(store.preferences).broker:
        rows = store.tags.rows()
    else:
        rows = store.tags.rows(box) if box else []
    by_guests = reported(store)
    lacking = Counter(row.box for row in rows if row.missing or row.tagged in by_guests)
    if box not in lacking:
        box = next(iter(lacking), box)
    return box, lacking[box or ""]


def places(store: Store, reports: Mapping[str, Report] | None) -> list[Place]:
    """Lists this table and all that it has heard of. `reports` is None with no broker."""
    own_id = store.preferences.get(TABLE_ID)
    found = [_place(own_id, own_report(store, ""), here=True)]
    if read_settings(store.preferences).broker:
        for other, name in Facts(store.database).tables_besides(own_id):
            place = _place(other, (reports or {}).get(other, Report(name, "")))
            found.append(replace(place, condition=Condition.UNKNOWN) if reports is None else place)
    names = Counter(one.name for one in found)
    found = [
        replace(one, name=f"{one.name} ({one.id[:4]})") if names[one.name] > 1 else one
        for one in found
    ]
    return sorted(found, key=_by_name)


def _place(table: str, report: Report, here: bool = False) -> Place:
    conditions = {
        Condition.OFFLINE: not report.online,
        Condition.READER_FAULT: report.fault is not None,
        Condition.PIECE_MISSING: report.missing > 0,
        Condition.PLAYING: report.game is not None,
    }
    condition = next(filter(conditions.get, conditions), Condition.FREE)
    return Place(
        table, report.name, condition, report.game, report.fault, report.box, report.missing, here
    )


def _by_name(place: Place) -> list[str]:
    """Sorts by name, so that Table 2 comes before Table 10."""
    return [word.zfill(9) if word.isdigit() else word for word in place.name.casefold().split()]
