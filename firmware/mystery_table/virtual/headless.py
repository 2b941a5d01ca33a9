"""The whole product with no display and on virtual time, for `demo`, tests and benchmarks."""

from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

import pygame

from mystery_hardware.clock import VirtualClock
from mystery_hardware.simulated.bench import Bench
from mystery_table.games.catalog import GAMES
from mystery_table.service.loop import AnySpeaker, Events, Loop
from mystery_table.store.games import Origin
from mystery_table.store.store import Store
from mystery_table.table.flow import Flow
from mystery_table.table.table import Table
from mystery_table.virtual.box import tag_box
from mystery_table.virtual.fingers import Fingers, Gesture

# A wait is simulated in these steps, so that the drivers see every edge and every absence. The rest
# is skipped, because polling an empty pad for minutes shows nothing new.
_STEPS = (0.02,) * 6 + (0.15,) * 7


class Offscreen:
    """Devices that keep what they are given, to be looked at afterwards."""

    quit_asked = False

    def __init__(self, bench: Bench, size: tuple[int, int]) -> None:
        self.surface, self._bench = pygame.Surface(size), bench
        self.touched: list[tuple[int, int]] = []
        self.last_tune: Sequence[tuple[float, float]] = ()
        self.frames, self.level = 0, 1.0
        self.loudspeaker: AnySpeaker | None = None

    def poll(self) -> None:
        self._bench.poll()

    def touches(self) -> list[tuple[int, int]]:
        touched, self.touched = self.touched, []
        return touched

    def show(self) -> None:
        self.frames += 1

    def light(self, on: bool) -> None:
        self._bench.light(on)

    def brightness(self, level: float) -> None:
        self.level = level

    def play(self, notes: Sequence[tuple[float, float]], volume: float) -> None:
        self.last_tune = notes if volume else ()
        if self.loudspeaker:
            self.loudspeaker.play(notes, volume)


class HeadlessTable:
    def __init__(
        self, data: Path, origin: Origin, dice: Random, size: tuple[int, int] = (320, 240)
    ) -> None:
        self.events = events = Events()
        self.clock, self.store = VirtualClock(), Store(data)
        tag_box(self.store)
        self.bench = Bench(self.clock, events.put, stand=True)
        self.devices = Offscreen(self.bench, size)
        self.table = Table(Flow(self.store, origin, dice, GAMES), self.clock.now())
        self.loop = Loop(self.table, self.devices, events, self.clock)
        self.fingers = Fingers(self.bench, lambda: self.table.screen)
        # This is called each time that the screen has caught up with the devices.
        self.watcher: Callable[[], None] = lambda: None
        self.wait(0.1)

    def do(self, gesture: Gesture) -> None:
        for seconds in gesture:
            self.wait(seconds)

    def wait(self, seconds: float) -> None:
        end = self.clock.now() + seconds
        for step in (*_STEPS, seconds):
            if (left := end - self.clock.now()) > 0:
                self.bench.poll()
                self.clock.sleep(min(step, left))
        self.loop.step()
        self.watcher()

    def close(self) -> None:
        self.table.save_figures()
        self.bench.close()
        self.store.close()
