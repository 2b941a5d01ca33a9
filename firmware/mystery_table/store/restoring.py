"""Says whether a restore is under way, and keeps other work out of its path.

A restore is a file in the data folder: `STAGED` while it waits and can be cancelled, `BEGUN` from
then until it is done. While either is there nothing else is written, as it would be wiped.
"""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from mystery_table.files import write_whole
from mystery_table.store.disk import sweep, sweep_files
from mystery_table.store.errors import InUse, NotSaved
from mystery_table.store.lock import locked

BACKUPS = "backups"
# These hold what this card offers to sticks and linked tables, and what it keeps for those tables.
OUTGOING, KEPT_FOR_OTHERS = f"{BACKUPS}/outgoing", f"{BACKUPS}/other-tables"
STAGED, BEGUN = ".restore.zip", ".restoring.zip"
# This says how the last restore ended, and is dated by when it did.
ENDING = f"{BACKUPS}/last-restore"


class Restoring(NotSaved):
    """A restore has to be finished or cancelled first."""


def is_restoring(data: Path) -> bool:
    return (data / STAGED).exists() or (data / BEGUN).exists()


def note_ending(data: Path, *, restored: bool) -> None:
    """Tells the pages, which another process serves. A restore does not depend on it."""
    with suppress(OSError):
        write_whole(data / ENDING, b"restored" if restored else b"failed", lasting=False)


def last_ending(data: Path) -> tuple[bool, float] | None:
    """Returns whether the last restore succeeded, and when."""
    try:
        return (data / ENDING).read_bytes() == b"restored", (data / ENDING).stat().st_mtime
    except OSError:
        return None


def check_not_restoring(data: Path) -> None:
    if is_restoring(data):
        raise Restoring(
            f"a restore of {data} is waiting. Let the table finish it, or cancel it on the"
            " Backup page or with `mystery-table restore --cancel`."
        )


@contextmanager
def restore_lock(data: Path, *, shared: bool = False, wait: bool = True) -> Iterator[None]:
    """A restore holds this lock exclusively. It is separate from the table's lock and is taken
    first, so that a table which starts meanwhile waits instead of being refused."""
    with ExitStack() as held:
        # If the folder cannot be made, nothing can be restored either.
        with suppress(OSError):
            held.enter_context(locked(data / BACKUPS, shared=shared, wait=wait))
        yield


@contextmanager
def no_restore(data: Path) -> Iterator[None]:
    """Keeps a restore from starting during work of several steps. Raises `Restoring`."""
    sweep_drafts(data)
    with restore_lock(data, shared=True):
        check_not_restoring(data)
        yield


def end_series(data: Path) -> None:
    """The next backups go to a new folder on sticks and other tables, and displace none there."""
    shutil.rmtree(data / OUTGOING, ignore_errors=True)


def sweep_drafts(data: Path) -> None:
    """Removes what a killed install or backup has left."""
    for folder in data, data / BACKUPS, *(data / BACKUPS).glob("*/*/"):
        sweep(folder)
        sweep_files(folder, older_than=60)
    # Every install holds this lock, so while it is free no draft of a deck is in use.
    if (data / "decks").is_dir():
        with suppress(InUse), restore_lock(data, wait=False):
            for folder in data / "decks", data / "decks/art":
                sweep_files(folder, older_than=0)
