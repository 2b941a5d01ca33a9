"""How the table's process is doing, for other processes to read.

There is no heartbeat to wear the SD card. The status is written only when it changes, and it
counts only while the table holds a lock, which the system lets go however the process ends.
"""

import json
import logging
import sqlite3
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path

log = logging.getLogger(__name__)

FORMAT = 1
FILE, LOCK = "status.json", "status.lock"


@dataclass(frozen=True)
class Status:
    # The value of an `Origin`: whose games this table plays.
    origin: str
    # An unfinished game is on the table. A parked one leaves it free.
    playing: bool = False
    # The saved game that is on the table, finished or not, and which game it is.
    game_id: int | None = None
    game: str | None = None
    reader_fault: str | None = None


class Beacon:
    """The table's end. It never raises: a table plays on whether or not anybody can see it."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._told: Status | None = None
        self._lock: sqlite3.Connection | None = None

    def tell(self, status: Status) -> None:
        if status == self._told:
            return
        self._told = status
        draft = self._data / f".{FILE}"
        try:
            # No fsync: after a power cut the lock is gone, and the file means nothing.
            draft.write_text(json.dumps({"format": FORMAT, **asdict(status)}))
            draft.replace(self._data / FILE)
            self._lock = self._lock or _locked(self._data / LOCK)
        except (OSError, sqlite3.Error) as error:
            log.warning("The table's status cannot be written: %s", error)

    def close(self) -> None:
        if self._lock:
            self._lock.close()
        self._lock = self._told = None


def read_status(data: Path) -> Status | None:
    """None if no table is running on this data."""
    if not _is_locked(data / LOCK):
        return None
    try:
        fields = json.loads((data / FILE).read_bytes())
        return Status(**fields) if fields.pop("format") == FORMAT else None
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return None


def _locked(path: Path) -> sqlite3.Connection:
    """An empty database serves as a file lock that works alike on every system."""
    lock = sqlite3.connect(path, isolation_level=None, timeout=0.5)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
    except sqlite3.Error:
        lock.close()
        raise
    return lock


def _is_locked(path: Path) -> bool:
    try:
        with closing(
            sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", timeout=0, uri=True)
        ) as probe:
            probe.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False
