"""Says which reader a table has, and how it is driven. Its wires are in `Wiring`."""

import sys
from dataclasses import dataclass

from mystery_hardware.options import option, options_of
from mystery_hardware.readers.kinds import AUTO, READER_KINDS, ReaderKind

KINDS = (AUTO, *READER_KINDS)
BUSES = ("spidev", "mfrc522")
# This maps the receiver's gain in decibels to the bits that choose it.
GAINS = {18: 0, 23: 1, 33: 4, 38: 5, 43: 6, 48: 7}
DEFAULT_GAIN = 33
SPELLINGS = ("hex", "hex-reversed", "decimal", "decimal-reversed", "simplemfrc522")


@dataclass(frozen=True)
class ReaderSettings:
    kind: str = option(
        AUTO, "reader.kind", KINDS, "Auto takes the first reader that answers, but never a camera."
    )
    bus: str = option("spidev", "reader.bus", BUSES, "The package that reaches the RC522.")
    gain: int = option(
        DEFAULT_GAIN,
        "reader.gain",
        tuple(GAINS),
        "The RC522's, in decibels. More helps some boards and harms others.",
    )
    usb_device: str = option(
        "",
        "reader.usb_device",
        (),
        "A keyboard-style reader's name, or its path under /dev/input. Empty looks for one.",
    )
    usb_spelling: str = option(
        "hex", "reader.usb_spelling", SPELLINGS, "How a keyboard-style reader types a UID."
    )
    pn532_port: str = option(
        "",
        "reader.pn532_port",
        (),
        'Where a PN532 is: "spi", or a serial port such as "/dev/serial0". Empty looks for it.',
    )
    camera: str = option(
        "", "reader.camera", (), "A camera's name, as `doctor` lists it. Empty takes the first."
    )

    def __post_init__(self) -> None:
        for each in options_of(self):
            if each.allowed and (value := getattr(self, each.field)) not in each.allowed:
                choices = ", ".join(map(repr, each.allowed))
                raise ValueError(f"{each.field} is {value!r}, not one of {choices}")

    @property
    def kinds(self) -> list[ReaderKind]:
        if self.kind != AUTO:
            return [READER_KINDS[self.kind]]
        linux = sys.platform == "linux"
        return [one for one in READER_KINDS.values() if not one.sees and (linux or one.portable)]

    @property
    def uses_spi(self) -> bool:
        return any(kind.uses_spi(self) for kind in self.kinds)

    @property
    def uses_pins(self) -> bool:
        return any(kind.uses_pins for kind in self.kinds)

    @property
    def types(self) -> bool:
        return any(kind.types for kind in self.kinds)
