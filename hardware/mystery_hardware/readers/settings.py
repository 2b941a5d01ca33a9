"""Which reader a table has, and how it is driven. Its wires are in `Wiring`."""

from dataclasses import dataclass

KINDS = ("rc522", "usb")
BUSES = ("spidev", "mfrc522")
# The receiver's gain in decibels, and the bits that choose it.
GAINS = {18: 0, 23: 1, 33: 4, 38: 5, 43: 6, 48: 7}
DEFAULT_GAIN = 33
SPELLINGS = ("hex", "hex-reversed", "decimal", "decimal-reversed", "simplemfrc522")

CHOICES = {"kind": KINDS, "bus": BUSES, "gain": tuple(GAINS), "usb_spelling": SPELLINGS}


@dataclass(frozen=True)
class ReaderSettings:
    kind: str = "rc522"
    # The package through which an RC522's registers are reached.
    bus: str = "spidev"
    gain: int = DEFAULT_GAIN
    # A path under /dev/input. Left empty, it is the one keyboard that calls itself a reader.
    usb_device: str = ""
    usb_spelling: str = "hex"

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                raise ValueError(f"{name} is {value!r}, not one of {', '.join(map(repr, choices))}")
