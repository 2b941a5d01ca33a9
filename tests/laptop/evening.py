"""Plays both games to the end in a real window, in real time. It needs X and xdotool.

    xvfb-run -s "-screen 0 1366x768x24" python -m tests.laptop.evening camera|usb|picker [PICTURES]

Keys and clicks come from the X server, with a French layout. Only the webcam is a model.
"""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
import pytest

from mystery_table.cli import main
from mystery_table.laptop.window import LaptopWindow
from tests.laptop.family import Family
from tests.laptop.webcam import Webcam

# These are X's codes for a US keyboard's positions.
POSITIONS = dict(zip("1234567890\n", [*range(10, 20), 36], strict=True))
LONGEST_WAIT = 1.5


class Xdotool:
    def key(self, name):
        self._run("key", {"BACKSPACE": "BackSpace"}.get(name, name.title()))

    def type(self, text):
        self._run("key", "--delay", "4", *(POSITIONS[one] for one in text))

    def click(self, point):
        window = pygame.display.get_wm_info()["window"]
        self._run("mousemove", "--window", window, *point, "click", 1)

    def focus(self):
        self._run("windowfocus", pygame.display.get_wm_info()["window"])

    def _run(self, *words):
        subprocess.run(["xdotool", *map(str, words)], check=True)


def evening(family, pictures):
    family.inputs.focus()
    yield 2
    if family.way == "usb":
        yield from family.set_the_reader_up()
        yield from family.tag("tag dominoes")
        yield from family.tag("tag dooing")
        yield from family.choose("done")
    for game, players in ("dooing", 2), ("dominoes", 2 if family.way == "picker" else 1):
        before = family.pieces
        for step, seconds in enumerate(family.play(game, players)):
            yield seconds
            if pictures and step % 12 == 0:
                pygame.image.save(pygame.display.get_surface(), pictures / f"{game}-{step:04}.png")
        live = family.table.game
        print(
            f"{game}: {family.pieces - before} pieces, ended as {live.position.ending}", flush=True
        )
        family.table.scene = family.table.flow.put_away(live)
    print(f"{family.clicks} clicks in the picker")


def run(way, pictures=None):
    patch, poll, state = pytest.MonkeyPatch(), LaptopWindow.poll, {"due": 0}
    webcam = Webcam(patch, time.monotonic)

    def polled(window):
        poll(window)
        if "steps" not in state:
            family = Family(window._table, window, way, webcam, Xdotool())
            state["steps"] = evening(family, pictures and Path(pictures))
        if time.monotonic() >= state["due"]:
            try:
                seconds = next(state["steps"])
            except Exception as error:
                sys.exit(0 if isinstance(error, StopIteration) else repr(error))
            state["due"] = time.monotonic() + min(max(seconds, 0.25), LONGEST_WAIT)

    patch.setattr(LaptopWindow, "poll", polled)
    subprocess.run(["setxkbmap", "fr"], check=True)
    with TemporaryDirectory() as data:
        main(["run", "--pieces", way, "--data", data])


if __name__ == "__main__":
    run(*sys.argv[1:])
