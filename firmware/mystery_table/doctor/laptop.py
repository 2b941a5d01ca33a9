"""Checks of what the window uses: a desktop, a camera, a USB reader and sound."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import pygame

from mystery_hardware.clock import Clock
from mystery_hardware.devices import check_reader
from mystery_hardware.events import DeviceError
from mystery_hardware.readers.camera import cameras
from mystery_table.computer.settings_options import Settings
from mystery_table.doctor.devices import check_speaker
from mystery_table.doctor.finding import Finding, fault, note, ok


def check_laptop(settings: Settings, clock: Clock, root: Path) -> Iterator[Finding]:
    """A reader that is not there is no fault, because pieces can always be clicked."""
    yield _window()
    yield check_cameras() or note("camera", "There is none. Pieces can be clicked in the window.")
    try:
        pcsc = replace(settings.reader, kind="pcsc")
        yield ok("reader", check_reader(pcsc, settings.wiring, None, clock))
    except DeviceError as error:
        yield note("reader", f"{error} A reader that types is tried in the window.")
    yield check_speaker("", root)


def check_cameras() -> Finding | None:
    """Lists the cameras, if there are any, and switches none on."""
    try:
        names = cameras()
    except DeviceError as error:
        return note("camera", str(error))
    how = "`mystery-table scan --reader camera` tries the first."
    return ok("camera", f"{', '.join(names)}. {how}") if names else None


def _window() -> Finding:
    try:
        pygame.display.init()
        width, height = pygame.display.get_desktop_sizes()[0]
    except pygame.error as error:
        return fault("screen", f"No window can be opened ({error}).")
    return ok("screen", f"{width}x{height} through {pygame.display.get_driver()}")
