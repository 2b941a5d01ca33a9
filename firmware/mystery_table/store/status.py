"""Publishes the state of the table's process, for other processes to read.

There is no heartbeat to wear the SD card. The status is written only when it changes, and it
counts only while the table holds a lock, which the system lets go however the process ends.
"""

import json
import logging
import os
import sys
import time
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from mystery_table.files import write_whole
from mystery_table.store.errors import InUse
from mystery_table.store.lock import locked

log = logging.getLogger(__name__)

FORMAT = 1
FILE, LOCK = "status.json", "status.lock"
# The table is stuck if its loop has not run for this many seconds.
STUCK_AFTER = 5


@dataclass(frozen=True)
class Status:
    # This `Origin` value says whose games the table plays.
    origin: str
    # An unfinished game is on the table. A parked one leaves it free.
    playing: bool = False
    # These name the saved game that is on the table, finished or not, and say which game it is.
    game_id: int | None = None
    game: str | None = None
    reader_fault: str | None = None
    # Guests are using the table, but their game has not begun.
    setting_up: bool = False
    # These are the whole minutes that a game with a clock has been played.
    minutes: int = 0


class StatusPublisher:
    """Writes the status. It never raises, since a table plays on even if nobody can see it."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._published: Status | None = None
        self._held, self._is_locked = ExitStack(), False
        self._beats: int | None = None
        self._second = 0

    def publish(self, status: Status) -> None:
        if status == self._published:
            return
        self._published = status
        text = json.dumps({"format": FORMAT, **asdict(status)})
        try:
            # After a power cut the lock is gone, and the file means nothing.
            write_whole(self._data / FILE, text.encode(), lasting=False)
            if not self._is_locked:
                (self._data / LOCK).touch()
                # Only a process reading the status can be in the way, and only briefly.
                self._held.enter_context(locked(self._data / LOCK, wait=True))
                self._is_locked = True
        except OSError as error:
            log.warning("The table's status cannot be written: %s", error)

    def beat(self) -> None:
        """Shows that the loop is running, since a table that hangs keeps its lock. It locks the
        byte whose number is the present second and frees the earlier ones, which writes nothing."""
        second = int(time.monotonic())
        if sys.platform == "linux" and self._is_locked and second != self._second:
            import fcntl

            self._second = second
            with suppress(OSError):
                if self._beats is None:
                    self._beats = os.open(self._data / LOCK, os.O_WRONLY)
                    self._held.callback(os.close, self._beats)
                fcntl.lockf(self._beats, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, second)
                fcntl.lockf(self._beats, fcntl.LOCK_UN, second)

    def close(self) -> None:
        self._held.close()
        self._beats = None
        self._published, self._is_locked = None, False


def read_status(data: Path) -> Status | None:
    """Returns the status, or None if no table is running on this data."""
    if not _is_locked(data / LOCK):
        return None
    try:
        fields = json.loads((data / FILE).read_bytes())
        return Status(**fields) if fields.pop("format") == FORMAT else None
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return None


def is_stuck(data: Path) -> bool:
    """Returns whether a table is running in another process, but its loop has stalled."""
    if sys.platform == "linux":
        import fcntl

        long_ago = max(1, int(time.monotonic()) - STUCK_AFTER)
        with suppress(OSError), (data / LOCK).open("rb") as file:
            try:
                fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB, long_ago)
            except BlockingIOError:
                return True
    return False


def _is_locked(path: Path) -> bool:
    try:
        with suppress(OSError), locked(path, shared=True) if path.exists() else nullcontext():
            pass
    except InUse:
        return True
    return False
