"""Opening the real devices of a table."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from gpiozero import DigitalOutputDevice, Factory

from mystery_hardware.clock import Clock
from mystery_hardware.events import Listener
from mystery_hardware.readers.bus import SpiBus, open_spidev
from mystery_hardware.readers.rc522 import RC522
from mystery_hardware.readers.reader import RC522Reader, polling
from mystery_hardware.readers.settings import ReaderSettings
from mystery_hardware.wiring import Wiring


def on_a_pi() -> bool:
    model = Path("/proc/device-tree/model")
    return model.exists() and b"Raspberry Pi" in model.read_bytes()


@contextmanager
def reading(
    settings: ReaderSettings, wiring: Wiring, pins: Factory, clock: Clock, listener: Listener
) -> Iterator[None]:
    """Reports the RC522's taps for as long as the block runs."""
    # The chip is powered down while its reset pin is low.
    with DigitalOutputDevice(wiring.reader_reset, initial_value=True, pin_factory=pins):
        bus = SpiBus(open_spidev(wiring.spi_bus, wiring.spi_device, wiring.spi_hz))
        with closing(RC522Reader(RC522(bus, clock), clock, listener)) as reader, polling(reader):
            yield
