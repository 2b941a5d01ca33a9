"""The share of a core that a waiting table takes, on real time.

The table is the production one on SDL's dummy driver at 800x480, with mock pins. The figure is
the CPU time of the loop's thread. The reader has a thread of its own, which reader.py measures.
"""

import os
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from mystery_engine.record import read_record
from mystery_hardware.clock import RealClock
from mystery_hardware.display_settings import ScreenSettings
from mystery_hardware.simulated.chip import SimulatedChip
from mystery_table.idleness import DIM
from mystery_table.loop import Events, Loop
from mystery_table.opening import open_table
from mystery_table.rig import open_rig
from mystery_table.scenes.flow import Flow
from mystery_table.scenes.scene import Scene
from mystery_table.service import REST
from mystery_table.settings import Settings
from mystery_table.store.games import Origin
from mystery_table.store.status import Beacon
from mystery_table.table import Table

SETTLING, SECONDS = 3, 10
GAME = "game dominoes\nplayer Ana\nplayer Ben\n"


def share(data: Path, scene: Callable[[Flow], Scene], idle: float) -> float:
    clock, events = RealClock(), Events()
    chip = SimulatedChip(clock)
    with (
        patch("mystery_hardware.devices.open_spidev", return_value=chip),
        patch("pygame.display.get_driver", return_value="KMSDRM"),
        closing(open_table(data)) as opened,
        closing(Beacon(data)) as beacon,
        open_rig(Settings(screen=ScreenSettings("window")), clock, events.put) as rig,
    ):
        flow = Flow(opened.store, Origin.TABLE, Random(1))
        table = Table(flow, clock.now() - idle)
        table.scene, flow.staff_area.patience = scene(flow), None
        loop = Loop(table, rig, events, clock)

        def wait(seconds: float) -> None:
            def carry_on() -> bool:
                beacon.tell(table.status)
                return not opened.tend(clock.now()) and clock.now() < end

            end = clock.now() + seconds
            loop.run(REST, carry_on)

        wait(SETTLING)
        start = time.thread_time()
        wait(SECONDS)
        return (time.thread_time() - start) / SECONDS


def main() -> None:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", GPIOZERO_PIN_FACTORY="mock")
    waits: dict[str, tuple[Callable[[Flow], Scene], float]] = {
        "choosing a game": (Flow.home, 0),
        "in a game": (lambda flow: flow.play(flow.begin(read_record(GAME).setup)), 0),
        "inviting": (Flow.attract, 0),
        "dimmed": (Flow.attract, DIM),
    }
    for name, (scene, idle) in waits.items():
        with TemporaryDirectory() as folder:
            print(f"{name:16} {share(Path(folder), scene, idle):.1%} of a core", flush=True)


if __name__ == "__main__":
    main()
