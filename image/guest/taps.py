"""The tap benchmark, on the machine's own screen and card. image/speed.py runs it."""

import sys
from importlib import import_module
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

import pygame

from mystery_table.computer.settings_options import Settings

sys.path.append("/mnt/benchmarks")
rig, play, presses = map(import_module, ("table_rig", "table_play", "presses"))
DOMINOES, TURN, CHASE = play.KINDS
# Each figure has its way to play, and the kinds of tap that count towards it.
FIGURES = {
    "dominoes": ("dominoes", [DOMINOES]),
    "chase": ("dooing", [CHASE]),
    "mystery": ("mystery", [TURN, CHASE]),
}


def waits(at: Any, figure: str, taps: int) -> list[float]:
    name, kinds = FIGURES[figure]
    way = presses.WAYS[name]
    at.flow.asked_rules = way.rules
    for seed in count():
        for _ in at.play(way.game.id, 4, str(seed)):
            at.skip(play.SECONDS_PER_MOVE * (not play.chase_is_running(at)))
            if len(found := [wait for kind in kinds for wait in at.waits[kind]]) >= taps:
                return found
    return []


def main(figure: str, taps: int) -> None:
    vars(rig)["SETTINGS"] = Settings()
    del rig.DRIVERS["SDL_VIDEODRIVER"]
    with (
        TemporaryDirectory(dir="/var/tmp") as data,
        rig.sitting(Path(data), rig.SkippingClock(), play.Tapping) as at,
    ):
        assert not pygame.display.get_surface(), "SDL is drawing, and not libdrm"
        times = [1000 * wait for wait in waits(at, figure, taps)]
        sharp = [1000 * wait for kind in FIGURES[figure][1] for wait in at.until_sharp[kind]]
    print(
        f"{figure}: p95 {quantiles(times, n=20)[-1]:.0f} ms, median {median(times):.0f},"
        f" worst {max(times):.0f}, of {len(times)};"
        f" until sharp, p95 {quantiles(sharp, n=20)[-1]:.0f}; peak {play.resident('VmHWM'):.0f} MB"
    )


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
