"""Decides when the table's data is copied. Threads do the copying, so that no tap waits."""

import logging
import math
from contextlib import closing
from pathlib import Path
from threading import Thread

from mystery_table.backups.elsewhere import (
    Place,
    Progress,
    copied_to,
    has_anything_to_lose,
    note_copy,
    progress_of,
)
from mystery_table.computer.sticks import sticks
from mystery_table.store import recovery
from mystery_table.store.errors import StoreError
from mystery_table.store.store import Store

log = logging.getLogger(__name__)

# These are seconds. Full copies of a large database come further apart, to spare the SD card.
FIRST_BACKUP, BACKUP, BACKUP_PER_MB = 60.0, 3600.0, 600.0
# A game's end or a tag is copied as soon as this gap allows, and any other change after the longer.
SHORTEST_GAP, RECENT, RETRY = 2.0, 60.0, 30.0
# A stick that only brings an upgrade or fetches a PDF is gone by then, and carries no names away.
LEFT_IN = 300.0


class CardCopies:
    """Makes a full copy now and then, and in between a small one of what has changed since."""

    def __init__(self, store: Store) -> None:
        self._store, self._data = store, store.data
        self._thread: Thread | None = None
        self._full_at = self._recent_at = math.inf
        self._resting_until = -math.inf
        # A copy from before this start may be of other data, as after a restore, so it is not used.
        self._full: Path | None = None
        self._is_packed = False
        self._in_full: tuple[int, int] | None = None
        self._in_recent: tuple[int, int] | None = None
        self._progress: Progress | None = None
        self._files = self._file_times()
        # This counts the copies that have been made.
        self.made = 0

    def maintain(self, now: float) -> None:
        if self._full_at == math.inf:
            self._progress = progress_of(self._store)
            self._full_at = self._recent_at = now + FIRST_BACKUP
        if now < self._resting_until or (self._thread and self._thread.is_alive()):
            return
        revision = self._store.database.revision
        is_new = revision != self._in_recent
        progress = self._progress if self._progress and not is_new else progress_of(self._store)
        files = self._file_times()
        full = (now >= self._full_at and revision != self._in_full) or files != self._files
        if full or progress != self._progress or (is_new and now >= self._recent_at):
            self._resting_until, self._recent_at = now + SHORTEST_GAP, now + RECENT
            arguments = now, full or not self._full, revision, progress, files
            self._thread = Thread(target=self._copy, args=arguments, name="backup")
            self._thread.start()

    def close(self) -> None:
        if self._thread:
            self._thread.join()

    def _file_times(self) -> list[int]:
        """A new deck is in no file of changes, so it calls for a full copy."""
        try:
            return [(self._data / "decks").stat().st_mtime_ns]
        except OSError:
            return []

    def _copy(
        self,
        now: float,
        full: bool,
        revision: tuple[int, int],
        progress: Progress,
        files: list[int],
    ) -> None:
        size = recovery.size_of(self._store.database.path)
        try:
            if full or not self._full:
                self._full, self._is_packed = recovery.back_up(self._data), False
                self._full_at = now + max(BACKUP, BACKUP_PER_MB * size / 2**20)
                self._in_full, self._files = revision, files
            recovery.back_up_changes(self._data, self._full)
            self._pack(self._full, progress)
        except (StoreError, OSError) as error:
            log.error("No automatic backup was made: %s", error)
            self._resting_until = now + max(RETRY, size / 2**20 * 10)
        else:
            self._in_recent, self._progress = revision, progress
            self.made += 1

    def _pack(self, full: Path, progress: Progress) -> None:
        from mystery_table.backups import outgoing, series

        with closing(Store(self._data, read_only=True)) as store:
            if not has_anything_to_lose(store):
                return
        if not (self._is_packed and series.own_series(self._data)):
            outgoing.add_full(self._data, full)
            self._is_packed = True
        outgoing.add_changes(self._data, full, progress)


class StickCopies:
    """Keeps the card's latest copies on each stick that is left in."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._thread: Thread | None = None
        self._came: dict[Path, float] = {}
        # These say which of the card's copies each stick has, and when to look at it again.
        self._has: dict[Path, int] = {}
        self._due: dict[Path, float] = {}

    def maintain(self, now: float, made: int) -> None:
        if self._thread and self._thread.is_alive():
            return
        self._came = {stick: self._came.get(stick, now) for stick in sticks()}
        self._has = {stick: self._has[stick] for stick in self._came.keys() & self._has.keys()}
        for stick, came in self._came.items():
            if now >= self._due.get(stick, now) or self._has.get(stick, made) != made:
                self._due[stick] = now + RETRY
                # The table does not wait for this thread as it stops, because a stick can hang.
                arguments = stick, made, now >= came + LEFT_IN
                self._thread = Thread(target=self._copy, args=arguments, name="stick", daemon=True)
                self._thread.start()
                return

    def _copy(self, stick: Path, made: int, is_left_in: bool) -> None:
        from mystery_table.backups import on_sticks, series

        # A stick that is new, or has failed, is read through before it is trusted.
        is_new = self._has.pop(stick, None) is None
        try:
            progress, source = copied_to(self._data, Place.CARD), series.own_series(self._data)
            if source and (is_left_in or (stick / on_sticks.FOLDER).is_dir()):
                if on_sticks.copy_series(source, stick, compare=is_new):
                    note_copy(self._data, Place.STICK, progress)
                self._has[stick] = made
        except OSError as error:
            log.warning("No backup was copied to the USB stick: %s", error)
