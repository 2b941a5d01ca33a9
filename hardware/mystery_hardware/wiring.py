"""Which wire goes where. Pins are BCM numbers."""

from dataclasses import dataclass

from mystery_hardware.events import Button


@dataclass(frozen=True)
class Wiring:
    spi_bus: int = 0
    spi_device: int = 0
    # Well under the chip's 10 MHz, because jumper wires ring.
    spi_hz: int = 2_000_000
    reader_reset: int = 25
    left: int = 5
    right: int = 6
    ok: int = 13
    undo: int = 26
    stand_switch: int = 16
    stand_light: int = 12
    buzzer: int = 23

    @property
    def buttons(self) -> dict[Button, int]:
        return {
            Button.LEFT: self.left,
            Button.RIGHT: self.right,
            Button.OK: self.ok,
            Button.UNDO: self.undo,
        }
