"""A reader as the table sees it: polled, it reports taps and its own health."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from mystery_hardware.clock import Clock
from mystery_hardware.events import Crowded, DeviceError, Listener, PersonalTag, ReaderStatus, Tap
from mystery_hardware.readers.iso14443 import Collision, Garbled, read_tag
from mystery_hardware.readers.presence import Presence
from mystery_hardware.readers.rc522 import RC522

POLL_EVERY = 0.02
RETRY_EVERY = 0.25


class Reader(Protocol):
    def poll(self) -> float:
        """Looks once, tells the listener of any news, and returns how long to rest."""

    def close(self) -> None: ...


class RC522Reader:
    def __init__(self, chip: RC522, clock: Clock, listener: Listener) -> None:
        self._chip, self._clock, self._listener = chip, clock, listener
        self._presence = Presence()
        self._fault: str | None = None
        self._started = False

    def poll(self) -> float:
        try:
            if not (self._started and self._chip.is_started()):
                self._chip.start()
                self._started = True
            self._look()
        except (DeviceError, OSError) as error:
            self._started = False
            self._report(str(error))
            return RETRY_EVERY
        self._report(None)
        return POLL_EVERY

    def close(self) -> None:
        self._chip.close()

    def _look(self) -> None:
        now = self._clock.now()
        try:
            tag = read_tag(self._chip)
        except Garbled as garbled:
            self._presence.could_not_tell(now)
            if isinstance(garbled, Collision) and self._presence.saw(Crowded, now):
                self._listener(Crowded())
            return
        if tag is None:
            self._presence.saw_nothing_else(now)
        elif tag.personal:
            # Not by UID: a phone makes up a new one every time that it is woken.
            if self._presence.saw(PersonalTag, now):
                self._listener(PersonalTag())
        elif self._presence.saw(tag.uid, now):
            self._listener(Tap(tag.uid.hex().upper()))

    def _report(self, fault: str | None) -> None:
        if fault != self._fault:
            self._fault = fault
            self._listener(ReaderStatus(fault))


@contextmanager
def polling(reader: Reader) -> Iterator[None]:
    """Polls a reader on a thread of its own, so that the bus never holds up the screen."""
    stop = threading.Event()

    def keep_polling() -> None:
        while not stop.wait(reader.poll()):
            pass

    thread = threading.Thread(target=keep_polling, name="reader", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
