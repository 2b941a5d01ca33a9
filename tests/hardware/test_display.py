import struct
from array import array
from contextlib import closing

import pygame
import pytest

from mystery_hardware import speaker
from mystery_hardware.backlight import Backlight
from mystery_hardware.clock import VirtualClock
from mystery_hardware.display import open_display
from mystery_hardware.display_settings import TURNS, ScreenSettings
from mystery_hardware.events import Button, DeviceError, Hold, Press
from mystery_hardware.keyboard import Keyboard
from mystery_hardware.mixer import RATE
from tests.hardware.panels import add_panel, add_touch_layer, put

PANEL = ScreenSettings("framebuffer")


@pytest.mark.parametrize("driver", ["dummy", "offscreen", "kmsdrm-misspelt"])
def test_a_driver_that_shows_nothing_is_refused(driver, monkeypatch):
    pygame.display.quit()
    monkeypatch.setenv("SDL_VIDEODRIVER", driver)
    with pytest.raises(DeviceError, match=f"no screen.*SDL_VIDEODRIVER is set to {driver}"):
        open_display(ScreenSettings())
    assert not pygame.display.get_init()


def test_sdl_gets_the_picture_turned_and_gives_each_touch_once(monkeypatch):
    pygame.display.quit()
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "KMSDRM")
    with closing(open_display(ScreenSettings(rotate=90))) as display:
        window = pygame.display.get_surface()
        width, height = window.get_size()
        assert display.surface.get_size() == (height, width)
        display.surface.set_at((0, 0), "red")
        display.show()
        assert window.get_at((width - 1, 0)) == pygame.Color("red")
        click = {"type": pygame.MOUSEBUTTONDOWN, "button": 1, "pos": (width - 11, 20)}
        finger = {"type": pygame.FINGERDOWN, "x": 1.0, "y": 0.0}
        wheel = {**click, "button": 4, "touch": False}
        for event in (finger, {**click, "touch": True}, {**click, "touch": False}, wheel):
            pygame.event.post(pygame.Event(event.pop("type"), event))
        display.events()
        assert display.touches() == [(0, 0), (20, 10)]
        assert display.touches() == []


def test_a_large_screen_gets_a_smaller_picture_enlarged(monkeypatch):
    pygame.display.quit()
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "KMSDRM")
    monkeypatch.setattr("mystery_hardware.display.WINDOW", (1920, 1080))
    with closing(open_display(ScreenSettings("window"))) as display:
        assert display.surface.get_size() == (960, 540)
        display.surface.set_at((959, 539), "red")
        display.show()
        assert pygame.display.get_surface().get_at((1919, 1079)) == pygame.Color("red")
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=(9, 40), touch=False))
        display.events()
        assert display.touches() == [(4, 20)]


@pytest.mark.parametrize("width, padding", [(4, 0), (4, 8), (5, 0)])
def test_a_panel_gets_rgb565_in_rows_of_its_stride(tmp_path, width, padding):
    node = add_panel(tmp_path, width, 3, padding=padding)
    with closing(open_display(PANEL, tmp_path)) as display:
        for y, colour in enumerate(("red", "green", "blue")):
            display.surface.fill(colour, (0, y, width, 1))
        display.show()
    rows = [struct.pack("H", pixel) * width + bytes(padding) for pixel in (0xF800, 0x07E0, 0x001F)]
    assert node.read_bytes() == b"".join(rows)


def test_a_32_bit_framebuffer(tmp_path):
    node = add_panel(tmp_path, 1, 1, depth=32)
    with closing(open_display(PANEL, tmp_path)) as display:
        display.surface.fill((1, 2, 3))
        display.show()
    assert node.read_bytes()[:3] == bytes([3, 2, 1])


def test_only_rows_that_changed_are_sent(tmp_path):
    node = add_panel(tmp_path, 2, 3)
    with closing(open_display(PANEL, tmp_path)) as display:
        display.show()
        node.write_bytes(b"?" * 12)
        display.show()
        display.surface.fill("white", (0, 1, 2, 1))
        display.show()
    assert node.read_bytes() == b"????\xff\xff\xff\xff????"


@pytest.mark.parametrize("turn", TURNS)
def test_touching_a_lit_pixel_gives_the_place_where_it_was_painted(tmp_path, monkeypatch, turn):
    node, finger = add_panel(tmp_path, 40, 30), add_touch_layer(tmp_path, monkeypatch)
    with closing(open_display(ScreenSettings("framebuffer", rotate=turn), tmp_path)) as display:
        display.surface.set_at((3, 11), "white")
        display.show()
        y, x = divmod(array("H", node.read_bytes()).index(0xFFFF), 40)
        finger((x + 0.5) / 40, (y + 0.5) / 30)
        display.events()
        assert display.touches() == [(3, 11)]


def test_a_missing_or_odd_framebuffer_gives_the_remedy(tmp_path):
    put(tmp_path, {"dev/fb0": ""})
    with pytest.raises(DeviceError, match=r"found: fb0.*dtoverlay"):
        open_display(PANEL, tmp_path)
    add_panel(tmp_path, depth=8)
    with pytest.raises(DeviceError, match="8 bits a pixel"):
        open_display(PANEL, tmp_path)


@pytest.mark.parametrize(
    "steps, level, written", [(255, 0.2, 51), (255, 0, 0), (1, 0.2, 1), (31, 2, 31)]
)
def test_the_backlight(tmp_path, steps, level, written):
    put(tmp_path, {"sys/class/backlight/panel/max_brightness": steps})
    Backlight(tmp_path).set(level)
    assert (tmp_path / "sys/class/backlight/panel/brightness").read_text() == str(written)


def test_a_backlight_that_fails_is_logged_once(tmp_path, caplog):
    (tmp_path / "sys/class/backlight/panel").mkdir(parents=True)
    backlight = Backlight(tmp_path)
    backlight.set(0.5)
    backlight.set(1)
    assert len(caplog.records) == 1


def test_keys_are_buttons():
    clock, events = VirtualClock(), []
    keyboard = Keyboard(clock, events.append)
    keys = (pygame.K_LEFT, pygame.K_RETURN, pygame.K_x, pygame.K_BACKSPACE, pygame.K_m)
    for key, seconds in [*((key, 0.1) for key in keys), (pygame.K_BACKSPACE, 1)]:
        keyboard.handle(pygame.Event(pygame.KEYDOWN, key=key))
        clock.sleep(seconds)
        keyboard.poll()
        keyboard.handle(pygame.Event(pygame.KEYUP, key=key))
    pressed = [Press(Button.LEFT), Press(Button.OK), Press(Button.UNDO)]
    assert events == [*pressed, Hold(Button.UNDO), Hold(Button.UNDO)]


def test_a_chime_has_its_pitch_and_length_and_does_not_click():
    samples = array("h", speaker.chime(440, 0.5))
    assert len(samples) == RATE // 2
    rises = sum(samples[at] <= 0 < samples[at + 1] for at in range(len(samples) - 1))
    assert rises == pytest.approx(220, abs=1)
    assert samples[0] == 0 and abs(samples[-1]) < 50 and max(samples) > 10_000
    assert not any(speaker.chime(0, 0.1))


@pytest.mark.parametrize("driver, lengths", [("dummy", [0.3]), ("absent", [])])
def test_the_speaker_plays_or_without_a_device_keeps_quiet(monkeypatch, driver, lengths):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    heard = []

    class Channel(pygame.mixer.Channel):
        def play(self, sound):
            heard.append(round(sound.get_length(), 2))

    monkeypatch.setattr(pygame.mixer, "Channel", Channel)
    with closing(speaker.Speaker()) as loudspeaker:
        loudspeaker.play([(440, 0.1), (0, 0.1), (660, 0.1)], 0.5)
        loudspeaker.play([(440, 0.1)], 0)
    assert heard == lengths


@pytest.mark.parametrize(
    "typed, presses", [("zoe", 1), ("bea", 1), ("e0020755", 0), ("0012345a", 0), ("deadbeef", 0)]
)
def test_enter_counts_after_a_name_but_not_after_a_readers_number(typed, presses):
    clock, events = VirtualClock(), []
    keyboard = Keyboard(clock, events.append)
    for key in f"{typed}\r".encode():
        for kind in pygame.KEYDOWN, pygame.KEYUP:
            keyboard.handle(pygame.Event(kind, key=key))
            clock.sleep(0.05)
    assert events == [Press(Button.OK)] * presses
