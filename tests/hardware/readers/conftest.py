import errno
import fcntl
import os
import sys
from importlib import import_module
from importlib.util import find_spec
from unittest.mock import patch

import pytest

from mystery_hardware.clock import VirtualClock
from mystery_hardware.input_events import EVENT
from mystery_hardware.readers import keyboard, pcsc, pn532_links, search
from mystery_hardware.simulated.chip import SimulatedChip
from mystery_hardware.simulated.modules import SimulatedPi

SHIFT = 42
QWERTY = {
    **{digit: [code] for code, digit in enumerate("1234567890", 2)},
    "A": [SHIFT, 30],
    "B": [SHIFT, 48],
    "C": [SHIFT, 46],
    "D": [SHIFT, 32],
    "E": [SHIFT, 18],
    "F": [SHIFT, 33],
    "X": [SHIFT, 45],
    ":": [SHIFT, 39],
    " ": [57],
    "\n": [28],
}
LAYOUTS = {
    "qwerty": QWERTY,
    "azerty": {
        **QWERTY,
        **{digit: [SHIFT, code] for code, digit in enumerate("1234567890", 2)},
        "A": [SHIFT, 16],
        ":": [52],
    },
    "keypad": {
        **QWERTY,
        **{digit: [code] for digit, code in zip("789456123", b"GHIKLMOPQ", strict=True)},
        "0": [82],
        "\n": [96],
    },
}


@pytest.fixture(autouse=True)
def nothing_of_this_computer(tmp_path, monkeypatch):
    """The search for a reader must not find one that is plugged into the developer's machine."""
    monkeypatch.setattr(keyboard, "ROOT", tmp_path)
    monkeypatch.setattr(keyboard, "BY_ID", tmp_path)
    monkeypatch.setattr(pn532_links, "DEV", tmp_path)
    monkeypatch.setattr(search, "SOCKETS", [tmp_path])
    monkeypatch.setattr(pcsc, "USB_DEVICES", tmp_path)
    monkeypatch.setitem(sys.modules, "smartcard", None)


@pytest.fixture
def pi():
    clock = VirtualClock()
    simulated = SimulatedPi(SimulatedChip(clock), clock)
    with patch.dict(sys.modules, simulated.modules()):
        yield simulated


@pytest.fixture
def package(pi):
    def imported(name):
        if not find_spec(name):
            pytest.skip(f"{name} is missing: pip install --no-deps mfrc522 pi-rc522")
        return import_module(name)

    return imported


class UsbPort:
    """A named pipe in place of the kernel's input device. Only the grab is faked."""

    def __init__(self, folder):
        self.path = folder / "usb-Sycreader_RFID_Technology-event-kbd"
        self.grabs, self.busy = 0, False

    def plug_in(self):
        os.mkfifo(self.path)
        self._fd = os.open(self.path, os.O_RDWR)

    def pull_out(self):
        self.path.unlink()
        os.close(self._fd)

    def send(self, kind, code, value):
        os.write(self._fd, EVENT.pack(0, 0, kind, code, value))

    def type(self, text, layout="qwerty"):
        for character in text:
            for value in (1, 0):
                for code in LAYOUTS[layout][character]:
                    self.send(4, 4, 0x70000)
                    self.send(1, code, value)
                    self.send(0, 0, 0)

    def ioctl(self, fd, request, value):
        assert (request, value) == (0x40044590, 1)
        if self.busy:
            raise OSError(errno.EBUSY, "busy")
        self.grabs += 1


@pytest.fixture
def port(tmp_path, monkeypatch):
    usb = UsbPort(tmp_path)
    monkeypatch.setattr(keyboard, "BY_ID", tmp_path)
    monkeypatch.setattr(fcntl, "ioctl", usb.ioctl)
    usb.plug_in()
    yield usb
    if usb.path.exists():
        usb.pull_out()
