"""Links to a PN532 by SPI or serial. Its I2C stretches the clock, which a Pi handles badly."""

import errno
from pathlib import Path
from typing import Protocol

from mystery_hardware.readers.bus import open_spidev
from mystery_hardware.readers.faults import Fault, ReaderError
from mystery_hardware.wiring import Wiring

DEV = Path("/dev")
# The chip's limit is 5 MHz, but many boards put slow level shifters before it.
FASTEST_SPI = 1_000_000
SPI_WRITE, SPI_STATUS, SPI_READ = 1, 2, 3
BAUD = 115_200
# The chip sends each byte's lowest bit first, which a Pi's SPI cannot.
REVERSED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class Link(Protocol):
    name: str

    def wake(self) -> None: ...

    def write(self, frame: bytes) -> None: ...

    def ready(self) -> bool: ...

    def read(self, most: int) -> bytes:
        """Reads one frame, perhaps with padding after it."""

    def close(self) -> None: ...


class SpiLink:
    def __init__(self, wiring: Wiring) -> None:
        self._hz = min(wiring.spi_hz, FASTEST_SPI)
        self._spi = open_spidev(wiring.spi_bus, wiring.spi_device, self._hz)
        self.name = f"/dev/spidev{wiring.spi_bus}.{wiring.spi_device}"

    def wake(self) -> None:
        # It wakes once it has been selected for 2 ms. The kernel selects it only while sending.
        self._transfer(bytes(self._hz * 3 // 8000))

    def write(self, frame: bytes) -> None:
        self._transfer(bytes([SPI_WRITE]) + frame)

    def ready(self) -> bool:
        return self._transfer(bytes([SPI_STATUS, 0]))[1] == 1

    def read(self, most: int) -> bytes:
        return self._transfer(bytes([SPI_READ]) + bytes(most))[1:]

    def close(self) -> None:
        self._spi.close()

    def _transfer(self, data: bytes) -> bytes:
        return bytes(self._spi.xfer2(list(data.translate(REVERSED)))).translate(REVERSED)


class SerialLink:
    def __init__(self, port: str) -> None:
        from serial import Serial

        self.name = port
        try:
            self._port = Serial(port, BAUD, timeout=0.05, write_timeout=0.1, exclusive=True)
        except OSError as error:
            raise _explain(port, error) from error

    def wake(self) -> None:
        self._port.write(b"\x55\x55" + bytes(14))

    def write(self, frame: bytes) -> None:
        self._port.read(self._port.in_waiting)
        self._port.write(frame)

    def ready(self) -> bool:
        return self._port.in_waiting > 0

    def read(self, most: int) -> bytes:
        # This reads by the frame's own length. Asking for `most` would always wait out the timeout.
        head = self._port.read(5)
        length = head[3] if len(head) == 5 else 0
        return head + self._port.read(length + 2 if length else 1)

    def close(self) -> None:
        self._port.close()


def likely_ports() -> list[str]:
    """Returns SPI, the header's serial port, and any USB serial leads."""
    return ["spi", *map(str, (*DEV.glob("serial0"), *sorted(DEV.glob("ttyUSB*"))))]


def open_link(port: str, wiring: Wiring) -> Link:
    return SpiLink(wiring) if port == "spi" else SerialLink(port)


def _explain(port: str, error: OSError) -> ReaderError:
    if error.errno == errno.EACCES:
        return ReaderError(
            Fault.NOT_ALLOWED,
            f"This user may not open {port}. Add it to the dialout group and log in again. In"
            " raspi-config, the serial port must be on and its login shell off.",
        )
    if error.errno in (errno.EBUSY, errno.EAGAIN):
        return ReaderError(
            Fault.USB_BUSY, f"Another program has {port}. Stop the table's service first."
        )
    return ReaderError(
        Fault.PN532_SILENT,
        f"There is no serial port {port}. Plug in its lead, or turn the port on in raspi-config.",
    )
