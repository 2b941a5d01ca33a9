"""Opening the real devices of a table."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from gpiozero import DigitalOutputDevice, Factory

from mystery_hardware.clock import Clock
from mystery_hardware.events import Listener
from mystery_hardware.pins import claiming
from mystery_hardware.readers.bus import Mfrc522Bus, ReopeningBus, SpiBus, open_spidev
from mystery_hardware.readers.iso14443 import WUPA, wake
from mystery_hardware.readers.keyboard import Keyboard
from mystery_hardware.readers.rc522 import RC522
from mystery_hardware.readers.reader import RC522Reader, Reader, polling
from mystery_hardware.readers.settings import ReaderSettings
from mystery_hardware.readers.usb import UsbReader
from mystery_hardware.wiring import Wiring


def on_a_pi() -> bool:
    model = Path("/proc/device-tree/model")
    return model.exists() and b"Raspberry Pi" in model.read_bytes()


@contextmanager
def reading(
    settings: ReaderSettings,
    wiring: Wiring,
    pins: Factory | None,
    clock: Clock,
    listener: Listener,
    *,
    report_resting: bool = False,
) -> Iterator[None]:
    """Reports taps for as long as the block runs. A missing reader is reported and waited for.

    A USB reader needs no `pins`. `report_resting` also reports a piece that lies there already.
    """
    with ExitStack() as stack:
        reader: Reader
        if settings.kind == "usb":
            keyboard = partial(Keyboard, settings.usb_device)
            reader = stack.enter_context(
                closing(UsbReader(keyboard, settings.usb_spelling, clock, listener))
            )
        else:
            chip = stack.enter_context(_rc522(settings, wiring, pins, clock))
            reader = RC522Reader(chip, clock, listener, report_resting=report_resting)
        with polling(reader):
            yield


def check_reader(
    settings: ReaderSettings, wiring: Wiring, pins: Factory | None, clock: Clock
) -> str:
    """Says what reader is there, or raises a `DeviceError` with the remedy."""
    if settings.kind == "usb":
        with closing(Keyboard(settings.usb_device)) as keyboard:
            return f"USB reader at {keyboard.path}"
    with _rc522(settings, wiring, pins, clock) as chip:
        chip.hard_reset()
        version = chip.start()
        wake(chip, WUPA)
        return f"RC522, version {version:02X}"


@contextmanager
def _rc522(
    settings: ReaderSettings, wiring: Wiring, pins: Factory | None, clock: Clock
) -> Iterator[RC522]:
    spi = wiring.spi_bus, wiring.spi_device, wiring.spi_hz
    with ExitStack() as stack:
        if settings.bus == "mfrc522":
            # The package drives the reset pin itself, and a pin can have only one owner.
            bus, reset = ReopeningBus(partial(Mfrc522Bus, *spi, wiring.reader_reset)), None
        else:
            bus = ReopeningBus(lambda: SpiBus(open_spidev(*spi)))
            with claiming("the reader"):
                # The chip is powered down while its reset pin is low.
                pin = DigitalOutputDevice(wiring.reader_reset, initial_value=True, pin_factory=pins)
            reset = stack.enter_context(pin)
        yield stack.enter_context(closing(RC522(bus, clock, settings.gain, reset)))
