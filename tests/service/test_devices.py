import queue
import shutil
import sys
import threading
import time
from types import SimpleNamespace

import pygame
import pytest

from mystery_hardware.events import Button, FigureOnStand, Press, Tap
from mystery_hardware.simulated.tags import SimulatedTag
from mystery_table.computer.settings_file import load_settings
from mystery_table.service.devices import open_devices
from tests.hardware.panels import add_panel, put
from tests.service.built import Built

UID = "04A1B2C3D4E580"


@pytest.fixture
def table(tmp_path, monkeypatch):
    return Built(tmp_path, monkeypatch)


def rig_of(table, listener=lambda _: None):
    return open_devices(load_settings(table.data), table.clock, listener, table.root)


def test_every_device_reports_without_waiting_for_the_loop(table):
    events = queue.SimpleQueue()
    with rig_of(table, events.put):
        assert events.get(timeout=10) == FigureOnStand(True)
        table.pins.connect(table.wiring.ok, closed=True)
        assert events.get(timeout=10) == Press(Button.OK)
        table.pins.connect(table.wiring.stand_switch, closed=False)
        assert events.get(timeout=10) == FigureOnStand(False)
        table.chip.place(SimulatedTag(UID), after=0.2)
        assert events.get(timeout=10) == Tap(UID)


def test_picture_touch_light_and_sound_reach_the_devices_and_end_with_the_rig(table):
    put(table.root, {"sys/class/backlight/panel/max_brightness": 100})
    brightness = table.root / "sys/class/backlight/panel/brightness"
    light, buzzer = table.pins.pin(table.wiring.stand_light), table.pins.pin(table.wiring.buzzer)
    threads = set(threading.enumerate())
    with rig_of(table) as rig:
        rig.surface.fill("white")
        rig.show()
        rig.light(True)
        rig.brightness(0.3)
        rig.play([(440, 60)], 1)
        table.finger(0.5, 0.25)
        rig.poll()
        assert rig.touches() == [(160, 60)]
        assert table.framebuffer.read_bytes() == b"\xff" * (320 * 240 * 2)
        assert (light.state, buzzer.frequency, brightness.read_text()) == (1, 440, "30")
    assert (light.state, buzzer.frequency, brightness.read_text()) == (0, None, "100")
    assert set(threading.enumerate()) <= threads


def test_a_table_with_no_wires_needs_no_pin_library_and_ignores_what_its_reader_types(
    table, monkeypatch
):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "lgpio")
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "KMSDRM")
    (table.data / "settings.toml").write_text(
        f'reader = {{kind = "usb", usb_device = "{table.root}/usb"}}\n'
        'buttons.fitted = false\nstand.fitted = false\nsound.output = "none"'
    )
    events = []
    with rig_of(table, events.append) as rig:
        rig.light(True)
        rig.play([(440, 1)], 1)
        for key in (pygame.K_8, pygame.K_0, pygame.K_RETURN):
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key))
        pygame.event.post(pygame.Event(pygame.QUIT))
        rig.poll()
    assert Press(Button.OK) not in events and rig.quit_asked


def test_idle_buttons_stand_and_buzzer_are_not_polled(table, monkeypatch):
    looks = []
    monkeypatch.setattr("mystery_table.service.devices.WiredParts.poll", lambda _: looks.append(1))
    with rig_of(table):
        time.sleep(0.1)
    assert len(looks) <= 1


def test_a_table_whose_pins_cannot_be_had_still_reads_and_shows(table, monkeypatch):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY")
    monkeypatch.setitem(sys.modules, "lgpio", None)
    events = queue.SimpleQueue()
    with rig_of(table, events.put) as rig:
        assert "python3-lgpio" in rig.pins_fault
        table.chip.place(SimulatedTag(UID), after=0.3)
        assert events.get(timeout=10) == Tap(UID)


def test_the_buzzer_has_no_pwm_while_it_is_silent(table):
    buzzer = table.pins.pin(table.wiring.buzzer)
    with rig_of(table) as rig:
        assert buzzer.frequency is None
        rig.play([(440, 60)], 1)
        rig.play([(0, 60)], 1)
        assert buzzer.frequency is None


def test_a_screen_that_comes_late_is_waited_for(table, monkeypatch):
    shutil.rmtree(table.root / "sys/class/graphics")
    table.clock = SimpleNamespace(now=time.monotonic, sleep=lambda _: add_panel(table.root))
    table.set('[reader]\nkind = "usb"')
    with rig_of(table) as rig:
        assert rig.surface.get_size() == (320, 240)
