"""gpiozero's real lgpio and RPi.GPIO factories, on stand-ins for the two C libraries."""

import os
import sys
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from unittest.mock import MagicMock

import pytest
from gpiozero import Device
from gpiozero.pins import local

from mystery_hardware import pins
from mystery_hardware.buttons import Buttons
from mystery_hardware.clock import VirtualClock
from mystery_hardware.events import Button, DeviceError, Press
from mystery_hardware.header import HEADER
from mystery_hardware.pins import claiming, open_pins
from mystery_hardware.simulated.pins import SimulatedPins

MODULES = ("lgpio", "RPi", "RPi.GPIO", "gpiozero.pins.lgpio", "gpiozero.pins.rpigpio")
PI_5 = 0xD04170


@pytest.fixture(autouse=True)
def a_pi_with_no_pin_library(monkeypatch):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr(local, "get_pi_revision", lambda: PI_5)
    monkeypatch.setattr(local.LocalPiFactory, "pins", {})
    monkeypatch.setattr(local.LocalPiFactory, "_reservations", defaultdict(list))
    monkeypatch.setattr(Device, "pin_factory", None)
    for name in MODULES:
        monkeypatch.delitem(sys.modules, name, raising=False)
    yield
    for name in MODULES:
        sys.modules.pop(name, None)


@pytest.fixture
def dev(tmp_path, monkeypatch):
    """Each chip is a file that holds its label."""

    def ioctl(chip, request, buffer):
        assert (request, len(buffer)) == (0x8044B401, 68)
        label = chip.read()
        if label == b"denied":
            raise PermissionError
        return bytes(32) + label.ljust(36, b"\0")

    monkeypatch.setattr(pins, "ioctl", ioctl)
    (tmp_path / "gpiochip10").write_text("gpio-brcmstb@107d508500")
    (tmp_path / "gpiochip15").write_text("pinctrl-rp1")
    return tmp_path


@pytest.fixture
def lgpio():
    library = sys.modules["lgpio"] = MagicMock(BOTH_EDGES=3, RISING_EDGE=1, FALLING_EDGE=2)
    library.gpio_get_mode.return_value = 1 << 5  # An input, pulled up.
    library.gpio_read.return_value = 1
    return library


@pytest.fixture
def rpi_gpio():
    library = sys.modules["RPi.GPIO"] = MagicMock()
    sys.modules["RPi"] = MagicMock(GPIO=library)
    library.gpio_function.return_value = library.IN
    library.input.return_value = 1
    return library


def presses(factory, drive):
    clock, events = VirtualClock(), []
    with closing(factory), closing(Buttons({Button.OK: 13}, factory, clock, events.append)) as ok:
        for level in (0, 1):
            drive(level, clock)
            for _ in range(10):
                clock.sleep(0.01)
                ok.poll()
    return events


@pytest.mark.parametrize("number", [0, 4, 15])
@pytest.mark.parametrize("label", ["pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835"])
def test_the_chip_is_found_by_its_label(dev, lgpio, number, label):
    for other in (0, 4, 15):
        (dev / f"gpiochip{other}").write_text(label if other == number else "raspberrypi-exp-gpio")
    open_pins(dev=dev).close()
    lgpio.gpiochip_open.assert_called_once_with(number)


def test_a_press_arrives_through_lgpio(dev, lgpio):
    def drive(level, clock):
        lgpio.callback.call_args.args[3](15, 13, level, clock.now() * 1e9)

    assert presses(open_pins(dev=dev), drive) == [Press(Button.OK)]


def test_a_press_arrives_through_rpi_gpio(rpi_gpio):
    def drive(level, _):
        rpi_gpio.input.return_value = level
        rpi_gpio.add_event_detect.call_args.kwargs["callback"](13)

    assert presses(open_pins("RPi.GPIO"), drive) == [Press(Button.OK)]
    rpi_gpio.setmode.assert_called_once_with(rpi_gpio.BCM)


def test_rpi_gpio_without_edge_detection_is_sampled_and_says_so(rpi_gpio, caplog):
    rpi_gpio.add_event_detect.side_effect = RuntimeError("Failed to add edge detection")

    def drive(level, _):
        rpi_gpio.input.return_value = level

    assert presses(open_pins("RPi.GPIO"), drive) == [Press(Button.OK)]
    assert "sampled instead" in caplog.text


def test_no_lgpio_gives_the_remedy_and_never_falls_back(dev, rpi_gpio):
    sys.modules["lgpio"] = None
    with pytest.raises(DeviceError, match="apt install python3-lgpio"):
        open_pins(dev=dev)
    assert not rpi_gpio.setmode.called


def test_an_rpi_gpio_that_raises_gives_the_remedy(rpi_gpio):
    rpi_gpio.setmode.side_effect = RuntimeError("This module can only be run on a Raspberry Pi!")
    with pytest.raises(DeviceError, match=r'only be run on.*library = "lgpio"'):
        open_pins("RPi.GPIO")


def test_an_rpi_gpio_that_raises_at_its_first_pin_gives_the_remedy(rpi_gpio):
    rpi_gpio.setup.side_effect = RuntimeError("Cannot determine SOC peripheral base address")
    with pytest.raises(DeviceError, match=r"SOC.*Pi 5"), claiming("the buttons"):
        presses(open_pins("RPi.GPIO"), None)


def test_a_busy_pin_gives_the_remedy(dev, lgpio):
    lgpio.gpio_claim_input.side_effect = Exception("GPIO busy")
    with pytest.raises(DeviceError, match=r"GPIO busy.*systemctl stop"), claiming("the buttons"):
        presses(open_pins(dev=dev), None)


@pytest.mark.parametrize("label, remedy", [("denied", "adduser .USER gpio"), ("x86", "No GPIO")])
def test_a_chip_that_is_closed_or_missing_gives_the_remedy(dev, lgpio, label, remedy):
    (dev / "gpiochip15").write_text(label)
    with pytest.raises(DeviceError, match=remedy):
        open_pins(dev=dev)


def test_lgpio_starts_from_a_directory_that_cannot_be_written(dev, monkeypatch):
    (dev / "lgpio.py").write_text(
        "from unittest.mock import MagicMock\n"
        "open('.lgd-nfy0', 'w').close()\n"
        "def __getattr__(name): return MagicMock()\n"
    )
    monkeypatch.syspath_prepend(dev)
    monkeypatch.chdir(dev)
    # Root may write anywhere, so the answer is staged and the directory is checked afterwards.
    monkeypatch.setattr(os, "access", lambda *_: False)
    with closing(open_pins(dev=dev)) as factory:
        assert factory.chip == 15
    assert Path.cwd() == dev
    assert not (dev / ".lgd-nfy0").exists()


def test_the_environment_wins_over_the_setting(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    assert type(open_pins("RPi.GPIO")).__name__ == "MockFactory"


def test_an_unknown_factory_in_the_environment_is_named(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "wiringpi")
    with pytest.raises(DeviceError, match=r"wiringpi.*Unset GPIOZERO_PIN_FACTORY"):
        open_pins()


def test_the_header_agrees_with_gpiozero():
    theirs = SimulatedPins(VirtualClock()).board_info.headers["J8"].pins
    names = {"ID_SD": "GPIO0", "ID_SC": "GPIO1"}
    ours = [f"GPIO{pin}" if isinstance(pin, int) else names.get(pin, pin) for pin in HEADER]
    assert ours == [theirs[number].name for number in range(1, 41)]
