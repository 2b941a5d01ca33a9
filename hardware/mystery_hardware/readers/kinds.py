"""Lists the kinds of reader. A driver is loaded only when its reader is opened."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from mystery_hardware.clock import Clock
from mystery_hardware.events import Listener
from mystery_hardware.readers.faults import Fault
from mystery_hardware.wiring import Wiring

if TYPE_CHECKING:
    from gpiozero import Factory

    from mystery_hardware.readers.reader import CheckedReader
    from mystery_hardware.readers.settings import ReaderSettings

AUTO = "auto"


@dataclass(frozen=True)
class ReaderSetup:
    """All that it takes to open a reader of any kind."""

    settings: "ReaderSettings"
    wiring: Wiring
    pins: "Factory | None"
    clock: Clock
    report_resting: bool = False
    overhear: Callable[[str], None] | None = None


@dataclass(frozen=True)
class ReaderKind:
    # The reader waits for its device, and the stack closes whatever else it holds. To check a
    # reader, open it, poll it once, and ask its `health`.
    open: Callable[[ReaderSetup, Listener, ExitStack], "CheckedReader"]
    # These faults mean that no such reader is fitted at all.
    absent: tuple[Fault, ...]
    # This says what to try when it seems well and reads no tag.
    advice: str
    uses_spi: Callable[["ReaderSettings"], bool] = lambda _: False
    uses_pins: bool = False
    # This is True for a keyboard, which spells each UID in a way of its own.
    types: bool = False
    # This is True for a camera. It reads printed codes, and is never switched on unasked.
    sees: bool = False
    # This is False if the driver uses Linux's own device files.
    portable: bool = False


def _usb(setup: ReaderSetup, listener: Listener, _: ExitStack) -> "CheckedReader":
    from mystery_hardware.readers.keyboard import Keyboard
    from mystery_hardware.readers.usb import UsbReader

    keyboard = partial(Keyboard, setup.settings.usb_device)
    return UsbReader(keyboard, setup.settings.usb_spelling, setup.clock, listener, setup.overhear)


def _pcsc(setup: ReaderSetup, listener: Listener, _: ExitStack) -> "CheckedReader":
    from mystery_hardware.readers.listing import ListingReader
    from mystery_hardware.readers.pcsc import Pcsc

    return ListingReader(Pcsc, setup.clock, listener, report_resting=setup.report_resting)


def _rc522(setup: ReaderSetup, listener: Listener, stack: ExitStack) -> "CheckedReader":
    from mystery_hardware.readers.bus import Mfrc522Bus, ReopeningBus, SpiBus, open_spidev
    from mystery_hardware.readers.rc522 import RC522
    from mystery_hardware.readers.reader import RC522Reader

    wiring, reset = setup.wiring, None
    spi = wiring.spi_bus, wiring.spi_device, wiring.spi_hz
    if setup.settings.bus == "mfrc522":
        # The package drives the reset pin itself, and a pin can have only one owner.
        bus = ReopeningBus(partial(Mfrc522Bus, *spi, wiring.reader_reset))
    else:
        bus = ReopeningBus(lambda: SpiBus(open_spidev(*spi)))
        if setup.pins:
            from mystery_hardware.pins import high_output

            # The chip is powered down while its reset pin is low.
            reset = stack.enter_context(high_output(wiring.reader_reset, setup.pins, "the reader"))
    chip = RC522(bus, setup.clock, setup.settings.gain, reset)
    return RC522Reader(chip, setup.clock, listener, report_resting=setup.report_resting)


def _pn532(setup: ReaderSetup, listener: Listener, _: ExitStack) -> "CheckedReader":
    from mystery_hardware.readers.listing import ListingReader
    from mystery_hardware.readers.pn532 import find_pn532

    find = partial(find_pn532, setup.settings.pn532_port, setup.wiring, setup.clock)
    return ListingReader(find, setup.clock, listener, report_resting=setup.report_resting)


def _camera(setup: ReaderSetup, listener: Listener, _: ExitStack) -> "CheckedReader":
    from mystery_hardware.readers.camera import CameraReader

    reader = CameraReader(
        setup.settings.camera, setup.clock, listener, report_resting=setup.report_resting
    )
    # A Mac asks for its owner's permission only if the main thread opens the camera.
    reader.poll()
    return reader


_NO_SPI = (Fault.NO_PACKAGE, Fault.SPI_OFF)
# They are searched in this order, since a plugged-in reader was added later than a wired one.
READER_KINDS = {
    "usb": ReaderKind(
        _usb,
        absent=(Fault.USB_MISSING,),
        advice="A keyboard-style reader must be 13.56 MHz, with its usb_spelling set.",
        types=True,
    ),
    "pcsc": ReaderKind(
        _pcsc,
        absent=(Fault.USB_MISSING, Fault.NO_PACKAGE, Fault.PCSC_STOPPED),
        advice="On a PC/SC reader, hold the tag still for a second.",
        portable=True,
    ),
    "rc522": ReaderKind(
        _rc522,
        absent=(*_NO_SPI, Fault.NO_POWER, Fault.NO_DATA),
        advice="Keep metal away from an RC522, and try another gain under [reader].",
        uses_spi=lambda _: True,
        uses_pins=True,
    ),
    "pn532": ReaderKind(
        _pn532,
        absent=(*_NO_SPI, Fault.PN532_SILENT),
        advice="Some copies of the PN532 board read stickers poorly.",
        uses_spi=lambda settings: settings.pn532_port in ("", "spi"),
    ),
    "camera": ReaderKind(
        _camera,
        absent=(Fault.NO_CAMERA,),
        advice="Print the pieces with --codes, and hold one still, 20 to 40 cm from the camera.",
        sees=True,
        portable=True,
    ),
}
