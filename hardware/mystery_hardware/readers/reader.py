"""A reader as the table sees it: polled, it reports taps and its own health."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from mystery_hardware.clock import Clock
from mystery_hardware.events import Crowded, Listener
from mystery_hardware.readers.faults import RETRY_EVERY, Health, ReaderError
from mystery_hardware.readers.iso14443 import (
    REQA,
    WUPA,
    Collision,
    Garbled,
    Tag,
    call_by_uid,
    dismiss,
    halt,
    identify,
    wake,
)
from mystery_hardware.readers.presence import GONE_AFTER, Presence, arrival
from mystery_hardware.readers.rc522 import RC522

# The shortest rests that leave the bus idle 95% of the time: with nothing there, and for each tag.
REST_EMPTY, REST_PER_TAG = 0.004, 0.025
# A read that failed is tried again at once, this many times in a row.
QUICK_RETRIES = 5
# One collision may be noise, or one piece passing another on its way out.
CROWDED_AFTER = 3
# Clean looks in a row after which it is known what lay there already, lost replies or not.
SURVEY_LOOKS = 5


class Reader(Protocol):
    def poll(self) -> float:
        """Looks once, tells the listener of any news, and returns how long to rest."""

    def close(self) -> None: ...


class RC522Reader:
    """Halts each tag that it knows, so that only a newcomer answers the general call.

    A piece that is there at the first poll, or when a fault heals, may have been played already.
    It is reported only with `report_resting`.
    """

    def __init__(
        self, chip: RC522, clock: Clock, listener: Listener, *, report_resting: bool = False
    ) -> None:
        self._chip, self._clock, self._listener = chip, clock, listener
        self._report_resting = report_resting
        self._presence, self._health = Presence(), Health(listener)
        self._started = False
        self._survey_left = SURVEY_LOOKS
        self._failed_reads = self._collisions = 0
        self._last_collision = 0.0

    def poll(self) -> float:
        try:
            rest = self._look() if self._started else self._start()
        except ReaderError as error:
            self._presence.could_not_tell(self._clock.now())
            if self._started:
                # A chip that reset itself is back in milliseconds, and nobody need know.
                self._started = False
                return 0
            self._survey_left = SURVEY_LOOKS
            self._health.failed(error)
            return RETRY_EVERY
        self._health.works()
        return rest

    def close(self) -> None:
        self._chip.close()

    def _start(self) -> float:
        if self._health.fault:
            self._chip.hard_reset()
        self._chip.start()
        for _ in range(self._survey_left or 1):
            rest = self._look()
        self._started = True
        return rest

    def _look(self) -> float:
        now, known = self._clock.now(), self._presence.tags
        resting = self._call_the_roll(known)
        try:
            # With nobody to keep quiet, WUPA also reaches a tag that was halted and forgotten.
            found = self._read_newcomer(REQA if resting else WUPA)
        except Garbled as garbled:
            dismiss(self._chip)
            self._count_failure(garbled, now)
            if not resting:
                self._presence.could_not_tell(now)
            found, known = None, known if resting else []
        else:
            self._failed_reads = 0
            self._survey_left = max(self._survey_left - 1, 0)
        self._note_absent(known, [*resting, found] if found else resting, now)
        if self._failed_reads > QUICK_RETRIES:
            return REST_PER_TAG * (len(resting) + 1)
        if self._failed_reads:
            return REST_EMPTY
        return REST_PER_TAG * (len(resting) + bool(found)) or REST_EMPTY * (1 + bool(known))

    def _call_the_roll(self, known: list[Tag]) -> list[Tag]:
        """Halts and returns those of the known tags that are still there."""
        resting = []
        for tag in known:
            if not wake(self._chip, WUPA):
                break
            if call_by_uid(self._chip, tag.uid):
                self._presence.saw(tag, self._clock.now())
                resting.append(tag)
            halt(self._chip)
        return resting

    def _read_newcomer(self, call: int) -> Tag | None:
        if not wake(self._chip, call):
            return None
        tag = identify(self._chip)
        arrived = self._presence.saw(tag, self._clock.now())
        if arrived and (self._report_resting or not self._survey_left):
            self._listener(arrival(tag))
        halt(self._chip)
        return tag

    def _note_absent(self, known: list[Tag], present: list[Tag], now: float) -> None:
        here = {arrival(tag) for tag in present}
        for tag in known:
            if arrival(tag) not in here:
                self._presence.missed(tag, now)

    def _count_failure(self, garbled: Garbled, now: float) -> None:
        self._failed_reads += 1
        if self._survey_left:
            self._survey_left = SURVEY_LOOKS
        if isinstance(garbled, Collision):
            if now - self._last_collision >= GONE_AFTER:
                self._collisions = 0
            self._collisions, self._last_collision = self._collisions + 1, now
            if self._collisions == CROWDED_AFTER:
                self._listener(Crowded())


@contextmanager
def polling(reader: Reader) -> Iterator[None]:
    """Polls a reader on a thread of its own, so that the bus never holds up the screen."""
    stop = threading.Event()

    def keep_polling() -> None:
        rest = 0.0
        while not stop.wait(rest):
            try:
                rest = reader.poll()
            except Exception:  # A dead thread would be a silent reader for the rest of the day.
                logging.getLogger(__name__).exception("The reader failed; trying again")
                rest = RETRY_EVERY

    thread = threading.Thread(target=keep_polling, name="reader", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
