"""Listens to every keyboard, to learn which of them is a reader and how it spells."""

from contextlib import suppress
from pathlib import Path

from mystery_hardware.clock import Clock, Interval
from mystery_hardware.readers.faults import ReaderError
from mystery_hardware.readers.keyboard import Keyboard, keyboards
from mystery_hardware.readers.usb import Lines

LOOK_EVERY = 0.5


class KeyboardMonitor:
    """It takes no keyboard over, so a real one still works. It cannot hear one that is taken."""

    def __init__(self, clock: Clock) -> None:
        self._clock, self._look = clock, Interval(clock, LOOK_EVERY)
        self._open: dict[str, Lines] = {}

    def lines(self) -> list[tuple[str, str]]:
        """Returns each new line with the name of the keyboard that typed it."""
        if self._look.due():
            self._open_new(keyboards())
        heard = []
        for name, lines in list(self._open.items()):
            try:
                heard += [(name, line) for line in lines.read()]
            except ReaderError:
                self._open.pop(name).close()
        return heard

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].close()

    def _open_new(self, found: dict[str, Path]) -> None:
        for name in found.keys() - self._open.keys():
            with suppress(ReaderError):
                self._open[name] = Lines(Keyboard(name, take_over=False), self._clock)
