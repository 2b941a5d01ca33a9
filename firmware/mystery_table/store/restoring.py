"""Says whether a restore is under way, and keeps other work out of its path.

A restore is a file in the data folder: `STAGED` while it waits and can be cancelled, `BEGUN` from
then until it is done. While either is there nothing else is written, as it would be wiped.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from mystery_table.store.errors import NotSaved
from mystery_table.store.lock import locked

BACKUPS = "backups"
STAGED, BEGUN = ".restore.zip", ".restoring.zip"


class Restoring(NotSaved):
    """A restore has to be finished or cancelled first."""


def is_restoring(data: Path) -> bool:
    return (data / STAGED).exists() or (data / BEGUN).exists()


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
    with restore_lock(data, shared=True):
        check_not_restoring(data)
        yield
