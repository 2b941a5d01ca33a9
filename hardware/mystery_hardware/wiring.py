"""Says which wire goes where. Pins are BCM numbers."""

from dataclasses import dataclass

from mystery_hardware.events import Button
from mystery_hardware.header import GPIOS, SPI_LINES
from mystery_hardware.options import option


@dataclass(frozen=True)
class Wiring:
    spi_bus: int = option(
        0, "reader.spi_bus", tuple(SPI_LINES), "Bus 1 needs dtoverlay=spi1-1cs in config.txt."
    )
    spi_device: int = option(
        0, "reader.spi_device", range(3), "The chip select that SDA or SS is on."
    )
    # This is well under the chip's 10 MHz, because jumper wires ring.
    spi_hz: int = option(
        2_000_000, "reader.spi_hz", range(100_000, 10_000_001), "Lower it if the wires are long."
    )
    reader_reset: int = option(25, "reader.reset_pin", GPIOS, "The RC522's RST.")
    left: int = option(5, "buttons.left_pin", GPIOS, "The LEFT button.")
    right: int = option(6, "buttons.right_pin", GPIOS, "The RIGHT button.")
    ok: int = option(13, "buttons.ok_pin", GPIOS, "The OK button.")
    undo: int = option(26, "buttons.undo_pin", GPIOS, "The UNDO button.")
    stand_switch: int = option(16, "stand.switch_pin", GPIOS, "The lever or reed switch.")
    stand_light: int = option(12, "stand.light_pin", GPIOS, "The LED, through its resistor.")
    buzzer: int = option(23, "sound.buzzer_pin", GPIOS, "The piezo, through its resistor.")

    @property
    def buttons(self) -> dict[Button, int]:
        return {
            Button.LEFT: self.left,
            Button.RIGHT: self.right,
            Button.OK: self.ok,
            Button.UNDO: self.undo,
        }
