"""The share of a core that a waiting table takes, on real time: `table.py waiting`.

It is the CPU time of the whole process, the reader's thread included, less the simulated chip's.
"""

import time
from collections.abc import Callable
from pathlib import Path

from table_rig import SkippingClock, sitting

from mystery_engine.record import read_record
from mystery_table.idleness import DIM
from mystery_table.scenes.flow import Flow
from mystery_table.scenes.scene import Scene

SETTLING, SECONDS = 3, 10
GAME = "game dominoes\nplayer Ana\nplayer Ben\n"
# Each screen, and how long the table has been left alone.
WAITS: dict[str, tuple[Callable[[Flow], Scene], float]] = {
    "choosing a game": (Flow.home, 0),
    "in a game": (lambda flow: flow.play(flow.begin(read_record(GAME).setup)), 0),
    "inviting": (Flow.attract, 0),
    "dimmed": (Flow.attract, DIM),
}


def shares(data: Path, scene: Callable[[Flow], Scene], idle: float) -> tuple[float, float, float]:
    """Of the table, of the loop's thread within that, and of the simulated chip beside it."""
    with sitting(data, SkippingClock()) as at:
        at.table.scene = scene(at.flow)
        at.skip(idle)
        at.wait(SETTLING)
        meters = time.process_time, time.thread_time, lambda: at.devices.chip.seconds
        before = [meter() for meter in meters]
        at.wait(SECONDS)
        whole, loop, chip = ((m() - was) / SECONDS for m, was in zip(meters, before, strict=True))
        return whole - chip, loop, chip
