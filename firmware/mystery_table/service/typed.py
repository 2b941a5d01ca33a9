"""What keyboards type. It is kept only while a scene keeps asking for it."""

import math
from collections import deque

from mystery_hardware.clock import Clock
from mystery_hardware.readers.overhearing import Overhearing

# Longer than any turn of the loop.
WANTED_FOR = 1.0


class Typing:
    def __init__(self, clock: Clock) -> None:
        self._clock, self._overhearing = clock, Overhearing(clock)
        self._asked_at = -math.inf
        self._readers_lines, self._characters = deque[str](), ""

    def lines(self) -> list[tuple[str, str]]:
        """With the keyboard's name, which for the reader that is in use is empty."""
        self._asked_at = self._clock.now()
        own = [("", self._readers_lines.popleft()) for _ in range(len(self._readers_lines))]
        return own + self._overhearing.lines()

    def characters(self) -> str:
        self._asked_at = self._clock.now()
        typed, self._characters = self._characters, ""
        return typed

    def reader_typed(self, line: str) -> None:
        """Called from the reader's thread."""
        if self._wanted:
            self._readers_lines.append(line)

    def key_typed(self, character: str) -> None:
        if self._wanted and character.isprintable():
            self._characters += character

    def poll(self) -> None:
        if not self._wanted:
            self.close()

    def close(self) -> None:
        self._overhearing.close()
        self._readers_lines.clear()
        self._characters = ""

    @property
    def _wanted(self) -> bool:
        return self._clock.now() - self._asked_at < WANTED_FOR
