"""Says whether the table's games and tags would outlive its memory card."""

import json
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import TypeAlias

from mystery_engine.phrase import Series, Text, say
from mystery_table.computer.sticks import takes_sticks
from mystery_table.files import write_whole
from mystery_table.store.games import Origin
from mystery_table.store.restoring import OUTGOING
from mystery_table.store.store import Store

# This is the latest game that has ended, and the revision of the boxes. Neither needs a clock.
Progress: TypeAlias = tuple[int, int]


class Place(Enum):
    CARD = auto()
    STICK = auto()
    TABLE = auto()
    DOWNLOAD = auto()


DOWNLOAD_ONE = say("Download one on the Backup page.")
_KEPT = {
    Place.STICK: say("A USB stick has every game and tag."),
    Place.TABLE: say("A linked table has every game and tag."),
    Place.DOWNLOAD: say("A downloaded backup has every game and tag."),
}


def progress_of(store: Store) -> Progress:
    return store.games.last_off_the_table(), store.tags.revision()


def has_anything_to_lose(store: Store) -> bool:
    return store.games.any_from(Origin.TABLE) or bool(store.tags.boxes())


def note_copy(data: Path, place: Place, progress: Progress | None) -> None:
    """Records how far a place has got. A note that is lost only makes the table warn too much."""
    if progress and progress != copied_to(data, place):
        with suppress(OSError):
            write_whole(_note(data, place), json.dumps(progress).encode(), lasting=False)


def copied_to(data: Path, place: Place) -> Progress | None:
    with suppress(OSError, ValueError, TypeError):
        game, tags = json.loads(_note(data, place).read_bytes())
        return game, tags
    return None


def safety(store: Store, without_sticks: Text = DOWNLOAD_ONE) -> tuple[Text, bool]:
    """Returns what to tell staff, and whether all is well."""
    if not has_anything_to_lose(store):
        return say("There is nothing to back up yet."), True
    now, copies = progress_of(store), {place: copied_to(store.data, place) for place in _KEPT}
    for place, progress in copies.items():
        if progress == now:
            return _KEPT[place], True
    lack = (
        say("The backup is behind.")
        if any(copies.values())
        else say("All backups are on this table.")
    )
    cure = say("Leave a USB stick in.") if takes_sticks() else without_sticks
    return Series((lack, cure), " "), False


def _note(data: Path, place: Place) -> Path:
    return data / OUTGOING / f"{place.name.lower()}.json"
