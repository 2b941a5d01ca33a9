"""Collects the numbers that readers type, but only while a scene keeps asking for them."""

import math
from collections import deque

from mystery_hardware.clock import Clock
from mystery_hardware.readers.keyboard_monitor import KeyboardMonitor

# This is longer than any turn of the loop.
WANTED_FOR = 1.0


class TypedLines:
    def __init__(self, clock: Clock) -> None:
        self._clock, self._monitor = clock, KeyboardMonitor(clock)
        self._asked_at = -math.inf
        self._readers_lines = deque[str]()

    def lines(self) -> list[tuple[str, str]]:
        """Returns each line with its keyboard's name, which is empty for the reader in use."""
        self._asked_at = self._clock.now()
        own = [("", self._readers_lines.popleft()) for _ in range(len(self._readers_lines))]
        return own + self._monitor.lines()

    def reader_typed(self, line: str) -> None:
        """The reader's thread calls this."""
        if self._wanted:
            self._readers_lines.append(line)

    def poll(self) -> None:
        if not self._wanted:
            self.close()

    def close(self) -> None:
        self._monitor.close()
        self._readers_lines.clear()

    @property
    def _wanted(self) -> bool:
        return self._clock.now() - self._asked_at < WANTED_FOR
