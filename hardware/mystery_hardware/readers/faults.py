"""What can be wrong with a reader, and telling the table once when that changes."""

from enum import StrEnum

from mystery_hardware.events import DeviceError, Listener, ReaderStatus

RETRY_EVERY = 0.25


class Fault(StrEnum):
    """Short enough for the table's screen."""

    NO_PACKAGE = "The reader's software is missing"
    SPI_OFF = "SPI is off: turn it on in raspi-config"
    NOT_ALLOWED = "No permission to use the reader"
    NO_POWER = "Check the reader's 3.3V and RST wires"
    NO_DATA = "Check the reader's SDA and MISO wires"
    UNSTEADY = "The reader has a loose wire or poor power"
    USB_MISSING = "Plug in the USB reader"
    USB_BUSY = "Another program is using the reader"
    USB_SEVERAL = "Several USB readers: set usb_device"
    USB_SPELLING = "Unreadable number: check usb_spelling"


class ReaderError(DeviceError):
    def __init__(self, fault: Fault, remedy: str) -> None:
        super().__init__(remedy)
        self.fault = fault


class Health:
    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self.fault: Fault | None = None

    def failed(self, error: ReaderError) -> None:
        if error.fault is not self.fault:
            self.fault = error.fault
            self._listener(ReaderStatus(error.fault, str(error)))

    def works(self) -> None:
        if self.fault:
            self.fault = None
            self._listener(ReaderStatus(None))
