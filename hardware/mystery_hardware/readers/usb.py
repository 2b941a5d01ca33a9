"""USB readers that pretend to be a keyboard and type each tag's number."""

from collections.abc import Callable
from typing import Protocol

from mystery_hardware.clock import Clock
from mystery_hardware.events import Listener
from mystery_hardware.readers.faults import RETRY_EVERY, Fault, Health, ReaderError
from mystery_hardware.readers.iso14443 import Tag
from mystery_hardware.readers.keyboard import ENTER, LOST
from mystery_hardware.readers.presence import Presence, arrival
from mystery_hardware.readers.spelling import uid_from

POLL_EVERY = 0.01
# Readers type a key every few milliseconds, so a pause this long ends a number without Enter.
PAUSE = 0.1
LONGEST_LINE = 100


class Keys(Protocol):
    def typed(self) -> str: ...

    def close(self) -> None: ...


class Lines:
    """Collects the whole lines that a reader types, for as long as it stays plugged in."""

    def __init__(self, keys: Keys, clock: Clock) -> None:
        self._keys, self._clock = keys, clock
        self._opened_at = self._last_key = clock.now()
        self._line = ""
        self._sends_enter = False

    def read(self) -> list[str]:
        now, text = self._clock.now(), self._keys.typed()
        if text:
            # It was already typing: this is a number's tail, or a piece there at power-up.
            if not self._line and now - self._opened_at < PAUSE:
                text = LOST + text
            *lines, rest = (self._line + text).split(ENTER)
            self._line, self._last_key = rest[:LONGEST_LINE], now
            self._sends_enter |= bool(lines)
        elif now - self._last_key >= PAUSE:
            # If this reader usually sends Enter, a number without it was cut short.
            lines, self._line = [] if self._sends_enter else [self._line], ""
        else:
            lines = []
        return [line for line in lines if line and LOST not in line]

    def close(self) -> None:
        self._keys.close()


class UsbReader:
    def __init__(
        self,
        open_keys: Callable[[], Keys],
        spelling: str,
        clock: Clock,
        listener: Listener,
        overhear: Callable[[str], None] | None = None,
    ) -> None:
        """`overhear` is given each line as it was typed, for learning the spelling."""
        self._overhear = overhear
        self._open_keys, self._spelling = open_keys, spelling
        self._clock, self._listener = clock, listener
        self._presence, self.health = Presence(), Health(listener)
        self._lines: Lines | None = None

    def poll(self) -> float:
        try:
            if not self._lines:
                keys = self._open_keys()
                self._lines = Lines(keys, self._clock)
                self.health.found = f"USB reader at {keys}"
                self.health.works()
            lines = self._lines.read()
        except ReaderError as error:
            self.close()
            self.health.failed(error)
            return RETRY_EVERY
        # Some readers type a resting tag's number over and over.
        self._presence.saw_only([], self._clock.now())
        for line in lines:
            if self._overhear:
                self._overhear(line)
            self._heard(line)
        return POLL_EVERY

    def close(self) -> None:
        lines, self._lines = self._lines, None
        if lines:
            lines.close()

    def _heard(self, line: str) -> None:
        if not (uid := uid_from(line, self._spelling)):
            # The number itself stays out of the message: it could be a bank card's.
            remedy = (
                f"The reader typed {len(line)} characters that are no UID in the spelling"
                f' "{self._spelling}". Set usb_spelling, or run `mystery-table scan --learn UID`.'
            )
            self.health.failed(ReaderError(Fault.USB_SPELLING, remedy))
            return
        self.health.works()
        if self._presence.saw(tag := Tag(uid), self._clock.now()):
            self._listener(arrival(tag))
