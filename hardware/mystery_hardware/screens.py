"""Finds which screen is plugged in. `root` is where /sys is found."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from mystery_hardware.display_settings import ScreenSettings
from mystery_hardware.events import DeviceError

# With one of these set, a desktop or the user has chosen already.
CHOSEN_BY = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
# These connectors say "connected" or "unknown" without being an HDMI or DSI screen.
NO_SCREEN = ("SPI", "Writeback")


@dataclass(frozen=True)
class Attached:
    # This names the connector, such as HDMI-A-1, or a panel's driver.
    name: str
    is_framebuffer: bool = False
    # This is the graphics card that has the connector.
    card: Path | None = field(default=None, compare=False)


def find_screen(settings: ScreenSettings, root: Path) -> Attached | None:
    """Returns the screen that these settings would draw on now, or None if there is none."""
    if settings.output != "framebuffer":
        if settings.output == "window" or any(map(os.environ.get, CHOSEN_BY)):
            return Attached("desktop")
        if connectors := _connected(root):
            card, _, connector = connectors[0].partition("-")
            return Attached(connector, card=root / "dev/dri" / card)
        if settings.output == "fullscreen":
            return None
    names = _framebuffers(root)
    number = _panel(settings, root)
    if number is None and settings.output == "framebuffer" and not settings.framebuffer_name:
        number = settings.framebuffer
    return Attached(names[number], True) if number in names else None


def choose_framebuffer(settings: ScreenSettings, root: Path) -> int:
    """Chooses by driver, because the numbers go to whichever driver loads first on each boot."""
    if (number := _panel(settings, root)) is not None:
        return number
    if settings.framebuffer_name:
        found = ", ".join(_framebuffers(root).values()) or "none"
        raise DeviceError(
            f'There is no framebuffer named "{settings.framebuffer_name}" (found: {found}). Check'
            " the panel's dtoverlay line in /boot/firmware/config.txt, or change"
            " `framebuffer_name` under [screen] in settings.toml."
        )
    return settings.framebuffer


def _connected(root: Path) -> list[str]:
    states = sorted(root.glob("sys/class/drm/card*-*/status"))
    names = [each.parent.name for each in states if _read(each) == "connected"]
    return [name for name in names if not name.partition("-")[2].startswith(NO_SCREEN)]


def _framebuffers(root: Path) -> dict[int, str]:
    folders = sorted(root.glob("sys/class/graphics/fb[0-9]*"))
    return {int(folder.name[2:]): _read(folder / "name") for folder in folders}


def _panel(settings: ScreenSettings, root: Path) -> int | None:
    def wanted(number: int, name: str) -> bool:
        if settings.framebuffer_name:
            return name == settings.framebuffer_name
        bus = root / f"sys/class/graphics/fb{number}/device/subsystem"
        return name.startswith("fb_") or bus.resolve().name == "spi"

    panels = [number for number, name in _framebuffers(root).items() if wanted(number, name)]
    return settings.framebuffer if settings.framebuffer in panels else min(panels, default=None)


def _read(path: Path) -> str:
    with suppress(OSError):
        return path.read_text(errors="replace").strip()
    return ""
