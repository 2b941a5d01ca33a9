"""One table to a data folder. The system lets go of the lock however the program ends."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from mystery_table.store.errors import InUse


@contextmanager
def locked(data: Path) -> Iterator[None]:
    with suppress(FileExistsError):
        data.mkdir(parents=True)
    refusal = InUse(f"another Mystery Table is running on {data}. Stop it, or use another --data.")
    if sys.platform == "win32":
        import sqlite3

        with closing(sqlite3.connect(data / ".lock", timeout=0)) as db:
            try:
                db.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError:
                raise refusal from None
            yield
    else:
        import fcntl

        # On the folder itself, because a full or read-only disk would refuse a lock file.
        folder = os.open(data, os.O_RDONLY | os.O_DIRECTORY)
        try:
            try:
                fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise refusal from None
            yield
        finally:
            os.close(folder)
