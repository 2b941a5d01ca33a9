"""Locks a file or a folder. The system releases the lock however the program ends."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from mystery_table.store.errors import InUse


@contextmanager
def locked(path: Path, *, shared: bool = False, wait: bool = False) -> Iterator[None]:
    """Holds the lock, or raises `InUse`. A missing path is created as a folder."""
    with suppress(FileExistsError):
        path.mkdir(parents=True)
    refusal = InUse(f"another Mystery Table is running on {path}. Stop it, or use another --data.")
    if sys.platform == "win32":
        import sqlite3

        # Windows cannot lock a folder, and SQLite knows how to lock a file there.
        file = path / ".lock" if path.is_dir() else path
        with closing(sqlite3.connect(file, timeout=60 * wait, isolation_level=None)) as db:
            try:
                db.executescript("BEGIN; PRAGMA schema_version" if shared else "BEGIN EXCLUSIVE")
            except sqlite3.OperationalError:
                raise refusal from None
            yield
    else:
        import fcntl

        # The folder itself is locked, because a full or read-only disk would refuse a lock file.
        handle = os.open(path, os.O_RDONLY)
        try:
            try:
                kind = fcntl.LOCK_SH if shared else fcntl.LOCK_EX
                fcntl.flock(handle, kind if wait else kind | fcntl.LOCK_NB)
            except BlockingIOError:
                raise refusal from None
            yield
        finally:
            os.close(handle)
