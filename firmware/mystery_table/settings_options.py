"""Every key of settings.toml. The template, the checks and the manual all come from this table."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from mystery_hardware.display_settings import OUTPUTS, TURNS
from mystery_hardware.header import GPIOS, SPI_LINES
from mystery_hardware.readers.settings import CHOICES

YES_NO = (True, False)


@dataclass(frozen=True)
class Option:
    # Where the value is found in `Settings`.
    field: str
    # For a list, what each item may be. Empty allows any text.
    allowed: Sequence[object]
    meaning: str

    @property
    def choices(self) -> str:
        if isinstance(self.allowed, range):
            return f"{self.allowed.start} to {self.allowed.stop - 1}"
        *others, last = [toml(choice) for choice in self.allowed] or ["text in quotes"]
        return f"{', '.join(others)} or {last}" if others else last


def toml(value: object) -> str:
    """For numbers, text, truth values and lists of them, JSON spells as TOML does."""
    return json.dumps(value, ensure_ascii=False, default=str)


SECTIONS = {
    "reader": {
        "kind": Option("reader.kind", CHOICES["kind"], "A wired RC522, or a USB reader."),
        "bus": Option("reader.bus", CHOICES["bus"], "The package that reaches the RC522."),
        "gain": Option(
            "reader.gain", CHOICES["gain"], "In decibels. More helps some boards and harms others."
        ),
        "spi_bus": Option(
            "wiring.spi_bus", tuple(SPI_LINES), "Bus 1 needs dtoverlay=spi1-1cs in config.txt."
        ),
        "spi_device": Option("wiring.spi_device", range(3), "The chip select that SDA is on."),
        "spi_hz": Option(
            "wiring.spi_hz", range(100_000, 10_000_001), "Lower it if the wires are long."
        ),
        "reset_pin": Option("wiring.reader_reset", GPIOS, "The RC522's RST."),
        "usb_device": Option(
            "reader.usb_device", (), "A path under /dev/input. Empty finds the reader by name."
        ),
        "usb_spelling": Option(
            "reader.usb_spelling", CHOICES["usb_spelling"], "How the USB reader types a UID."
        ),
    },
    "buttons": {
        "fitted": Option("has_buttons", YES_NO, "Without buttons, play by touch or keyboard."),
        "left_pin": Option("wiring.left", GPIOS, "The LEFT button."),
        "right_pin": Option("wiring.right", GPIOS, "The RIGHT button."),
        "ok_pin": Option("wiring.ok", GPIOS, "The OK button."),
        "undo_pin": Option("wiring.undo", GPIOS, "The UNDO button."),
    },
    "stand": {
        "fitted": Option("has_stand", YES_NO, "Whether there is a figure holder."),
        "switch_pin": Option("wiring.stand_switch", GPIOS, "The lever or reed switch."),
        "light_pin": Option("wiring.stand_light", GPIOS, "The LED, through its resistor."),
        "figure_closes": Option(
            "figure_closes", YES_NO, "Whether the figure closes the switch, or opens it."
        ),
    },
    "screen": {
        "output": Option(
            "screen.output", OUTPUTS, "DSI and HDMI are fullscreen; an SPI panel is a framebuffer."
        ),
        "framebuffer": Option("screen.framebuffer", range(32), "The N of the panel's /dev/fbN."),
        "rotate": Option("screen.rotate", TURNS, "Turns the picture clockwise. Touch follows."),
        "touch_rotate": Option(
            "screen.touch_rotate", TURNS, "For a touch layer that is turned against its panel."
        ),
        "touch_mirror": Option("screen.touch_mirror", YES_NO, "For one that is mirrored."),
        "pins": Option(
            "screen.pins", GPIOS, "What an SPI panel takes, such as [7, 8, 17, 24, 25]."
        ),
    },
    "sound": {
        "output": Option(
            "sound", ("speaker", "buzzer", "none"), "The Pi's audio output, or a passive piezo."
        ),
        "buzzer_pin": Option("wiring.buzzer", GPIOS, "The piezo, through its resistor."),
    },
    "pins": {
        "library": Option(
            "pin_library", ("lgpio", "RPi.GPIO"), "What drives the pins. A Pi 5 needs lgpio."
        ),
    },
}
