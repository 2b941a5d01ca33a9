"""Checks that open each device as the table would. One fault does not hide the next."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

import pygame
from gpiozero import Factory

from mystery_hardware.backlight import Backlight
from mystery_hardware.clock import Clock
from mystery_hardware.devices import check_reader
from mystery_hardware.display import open_display
from mystery_hardware.events import DeviceError
from mystery_hardware.header import name_pin
from mystery_hardware.speaker import open_mixer
from mystery_hardware.touch import find_touch_panel
from mystery_table.doctor.finding import Finding, fault, note, ok
from mystery_table.rig import Parts, pins_for
from mystery_table.settings import Settings


def check_devices(settings: Settings, clock: Clock, root: Path) -> Iterator[Finding]:
    try:
        with pins_for(settings) as pins:
            if pins:
                yield ok("GPIO", _library(pins))
            yield _reader(settings, pins, clock)
            yield from _parts(settings, pins, clock)
    except DeviceError as error:
        yield fault("GPIO", error)
        if settings.reader.kind == "usb":
            yield _reader(settings, None, clock)
    yield from _screen(settings, root)
    yield from _backlight(root)
    if settings.sound == "speaker":
        yield _speaker()


def _library(pins: Factory) -> str:
    name = type(pins).__name__
    return f"{name} on gpiochip{pins.chip}" if hasattr(pins, "chip") else name


def _reader(settings: Settings, pins: Factory | None, clock: Clock) -> Finding:
    try:
        return ok("reader", check_reader(settings.reader, settings.wiring, pins, clock))
    except DeviceError as error:
        return fault("reader", error)


def _parts(settings: Settings, pins: Factory | None, clock: Clock) -> Iterator[Finding]:
    with ExitStack() as stack:
        parts = Parts(settings, pins, clock, lambda _: None, stack)
        if parts.buttons:
            for button in parts.buttons.down:
                yield fault(
                    "buttons",
                    f"{button.name}, on {name_pin(settings.wiring.buttons[button])}, reads as held"
                    " down. Look for a short to ground. On a button with four legs, use two that"
                    " are diagonally opposite.",
                )
            if not parts.buttons.down:
                yield ok("buttons", "None is stuck down.")
        if parts.stand and parts.stand.present:
            yield ok("stand", "The figure is on it.")
        elif parts.stand:
            yield note(
                "stand",
                "No figure is felt. If it is there, check the switch on"
                f" {name_pin(settings.wiring.stand_switch)}. If there is no stand, set"
                " fitted = false under [stand].",
            )


def _screen(settings: Settings, root: Path) -> Iterator[Finding]:
    try:
        with closing(open_display(settings.screen, root)) as display:
            width, height = display.surface.get_size()
            through = pygame.display.get_driver() if pygame.display.get_init() else "framebuffer"
    except DeviceError as error:
        yield fault("screen", error)
        return
    yield ok("screen", f"{width}x{height} through {through}")
    if height > width:
        turn = (settings.screen.rotate + 90) % 180
        remedy = f"Set rotate = {turn} or {turn + 180} under [screen]."
        yield note("screen", f"The picture is taller than it is wide. {remedy}")
    if panel := find_touch_panel(root):
        yield ok("touch", str(panel))
    elif not settings.has_buttons:
        yield note("touch", "There are no buttons and no touch screen, so play needs a keyboard.")


def _backlight(root: Path) -> Iterator[Finding]:
    folder = Backlight(root).folder
    if folder and not os.access(folder / "brightness", os.W_OK):
        yield note(
            "backlight",
            f"{folder}/brightness cannot be written, so the screen will not dim. Run"
            " `sudo adduser $USER video`, then log in again.",
        )


def _speaker() -> Finding:
    if open_mixer():
        pygame.mixer.quit()
        return ok("sound", "There is an audio device.")
    return note(
        "sound",
        "There is no audio device, so the table will be silent. Plug in a USB speaker, or fit a"
        ' piezo and set output = "buzzer" under [sound].',
    )
