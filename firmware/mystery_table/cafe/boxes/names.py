"""Suggests and reads the names of boxes."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from itertools import count

from mystery_engine.game import Malformed
from mystery_table.art import PLAYER_EMBLEMS
from mystery_table.store.tags import VIRTUAL_BOX

MAX_NAME = 40
# These names are stored and shared between tables, so they are not translated.
EMBLEMS = {f"{emblem.title()} box": emblem for emblem in PLAYER_EMBLEMS}


def free_names(taken: Collection[str], number: int | None = None) -> list[str]:
    """Returns at least one name to choose without typing. Tables match boxes by name, so a table
    that may join others later adds a `number` that they are unlikely to have used."""
    used = {spelled.casefold() for name in taken for spelled in (name, _unnumbered(name))}
    numbered = (f"Box {n}" for n in count(number or len(EMBLEMS) + 1))
    ending = f" {number}" if number else ""
    free = [name + ending for name in EMBLEMS if name.casefold() not in used]
    return free or [next(name for name in numbered if name.casefold() not in used)]


def emblem_of(box: str) -> str:
    """Returns the box's emblem, or "" if its name was typed."""
    return EMBLEMS.get(_unnumbered(box), "")


def _unnumbered(box: str) -> str:
    return box.rstrip("0123456789").rstrip()


def read_name(text: str, known: Iterable[str]) -> str:
    """Tidies a typed name. If it matches a known box, that box's spelling is returned."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not 0 < len(name) <= MAX_NAME or not name.isprintable():
        raise Malformed(f"a box needs a name of 1 to {MAX_NAME} printable characters")
    if name.casefold() == VIRTUAL_BOX.casefold():
        raise Malformed(f"the name '{VIRTUAL_BOX}' is kept for the virtual table")
    return next((box for box in known if box.casefold() == name.casefold()), name)


def choose_box(text: str | None, boxes: Sequence[str]) -> str:
    """Returns the box of that name or, if no name is given, the only box."""
    if not boxes:
        raise Malformed("no box is tagged yet; start with `mystery-table tag`")
    if text is None and len(boxes) > 1:
        raise Malformed(f"say which box with --box: {', '.join(boxes)}")
    if (box := boxes[0] if text is None else read_name(text, boxes)) not in boxes:
        raise Malformed(f"there is no box '{text}'; there is {', '.join(boxes)}")
    return box
