"""The words for each fault of a reader, which the table and the pages show to staff."""

from mystery_engine.phrase import Text, say
from mystery_hardware.readers.faults import Fault

FAULTS: dict[str, Text] = {
    Fault.NO_PACKAGE: say("The reader's software is missing"),
    Fault.SPI_OFF: say("SPI is off: turn it on in raspi-config"),
    Fault.NOT_ALLOWED: say("No permission to use the reader"),
    Fault.NO_POWER: say("Check the reader's 3.3V, RST and MISO wires"),
    Fault.NO_DATA: say("Check the reader's SDA and MISO wires"),
    Fault.UNSTEADY: say("The reader has a loose wire or poor power"),
    Fault.USB_MISSING: say("Plug in the USB reader"),
    Fault.USB_BUSY: say("Another program is using the reader"),
    Fault.USB_SEVERAL: say("Several USB readers: unplug one, or set up the reader"),
    Fault.USB_SPELLING: say("Unreadable number: set up the reader in the staff menu"),
    Fault.PCSC_STOPPED: say("The reader's service, pcscd, is not running"),
    Fault.PCSC_CLAIMED: say("Linux's own NFC driver has taken the reader"),
    Fault.PN532_SILENT: say("Check the PN532's wires and mode switches"),
    Fault.NO_CAMERA: say("No camera: plug one in"),
    Fault.CAMERA_BUSY: say("The camera is in use, or not allowed"),
    Fault.NO_READER: say("No reader: plug one in, or check its wires"),
}
