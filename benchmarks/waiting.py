"""The share of a core that a waiting table takes, on real time: `table.py waiting`.

It is the CPU time of the whole process, the reader's thread included, less the simulated chip's.
"""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from table_rig import Sitting, SkippingClock, sitting

from mystery_hardware.readers.reader import DOZE_AFTER
from mystery_table.table.idleness import DIM, HOME

SECONDS = 10


class Shares(NamedTuple):
    screen: str
    table: float
    # The loop's part of that, and what the simulated chip takes beside it.
    loop: float
    chip: float


def shares(data: Path) -> Iterator[Shares]:
    with sitting(data, SkippingClock()) as at:
        # From its first tune on, the speaker has a thread that feeds it.
        at.devices.rig.play([(440, 0.1)], 1)
        at.wait(DOZE_AFTER)
        yield _measured(at, "choosing a game")
        at.do(at.set_up("dominoes", 4))
        yield _measured(at, "in a game")
        at.table.scene = at.flow.put_away(at.table.game)
        at.skip(HOME)
        yield _measured(at, "inviting")
        at.skip(DIM)
        yield _measured(at, "dimmed")


def _measured(at: Sitting, screen: str) -> Shares:
    at.wait(1)
    at.run_until(lambda: not at.loop.painter.moving)
    meters = time.process_time, time.thread_time, lambda: at.devices.chip.seconds
    before = [meter() for meter in meters]
    at.wait(SECONDS)
    whole, loop, chip = ((now() - was) / SECONDS for now, was in zip(meters, before, strict=True))
    return Shares(screen, whole - chip, loop, chip)
