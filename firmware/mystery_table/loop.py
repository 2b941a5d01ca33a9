"""The one loop that owns all state. Devices only put events on its queue."""

import queue
from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

import pygame

from mystery_engine.phrase import Voice
from mystery_hardware.clock import Clock
from mystery_table.cues import TUNES, Cue
from mystery_table.draw.painter import Painter
from mystery_table.table import Input, Table

Events = queue.SimpleQueue[Input]
FRAME = 1 / 30


class Fittings(Protocol):
    """What the loop needs of a table's body: the real rig, the window, or none to speak of."""

    @property
    def surface(self) -> pygame.Surface: ...

    @property
    def quit_asked(self) -> bool: ...

    def poll(self) -> None: ...

    def touches(self) -> list[tuple[int, int]]: ...

    def show(self) -> None: ...

    def light(self, on: bool) -> None: ...

    def brightness(self, level: float) -> None: ...

    def play(self, notes: Sequence[tuple[float, float]], volume: float) -> None: ...


class Loop:
    def __init__(self, table: Table, fittings: Fittings, events: Events, clock: Clock) -> None:
        self.table, self._fittings, self._events, self._clock = table, fittings, events, clock
        self.painter = Painter(fittings.surface, table.data)
        self._voice = Voice()

    def run(self, rest: float) -> None:
        """`rest` is the longest that the fittings may go unpolled."""
        self.step()
        while not self._fittings.quit_asked:
            self.step(min(rest, FRAME) if self.painter.moving else rest)

    def step(self, wait: float = 0) -> None:
        """Handles what has happened, waiting a while if nothing has, then shows the outcome."""
        self._fittings.poll()
        for point in self._fittings.touches():
            if touched := self.painter.touched(point):
                self._events.put(touched)
        event = None
        with suppress(queue.Empty):
            event = self._events.get(block=wait > 0, timeout=wait)
        self._sound(self.table.tick(self._clock.now()))
        while event is not None:
            self._sound(self.table.handle(event))
            event = None if self._events.empty() else self._events.get()
        self._fittings.light(self.table.stand.lit)
        if self.painter.paint(self.table.screen, self._voice, self._clock.now()):
            self._fittings.show()

    def _sound(self, cue: Cue | None) -> None:
        if cue:
            self._fittings.play(TUNES[cue], 0.7)
