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
from mystery_hardware.readers.keyboard import keyboards
from mystery_hardware.sound_cards import choose_card, sound_cards
from mystery_hardware.speaker import open_mixer
from mystery_hardware.touch import find_touch_panel
from mystery_table.computer.settings_options import Settings
from mystery_table.doctor.computer import check_spi
from mystery_table.doctor.finding import Finding, Verdict, fault, note, ok
from mystery_table.service.devices import WiredParts, pins_for


def check_devices(settings: Settings, clock: Clock, root: Path) -> Iterator[Finding]:
    reader_checked = False
    try:
        with pins_for(settings) as pins:
            if pins:
                yield ok("GPIO", _library(pins))
            yield from _reader(settings, pins, clock, root)
            reader_checked = True
            yield from _wired_parts(settings, pins, clock)
    except DeviceError as error:
        yield _no_pins(error, settings, root)
        if not reader_checked:
            yield from _reader(settings, None, clock, root)
    yield from _screen(settings, root)
    yield from _backlight(root)
    if settings.sound == "speaker":
        yield check_speaker(settings.sound_card, root)


def _library(pins: Factory) -> str:
    name = type(pins).__name__
    return f"{name} on gpiochip{pins.chip}" if hasattr(pins, "chip") else name


def _no_pins(error: DeviceError, settings: Settings, root: Path) -> Finding:
    """The defaults assume buttons, but a table that has other controls may well have none."""
    spi = check_spi(settings, root).verdict is Verdict.OK
    if not spi and (find_touch_panel(root) or keyboards()):
        return note("GPIO", f"Wired buttons, a stand and a buzzer cannot be used. {error}")
    return fault("GPIO", error)


def _reader(
    settings: Settings, pins: Factory | None, clock: Clock, root: Path
) -> Iterator[Finding]:
    try:
        reader = ok("reader", check_reader(settings.reader, settings.wiring, pins, clock))
    except DeviceError as error:
        reader = fault("reader", error)
    if settings.reader.uses_spi:
        spi = check_spi(settings, root)
        # A reader that answers without SPI does not need it.
        if spi.verdict is Verdict.OK or reader.verdict is Verdict.FAULT:
            yield spi
    yield reader


def _wired_parts(settings: Settings, pins: Factory | None, clock: Clock) -> Iterator[Finding]:
    with ExitStack() as stack:
        parts = WiredParts(settings, pins, clock, lambda _: None, stack)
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
            through = "libdrm" if through == "evdev" else through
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


def check_speaker(wanted: str, root: Path) -> Finding:
    card = choose_card(wanted, root)
    if open_mixer(card):
        pygame.mixer.quit()
        if not card:
            return ok("sound", "There is an audio device.")
        names = ", ".join(each.id for each in sound_cards(root))
        if wanted and card.id != wanted:
            return note("sound", f"{wanted} is not plugged in, so {card.id} plays. Cards: {names}.")
        return ok("sound", f"It plays on {card.id}. Cards: {names}.")
    return note(
        "sound",
        "There is no audio device, so the table will be silent. Plug in a USB speaker, or fit a"
        ' piezo and set output = "buzzer" under [sound].',
    )
