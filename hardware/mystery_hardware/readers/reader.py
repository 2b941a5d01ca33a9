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
from mystery_hardware.readers.presence import GONE_AFTER, Noise, Presence, arrival
from mystery_hardware.readers.rc522 import RC522

# These are the shortest rests that leave the bus idle 95% of the time.
REST_EMPTY, REST_OCCUPIED, REST_CONFUSED = 0.0036, 0.008, 0.025
# Polling is a waiting table's largest cost, so it slows down while no tag is about.
DOZE_AFTER, REST_DOZING = 5.0, 0.009
# Resting tags are asked again whether they are there after this long for each of them.
ROLL_CALL_EVERY = 0.05
# A read that failed is tried again at once, this many times in a row.
QUICK_RETRIES = 10
# This counts collisions in a row. One may be noise, or a piece passing another on its way out.
CROWDED_AFTER = 3
# After this many clean looks in a row, the reader knows what lay there already.
SURVEY_LOOKS = 5


class Reader(Protocol):
    def poll(self) -> float:
        """Looks once, tells the listener of any news, and returns how long to rest."""

    def close(self) -> None: ...


class CheckedReader(Reader, Protocol):
    """One that can be asked what its last poll found."""

    health: Health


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
        self._presence, self.health = Presence(), Health(listener)
        self._started = False
        self._halted: list[Tag] = []
        self._roll_due: float | None = None
        self._survey_left = SURVEY_LOOKS
        self._failed_reads = self._collisions = 0
        self._last_collision = -GONE_AFTER
        self._stirred_at = clock.now()
        self._noise = Noise()

    def poll(self) -> float:
        try:
            rest = self._look() if self._started else self._start()
        except ReaderError as error:
            self._presence.could_not_tell(self._clock.now())
            if self._started:
                # A chip that reset itself is back in milliseconds, so no fault is reported.
                self._started = False
                return 0
            self._survey_left = SURVEY_LOOKS
            self.health.failed(error)
            return RETRY_EVERY
        self.health.works()
        return rest

    def close(self) -> None:
        self._chip.close()

    def _start(self) -> float:
        if self.health.fault:
            self._chip.hard_reset()
        self.health.found = f"RC522, version {self._chip.start():02X}"
        for _ in range(self._survey_left or 1):
            rest = self._look()
        self._started = True
        return rest

    def _look(self) -> float:
        self._chip.check()
        now = self._clock.now()
        # After an empty look there is no tag to halt, so a roll call would only cost time.
        calling = self._roll_due is not None and now >= self._roll_due
        if calling:
            self._halted = self._call_the_roll()
        try:
            # WUPA also reaches a tag that was halted earlier and then lost sight of.
            found = self._read_newcomer(REQA if self._halted else WUPA)
        except Garbled as garbled:
            self._failed(garbled, now)
            found = []
        else:
            self._succeeded()
        if self._failed_reads and not self._halted:
            self._presence.could_not_tell(now)
        elif calling or not self._halted:
            self._presence.saw_only(self._halted + found, now)
        return self._plan_ahead(found, calling, now)

    def _plan_ahead(self, found: list[Tag], called: bool, now: float) -> float:
        if self._last_collision == now or (self._halted and self._presence.in_doubt):
            self._roll_due = now
        elif called or not self._halted:
            tags = len(self._halted + found)
            self._roll_due = now + ROLL_CALL_EVERY * tags if tags else None
        self._halted += [tag for tag in found if tag not in self._halted]
        if self._halted or self._failed_reads:
            self._stirred_at = now
        elif now - self._stirred_at >= DOZE_AFTER:
            return REST_DOZING
        if self._failed_reads > QUICK_RETRIES:
            return REST_CONFUSED
        return REST_OCCUPIED if self._halted and not self._failed_reads else REST_EMPTY

    def _call_the_roll(self) -> list[Tag]:
        """Halts and returns those of the known tags that are still there."""
        resting = []
        for tag in self._presence.tags:
            if wake(self._chip, WUPA) and call_by_uid(self._chip, tag.uid):
                resting.append(tag)
            halt(self._chip)
        return resting

    def _read_newcomer(self, call: int) -> list[Tag]:
        if not wake(self._chip, call):
            return []
        tag = identify(self._chip)
        self._noise.understood()
        arrived = self._presence.saw(tag, self._clock.now())
        if arrived and (self._report_resting or not self._survey_left):
            self._listener(arrival(tag))
        halt(self._chip)
        return [tag]

    def _succeeded(self) -> None:
        self._failed_reads, self._survey_left = 0, max(self._survey_left - 1, 0)
        if self._collisions < CROWDED_AFTER:
            self._collisions = 0

    def _failed(self, garbled: Garbled, now: float) -> None:
        dismiss(self._chip)
        self._failed_reads += 1
        if self._survey_left:
            self._survey_left = SURVEY_LOOKS
        if self._noise.heard(now) and self._collisions < CROWDED_AFTER:
            self._listener(Crowded())
        if isinstance(garbled, Collision):
            if now - self._last_collision >= GONE_AFTER:
                self._collisions = 0
            self._collisions, self._last_collision = self._collisions + 1, now
            if self._collisions == CROWDED_AFTER and not self._noise.told:
                self._listener(Crowded())


@contextmanager
def polling(reader: Reader) -> Iterator[None]:
    """Polls a reader on a thread of its own, so that the bus never holds up the screen."""
    # This is held until it is time to stop. Waiting on an Event costs a tenth of each empty poll.
    running = threading.Lock()
    running.acquire()

    def keep_polling() -> None:
        rest = 0.0
        while not running.acquire(timeout=max(rest, 0)):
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
        running.release()
        thread.join()
