"""The screen: an upright surface to paint on, whichever way the panel is mounted."""

import logging
import math
import os
import warnings
from pathlib import Path
from typing import Protocol

import pygame

from mystery_hardware.clock import Clock
from mystery_hardware.display_settings import ScreenSettings, Spot
from mystery_hardware.events import DeviceError
from mystery_hardware.framebuffer import Framebuffer
from mystery_hardware.kms import KmsOutput, Mode, modest_mode, picture_size
from mystery_hardware.screens import choose_framebuffer, find_screen
from mystery_hardware.touch import TouchPanel

log = logging.getLogger(__name__)

# SDL falls back to these without warning, and they show nothing.
BLIND_DRIVERS = ("offscreen", "dummy", "evdev")
WINDOW = (800, 480)
# On KMSDRM every picture goes through one of these. SDL's own first choice is opengl, which
# without libgl1 draws black and reports no error.
RENDERERS = ("opengles2", "opengl")


class Output(Protocol):
    size: tuple[int, int]

    def show(self, picture: pygame.Surface) -> None: ...

    def close(self) -> None: ...


class SdlOutput:
    """Draws on a desktop, or through OpenGL on a console that `KmsOutput` could not use."""

    def __init__(self, windowed: bool) -> None:
        try:
            pygame.display.init()
            if (driver := pygame.display.get_driver()) in BLIND_DRIVERS:
                raise pygame.error(f"SDL has only its {driver} driver")
            size, flags = (WINDOW, 0) if windowed else ((0, 0), pygame.FULLSCREEN)
            if flags and driver.lower() == "kmsdrm" and (sizes := pygame.display.list_modes()):
                own = Mode(*pygame.display.get_desktop_sizes()[0])
                size = modest_mode([own, *(Mode(*each) for each in sizes)])[:2]
            self._window = _drawing_window(size, flags, driver)
        except pygame.error as error:
            pygame.display.quit()
            raise DeviceError(f"There is no screen to draw on ({error}). {_remedy()}") from error
        pygame.display.set_caption("Mystery Table")
        pygame.mouse.set_visible(windowed)
        self.size = picture_size(*self._window.get_size())

    def show(self, picture: pygame.Surface) -> None:
        # pygame.SCALED is avoided: with no window manager it shows a quarter of the picture.
        if self.size != self._window.get_size():
            picture = pygame.transform.scale(picture, self._window.get_size())
        self._window.blit(picture, (0, 0))
        pygame.display.flip()

    def close(self) -> None:
        pygame.display.quit()


class ConsoleOutput(KmsOutput):
    """SDL's evdev driver draws nothing, but still reads keyboards, mice and touch screens."""

    def __init__(self, card: Path) -> None:
        super().__init__(card)
        os.environ["SDL_VIDEODRIVER"] = "evdev"
        try:
            pygame.display.init()
        except pygame.error:
            super().close()
            raise
        finally:
            del os.environ["SDL_VIDEODRIVER"]

    def close(self) -> None:
        pygame.display.quit()
        super().close()


def _drawing_window(size: tuple[int, int], flags: int, driver: str) -> pygame.Surface:
    if driver.lower() != "kmsdrm":
        return pygame.display.set_mode(size, flags, 32)
    failures = []
    for renderer in dict.fromkeys(
        (os.environ.get("SDL_RENDER_DRIVER") or RENDERERS[0], *RENDERERS)
    ):
        # Which of the two names SDL reads depends on its version.
        os.environ["SDL_RENDER_DRIVER"] = os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = renderer
        try:
            window = pygame.display.set_mode(size, flags, 32)
            if _renderer_draws():
                return window
            failures.append(f"{renderer} draws nothing")
        except pygame.error as error:
            failures.append(f"{renderer}: {error}")
        pygame.display.quit()
        pygame.display.init()
    raise pygame.error("; ".join(failures))


def _renderer_draws() -> bool:
    """Draws a texture with the window's own renderer, as a flip does, and reads a pixel back."""
    from pygame._sdl2 import sdl2, video

    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        window = video.Window.from_display_module()
    try:
        renderer = video.Renderer.from_window(window)
    except (sdl2.error, pygame.error):
        return True  # This driver shows the window's pixels by itself.
    sample = pygame.Surface((1, 1), 0, 32)
    # No channel is near 0 or 255, which is what a failed read leaves behind.
    sample.fill(colour := (64, 128, 192))
    try:
        video.Texture.from_surface(renderer, sample).draw()
        drawn = renderer.to_surface(area=pygame.Rect(0, 0, 1, 1)).get_at((0, 0))
    except sdl2.error:
        return False
    # A 16-bit screen rounds the colour.
    return math.dist(drawn[:3], colour) < 16


class Display:
    def __init__(self, output: Output, settings: ScreenSettings, panel: TouchPanel | None) -> None:
        self._output, self._panel = output, panel
        self._spots: list[Spot] = []
        # This is the latest raw touch, which calibration needs.
        self.felt: Spot | None = None
        # Each shape has one surface, so a painter's surface stays valid as long as its size does.
        self._surfaces: dict[tuple[int, int], pygame.Surface] = {}
        self.use(settings)

    def use(self, settings: ScreenSettings) -> None:
        """Turns the picture and the touches as these say. `surface` may change its shape."""
        self._settings = settings
        width, height = self._output.size
        upright = (height, width) if settings.rotate % 180 else (width, height)
        if upright not in self._surfaces:
            self._surfaces[upright] = pygame.Surface(upright, 0, 32)
        self.surface = self._surfaces[upright]

    def show(self) -> None:
        turn = self._settings.rotate
        # pygame turns anticlockwise.
        self._output.show(pygame.transform.rotate(self.surface, -turn) if turn else self.surface)

    def events(self) -> list[pygame.event.Event]:
        """Takes SDL's events, keeping the touches among them."""
        events = pygame.event.get() if pygame.display.get_init() else []
        for event in events:
            if event.type == pygame.FINGERDOWN:
                self._spots.append((event.x, event.y))
            # SDL reports each touch again as a click.
            elif event.type == pygame.MOUSEBUTTONDOWN and event.button == 1 and not event.touch:
                window = pygame.display.get_surface()
                width, height = window.size if window else pygame.display.get_desktop_sizes()[0]
                self._spots.append(((event.pos[0] + 0.5) / width, (event.pos[1] + 0.5) / height))
            elif event.type == pygame.WINDOWEXPOSED:
                self.show()
        if self._panel:
            self._spots += self._panel.touches()
        return events

    def touches(self) -> list[tuple[int, int]]:
        """Returns where the upright surface has been touched since the last call."""
        spots, self._spots = self._spots, []
        self.felt = spots[-1] if spots else self.felt
        return [self._upright(spot) for spot in spots]

    def close(self) -> None:
        if self._panel:
            self._panel.close()
        self._output.close()

    def _upright(self, spot: Spot) -> tuple[int, int]:
        x, y = self._settings.upright(spot)
        width, height = self.surface.get_size()
        return max(0, min(int(x * width), width - 1)), max(0, min(int(y * height), height - 1))


def open_display(
    settings: ScreenSettings, root: Path = Path("/"), clock: Clock | None = None
) -> Display:
    """`root` is where /dev and /sys are found."""
    screen = find_screen(settings, root)
    if settings.output == "framebuffer" or (screen and screen.is_framebuffer):
        panel = Framebuffer(choose_framebuffer(settings, root), root)
        return Display(panel, settings, TouchPanel(root, clock))
    if screen and screen.card:
        try:
            return Display(ConsoleOutput(screen.card), settings, None)
        # An old libdrm lacks some of the functions.
        except (OSError, AttributeError, pygame.error) as error:
            log.warning("%s cannot be drawn on directly (%s), so SDL is tried.", screen.card, error)
    return Display(SdlOutput(windowed=settings.output == "window"), settings, None)


def _remedy() -> str:
    if not getattr(pygame, "IS_CE", False):
        return "Plain pygame has no KMSDRM: uninstall it, and install pygame-ce."
    if forced := os.environ.get("SDL_VIDEODRIVER"):
        return f"SDL_VIDEODRIVER is set to {forced}: unset it."
    return (
        "For DSI or HDMI, connect the screen and switch it on, run `sudo apt install libegl1"
        " libgles2 libgbm1 libgl1-mesa-dri`, and add this user to the video, render and input"
        " groups. A running desktop holds the screen: boot to the console instead."
        " For an SPI panel, add its dtoverlay line to /boot/firmware/config.txt and reboot."
    )
