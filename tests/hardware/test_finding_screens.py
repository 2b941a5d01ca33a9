from contextlib import closing

import pygame
import pytest

from mystery_hardware import display
from mystery_hardware.backlight import Backlight
from mystery_hardware.clock import VirtualClock
from mystery_hardware.display import open_display
from mystery_hardware.display_settings import ScreenSettings
from mystery_hardware.events import DeviceError
from mystery_hardware.screens import CHOSEN_BY, Attached, find_screen
from tests.hardware.panels import add_panel, add_touch_layer, put


@pytest.fixture(autouse=True)
def no_desktop(monkeypatch):
    for name in CHOSEN_BY:
        monkeypatch.delenv(name, raising=False)


def test_hdmi_is_taken_when_it_is_connected_and_else_a_panel(tmp_path):
    add_panel(tmp_path, number=0, name="vc4drmfb")
    put(tmp_path / "sys/class/drm", {"card1-HDMI-A-1/status": "disconnected\n"})
    assert find_screen(ScreenSettings(), tmp_path) is None
    add_panel(tmp_path, number=2)
    put(tmp_path / "sys/class/drm", {"card0-SPI-1/status": "connected\n"})
    assert find_screen(ScreenSettings(), tmp_path) == Attached("fb_ili9341", is_framebuffer=True)
    put(tmp_path / "sys/class/drm", {"card1-HDMI-A-1/status": "connected\n"})
    assert find_screen(ScreenSettings(), tmp_path) == Attached("HDMI-A-1")


@pytest.mark.parametrize("panel", [0, 1])
@pytest.mark.parametrize("name", ["", "fb_ili9341"])
def test_a_panel_is_found_whichever_number_it_got_on_this_boot(tmp_path, panel, name):
    add_panel(tmp_path, 1920, 1080, number=1 - panel, name="vc4drmfb")
    add_panel(tmp_path, number=panel)
    settings = ScreenSettings("framebuffer", framebuffer_name=name)
    with closing(open_display(settings, tmp_path)) as screen:
        assert screen.surface.get_size() == (320, 240)
    with pytest.raises(DeviceError, match=r'named "other".*fb_ili9341'):
        open_display(ScreenSettings("framebuffer", framebuffer_name="other"), tmp_path)


def test_touch_that_comes_late_or_is_plugged_in_again_is_felt(tmp_path, monkeypatch):
    clock = VirtualClock()
    add_panel(tmp_path)
    with closing(open_display(ScreenSettings(), tmp_path, clock)) as screen:
        for _ in range(2):
            add_touch_layer(tmp_path, monkeypatch)(0.5, 0.25)
            clock.sleep(1)
            screen.events()
            assert screen.touches() == [(160, 60)]
            (tmp_path / "dev/input/event1").unlink()
            screen.events()


def test_a_backlight_that_comes_late_is_set(tmp_path):
    backlight = Backlight(tmp_path, clock := VirtualClock())
    backlight.set(0.5)
    put(tmp_path, {"sys/class/backlight/panel/max_brightness": 100})
    clock.sleep(2)
    backlight.set(0.5)
    assert (tmp_path / "sys/class/backlight/panel/brightness").read_text() == "50"


@pytest.fixture
def kmsdrm(monkeypatch):
    pygame.display.quit()
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    for name in ("SDL_RENDER_DRIVER", "SDL_FRAMEBUFFER_ACCELERATION"):
        monkeypatch.setenv(name, "")
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "KMSDRM")


@pytest.mark.parametrize(
    "forced, working", [("", "opengles2"), ("", "opengl"), ("opengl", "opengles2")]
)
def test_the_renderer_that_gives_a_pixel_back_is_kept(kmsdrm, monkeypatch, forced, working):
    monkeypatch.setenv("SDL_RENDER_DRIVER", forced)
    in_use = lambda: display.os.environ["SDL_RENDER_DRIVER"]  # noqa: E731
    monkeypatch.setattr(display, "_renderer_draws", lambda: in_use() == working)
    with closing(open_display(ScreenSettings())):
        assert in_use() == working


def test_a_screen_that_would_stay_black_is_refused(kmsdrm, monkeypatch):
    monkeypatch.setattr(display, "_renderer_draws", lambda: False)
    with pytest.raises(DeviceError, match=r"opengles2 draws nothing; opengl draws nothing"):
        open_display(ScreenSettings())
