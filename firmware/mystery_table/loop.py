"""The one loop that owns all state. Devices only put events on its queue."""

import logging
import queue
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Protocol

import pygame

from mystery_hardware.clock import Clock
from mystery_table.cues import TUNES, Cue
from mystery_table.draw.painter import Painter
from mystery_table.store.errors import Damaged
from mystery_table.table import Input, Table

log = logging.getLogger(__name__)

Events = queue.SimpleQueue[Input]
FRAME = 1 / 30
# The picture is darkened as well, for panels with no backlight to turn down.
DIM_LEVEL = 0.4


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

    def run(self, rest: float, carry_on: Callable[[], bool] = lambda: True) -> None:
        """`rest` is the longest that the fittings go unpolled. `carry_on` follows every turn."""
        self.turn()
        while carry_on() and not self._fittings.quit_asked:
            self.turn(min(rest, FRAME) if self.painter.moving else rest)

    def turn(self, wait: float = 0) -> None:
        """A step that a bug cannot end: nobody is there to start the table again."""
        try:
            self.step(wait)
        except Damaged:
            # No saved game can be trusted until the data has been opened again, and mended.
            raise
        except Exception:
            log.exception("The table met an unexpected error, and returns to the saved game")
            self.table.recover()
            self.painter = Painter(self._fittings.surface, self.table.data)

    def step(self, wait: float = 0) -> None:
        """Handles what has happened, waiting a while if nothing has, then shows the outcome."""
        table, fittings = self.table, self._fittings
        fittings.poll()
        for point in fittings.touches():
            if touched := self.painter.touched(point):
                self._events.put(touched)
            else:
                table.touched_elsewhere()
        event = None
        with suppress(queue.Empty):
            event = self._events.get(block=wait > 0, timeout=wait)
        self._sound(table.tick(self._clock.now()))
        while event is not None:
            self._sound(table.handle(event))
            event = None if self._events.empty() else self._events.get()
        fittings.light(table.lit)
        fittings.brightness(DIM_LEVEL if table.dim else 1)
        if self.painter.paint(table.screen, table.flow.voice, self._clock.now()):
            fittings.show()

    def _sound(self, cue: Cue | None) -> None:
        if cue:
            self._fittings.play(TUNES[cue], self.table.volume)
