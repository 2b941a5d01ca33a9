"""Names a reader's faults, and tells the table once when the fault changes."""

from enum import StrEnum

from mystery_hardware.events import DeviceError, Listener, ReaderStatus

RETRY_EVERY = 0.25


class Fault(StrEnum):
    """Each fault's text is short enough for the table's screen."""

    NO_PACKAGE = "The reader's software is missing"
    SPI_OFF = "SPI is off: turn it on in raspi-config"
    NOT_ALLOWED = "No permission to use the reader"
    NO_POWER = "Check the reader's 3.3V, RST and MISO wires"
    NO_DATA = "Check the reader's SDA and MISO wires"
    UNSTEADY = "The reader has a loose wire or poor power"
    USB_MISSING = "Plug in the USB reader"
    USB_BUSY = "Another program is using the reader"
    USB_SEVERAL = "Several USB readers: set usb_device"
    USB_SPELLING = "Unreadable number: check usb_spelling"
    PCSC_STOPPED = "The reader's service, pcscd, is not running"
    PCSC_CLAIMED = "Linux's own NFC driver has taken the reader"
    PN532_SILENT = "Check the PN532's wires and mode switches"
    NO_CAMERA = "No camera: plug one in"
    CAMERA_BUSY = "The camera is in use, or not allowed"
    NO_READER = "No reader: plug one in, or check its wires"


class ReaderError(DeviceError):
    def __init__(self, fault: Fault, remedy: str) -> None:
        super().__init__(remedy)
        self.fault = fault


class Health:
    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self.error: ReaderError | None = None
        # This describes the reader that last answered, such as "RC522, version 92".
        self.found = ""

    @property
    def fault(self) -> Fault | None:
        return self.error.fault if self.error else None

    def failed(self, error: ReaderError) -> None:
        before, self.error = self.fault, error
        if error.fault is not before:
            self._listener(ReaderStatus(error.fault, str(error)))

    def works(self) -> None:
        if self.error:
            self.error = None
            self._listener(ReaderStatus(None))
