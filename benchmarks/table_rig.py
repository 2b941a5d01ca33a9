"""The production table for the speed benchmarks. Only the chip, pins and drivers are stand-ins."""

import gc
import os
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from zlib import crc32

import pygame

from mystery_hardware.clock import Clock, RealClock
from mystery_hardware.display_settings import ScreenSettings
from mystery_hardware.events import Button, Press, Tap
from mystery_hardware.readers import bus
from mystery_hardware.simulated.chip import SimulatedChip
from mystery_hardware.simulated.tags import SimulatedTag
from mystery_table.computer.settings_options import Settings
from mystery_table.games.catalog import GAMES
from mystery_table.service.data_folder import Opened, open_table
from mystery_table.service.devices import Devices as TableDevices
from mystery_table.service.loop import Events, Loop
from mystery_table.service.memory import return_freed_memory
from mystery_table.service.process import REST
from mystery_table.store.games import Origin
from mystery_table.store.status import StatusPublisher
from mystery_table.store.store import Store
from mystery_table.store.tags import Row
from mystery_table.table.flow import Flow
from mystery_table.table.scene import SETTLE
from mystery_table.table.table import Table
from mystery_table.virtual.fingers import PRESS, Fingers, Gesture, Stuck
from mystery_table.virtual.seats import Seats

DRIVERS = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "GPIOZERO_PIN_FACTORY": "mock"}
# A window is 800x480.
SETTINGS = Settings(screen=ScreenSettings("window"))
# A transfer that takes longer has lost the processor meanwhile, and is charged to the table.
INTERRUPTED = 100e-6


class MeteredChip(SimulatedChip):
    """Counts its own time, which a real chip would not take."""

    seconds = 0.0

    def xfer2(self, data: list[int]) -> list[int]:
        # Not CPU time: asking for that is a system call, and costs more than most transfers.
        start = time.perf_counter()
        answer = SimulatedChip.xfer2(self, data)
        if (took := time.perf_counter() - start) < INTERRUPTED:
            self.seconds += took
        return answer


class SkippingClock(RealClock):
    """Real time, but sleeping takes none: for play that is not being timed."""

    skipped = 0.0

    def now(self) -> float:
        return super().now() + self.skipped

    def sleep(self, seconds: float) -> None:
        self.skipped += seconds


@dataclass
class Devices:
    rig: TableDevices
    events: Events
    chip: MeteredChip
    # This has the time of each frame since it was last cleared.
    shown_at: deque[float] = field(default_factory=lambda: deque(maxlen=8))

    def __post_init__(self) -> None:
        show = self.rig.show

        def counted() -> None:
            show()
            self.shown_at.append(time.monotonic())

        self.rig.show = counted


@contextmanager
def open_devices() -> Iterator[Devices]:
    clock, events = RealClock(), Events()
    chip = MeteredChip(clock)
    # SDL would swallow SIGTERM, and the benchmark could not be stopped.
    os.environ.update(DRIVERS, SDL_NO_SIGNAL_HANDLERS="1")
    # Not unittest.mock, whose own imports would count towards the table's memory.
    bus.open_spidev = lambda *_: chip
    pygame.display.get_driver = lambda: "KMSDRM"
    with closing(TableDevices(SETTINGS, clock, events.put, Path("/"))) as rig:
        yield Devices(rig, events, chip)


def tag_on(game: str, piece: str) -> SimulatedTag:
    return SimulatedTag(f"040000{crc32(f'{game} {piece}'.encode()):08X}")


def tag_a_box(store: Store) -> None:
    store.tags.apply(
        Row("Box 1", game.id, piece, tag_on(game.id, piece).uid)
        for game in GAMES.values()
        for piece in game.piece_set.installed(store.data)
    )


class Sitting(Fingers):
    """A running table, and bots whose taps and presses go straight onto its queue."""

    def __init__(
        self, opened: Opened, publisher: StatusPublisher, devices: Devices, clock: Clock
    ) -> None:
        self.opened, self.publisher, self.devices, self.clock = opened, publisher, devices, clock
        tag_a_box(opened.store)
        self.flow = Flow(opened.store, Origin.TABLE, Random(1), GAMES)
        self.table = Table(self.flow, clock.now())
        self.loop = Loop(self.table, devices.rig, devices.events, clock)
        self.look = lambda: self.table.screen

    def run_until(self, done: Callable[[], bool]) -> None:
        def carry_on() -> bool:
            self.publisher.publish(self.table.status)
            return not (self.opened.maintain(self.clock.now()) or done())

        self.loop.run(REST, carry_on)

    def wait(self, seconds: float) -> None:
        """Lives through the time, frame by frame."""
        end = self.clock.now() + seconds
        self.run_until(lambda: self.clock.now() >= end)

    def skip(self, seconds: float) -> None:
        self.clock.sleep(seconds)

    def tap(self, game: str, piece: str) -> Gesture:
        return self._give(Tap(tag_on(game, piece).uid))

    def press(self, button: Button, seconds: float = PRESS) -> Gesture:
        yield SETTLE
        yield from self._give(Press(button))

    def do(self, gesture: Gesture) -> None:
        for seconds in gesture:
            self.skip(seconds)

    def play(self, game: str, players: int, seed: str) -> Iterator[None]:
        """One game, from the first screen and back to it. Yields after each move."""
        self.do(self.set_up(game, players))
        live = self.table.game
        seats = Seats(live.match, seed)
        while not live.position.over:
            seats.follow(before := live.match)
            self.do(self.make(live.setup.game, seats.next_move()))
            if live.match is before:
                raise Stuck(f"the table did not take '{seats.next_move()}': {self}")
            yield
        self.do(self.read_on())
        self.do(self.choose("done"))

    def _give(self, event: Tap | Press) -> Gesture:
        self.devices.events.put(event)
        self.run_until(lambda: True)
        yield 0


@contextmanager
def sitting(data: Path, clock: Clock, kind: type[Sitting] = Sitting) -> Iterator[Sitting]:
    # As `mystery-table run` starts.
    gc.freeze()
    return_freed_memory()
    with (
        closing(open_table(data)) as opened,
        closing(StatusPublisher(data)) as publisher,
        open_devices() as devices,
    ):
        yield kind(opened, publisher, devices, clock)
