"""A built table, faked at the lowest layer: the spidev module, the pins, and /dev and /sys."""

import sys
from types import SimpleNamespace

from gpiozero import Device

from mystery_hardware.clock import RealClock
from mystery_hardware.readers import keyboard, pn532_links
from mystery_hardware.simulated.chip import SimulatedChip
from mystery_hardware.simulated.pins import SimulatedPins
from mystery_hardware.wiring import Wiring
from tests.hardware.panels import add_panel, add_touch_layer, put

PANEL = '[screen]\noutput = "framebuffer"\n'
SPI_NODE = "dev/spidev0.0"


class Built:
    def __init__(self, root, monkeypatch):
        self.root, self.data, self.wiring = root, root / "data", Wiring()
        self.clock = RealClock()
        self.chip, self.pins = SimulatedChip(self.clock), SimulatedPins(self.clock)
        self.pins.connect(self.wiring.stand_switch, closed=True)
        self.framebuffer, self.finger = add_panel(root), add_touch_layer(root, monkeypatch)
        put(root, {"proc/device-tree/model": "Raspberry Pi 4 Model B\0", SPI_NODE: ""})
        self.set('[sound]\noutput = "buzzer"')
        spi = SimpleNamespace(open=self._open, xfer2=self.chip.xfer2, close=lambda: None)
        monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=lambda: spi))
        monkeypatch.setitem(sys.modules, "smartcard", None)
        monkeypatch.setattr(keyboard, "ROOT", root)
        monkeypatch.setattr(keyboard, "BY_ID", root / "dev/input/by-id")
        monkeypatch.setattr(pn532_links, "DEV", root / "dev")
        monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
        monkeypatch.setattr(Device, "pin_factory", self.pins)
        # The contacts stay as they are when a program lets go of the pins.
        monkeypatch.setattr(self.pins, "close", lambda: None)

    def set(self, text):
        put(self.data, {"settings.toml": PANEL + text})

    def _open(self, bus, device):
        (self.root / f"dev/spidev{bus}.{device}").stat()
