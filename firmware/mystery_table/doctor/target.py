"""The live test of the screen: a picture with a target, and the settings that make touch hit it."""

import math
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from itertools import product
from pathlib import Path

import pygame

from mystery_hardware.clock import Clock
from mystery_hardware.display import open_display
from mystery_hardware.display_settings import TURNS, ScreenSettings, Spot
from mystery_hardware.events import DeviceError
from mystery_table.computer.settings_options import toml
from mystery_table.doctor.finding import Finding, fault, note, ok
from mystery_table.doctor.waiting import poll_until_timeout

# It is on no axis or diagonal, so each way of turning and mirroring moves it somewhere else.
TARGET = (0.12, 0.32)
NEAR = 0.13


def try_screen(
    settings: ScreenSettings, clock: Clock, root: Path, ask: Callable[[str], None]
) -> Finding:
    ask(
        "The screen should show an arrow that points up (if not, change rotate under [screen]),"
        " over red, green and blue. If it is a touch screen, touch the ring."
    )
    try:
        with closing(open_display(settings, root)) as display:
            paint_target(display.surface)
            display.show()
            width, height = display.surface.get_size()
            for _ in poll_until_timeout(clock):
                display.events()
                for x, y in display.touches():
                    return judge_touch((x / width, y / height), settings)
    except DeviceError as error:
        return fault("screen", error)
    return note("touch", "No touch was felt. On a touch screen, check its USB or ribbon cable.")


def judge_touch(felt: Spot, settings: ScreenSettings) -> Finding:
    if math.dist(felt, TARGET) < NEAR:
        return ok("touch", "It lands where the finger is.")
    # Any turn or mirror done four times changes nothing, so three times undoes it.
    raw = settings.upright(settings.upright(settings.upright(felt)))
    for mirror, turn in product((False, True), TURNS):
        other = replace(settings, touch_rotate=turn, touch_mirror=mirror)
        if math.dist(other.upright(raw), TARGET) < NEAR:
            remedy = f"Set touch_rotate = {turn} and touch_mirror = {toml(mirror)} under [screen]."
            return fault("touch", f"The touch layer is turned against the picture. {remedy}")
    return fault("touch", "The touch missed the ring. Try again, or check the panel's dtoverlay.")


def paint_target(surface: pygame.Surface) -> None:
    width, height = surface.get_size()
    unit = min(width, height) // 16
    surface.fill("gray10")
    for index, colour in enumerate(("red", "green", "blue")):
        surface.fill(colour, (index * width // 3, height - 3 * unit, width // 3 + 1, 3 * unit))
    arrow = ((0, 2), (3, 6), (1, 6), (1, 11), (-1, 11), (-1, 6), (-3, 6))
    pygame.draw.polygon(surface, "white", [(width // 2 + x * unit, y * unit) for x, y in arrow])
    centre = (TARGET[0] * width, TARGET[1] * height)
    pygame.draw.circle(surface, "orange", centre, 1.5 * unit, unit // 3)
    pygame.draw.circle(surface, "orange", centre, unit // 3)
    # This border shows whether a television crops the edges.
    pygame.draw.rect(surface, "white", surface.get_rect(), 2)
