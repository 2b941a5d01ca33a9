"""Sorts a data folder's files into the table's own, other people's, and those never backed up."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from mystery_engine.catalog import CATALOG
from mystery_engine.game import DeckFormat
from mystery_table.computer import settings_file
from mystery_table.decks import installed
from mystery_table.files import DRAFT
from mystery_table.store import status
from mystery_table.store.database import FILE, SUSPECT
from mystery_table.store.recovery import DAMAGED
from mystery_table.store.restoring import BACKUPS, BEGUN, STAGED

SETTINGS = settings_file.FILE_NAME
PICTURES = f"decks/{installed.PICTURES}"
EARLIER_PICTURES = f"decks/{installed.EARLIER_PICTURES}"
STORIES = f"decks/{installed.STORIES}"
ART = "decks/art"

# These belong to one SD card, or to one run of the table.
_LOCAL = {BACKUPS, DAMAGED, STAGED, BEGUN, SUSPECT, ".lock", ".cache", "lost+found"}
_LOCAL |= {f"{FILE}-wal", f"{FILE}-shm", f"{FILE}-journal"}
_LOCAL |= {status.FILE, f".{status.FILE}", status.LOCK, "sound.json", ".sound.json"}
# Whoever had the key of the pages could pose as the table.
_LOCAL |= {"pages.pem"}
# Voices and recordings are large and can be had again, and the recordings have guests' names.
_LOCAL |= {"voices", "speech"}
# Release 1.0 used the second prefix.
_DRAFTS = (DRAFT, ".draft-")


def decks() -> dict[str, DeckFormat]:
    """Returns the format of each deck that an owner can install, by the name of its file."""
    forms = (game.pieces for game in CATALOG.values() if isinstance(game.pieces, DeckFormat))
    return {f"decks/{installed.deck_file(form)}": form for form in forms}


def texts() -> tuple[str, ...]:
    """A restore replaces only these, the database and the installed pictures."""
    return SETTINGS, *decks(), EARLIER_PICTURES, PICTURES, STORIES


def own_files(folder: Path) -> list[str]:
    """Lists pictures first, so that a deck is never copied before the pictures that it names."""
    names = [*sorted(f"{ART}/{path.name}" for path in (folder / ART).glob("*")), *texts()]
    return [name for name in names if is_own(name) and (folder / name).is_file()]


def other_files(folder: Path) -> Iterator[str]:
    """Yields files that people added or exported. They are backed up, but never replaced."""
    for place, folders, files in os.walk(folder):
        top = "".join(f"{part}/" for part in Path(place).relative_to(folder).parts)
        folders[:] = sorted(name for name in folders if is_backed_up(top + name))
        names = (top + name for name in sorted(files))
        yield from (
            n for n in names if is_backed_up(n) and not is_own(n) and (folder / n).is_file()
        )


def is_own(name: str) -> bool:
    return name in (FILE, *texts()) or bool(re.fullmatch(f"{ART}/{installed.IMAGE.pattern}", name))


def is_backed_up(name: str) -> bool:
    parts = name.split("/")
    return parts[0] not in _LOCAL and not any(part.startswith(_DRAFTS) for part in parts)
