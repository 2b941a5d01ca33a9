"""Reads and writes the chip's registers over SPI, through spidev or the mfrc522 package."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Protocol

from mystery_hardware.readers.faults import Fault, ReaderError

BCM_NUMBERING = 11


class Spi(Protocol):
    """The part of `spidev.SpiDev` that the bus needs."""

    def xfer2(self, data: list[int]) -> Sequence[int]: ...

    def close(self) -> None: ...


class RegisterBus(Protocol):
    def read(self, *registers: int) -> bytes: ...

    def write(self, register: int, *values: int) -> None: ...

    def close(self) -> None: ...


class SpiBus:
    def __init__(self, spi: Spi) -> None:
        self._spi = spi

    def read(self, *registers: int) -> bytes:
        # An address is sent for each byte that is wanted. The answers lag by one byte.
        return bytes(self._spi.xfer2([0x80 | register << 1 for register in registers] + [0])[1:])

    def write(self, register: int, *values: int) -> None:
        self._spi.xfer2([register << 1, *values])

    def close(self) -> None:
        self._spi.close()


class Mfrc522Bus:
    """Borrows only the package's register access: its own reading cuts 7-byte UIDs short."""

    def __init__(self, bus: int, device: int, hz: int, reset_pin: int) -> None:
        try:
            from mfrc522 import MFRC522

            with _explained(bus, device):
                # By default the package numbers pins by the header, or picks the wrong reset pin.
                self._chip = MFRC522(bus, device, hz, pin_mode=BCM_NUMBERING, pin_rst=reset_pin)
        except ReaderError:
            raise
        except Exception as error:  # RPi.GPIO and its stand-ins each fail in a way of their own.
            raise ReaderError(
                Fault.NO_PACKAGE,
                f"The mfrc522 package cannot be used ({error}). Install it with"
                " `pip install --no-deps mfrc522`, and python3-rpi-lgpio and python3-spidev"
                ' with apt; or set the reader\'s bus to "spidev".',
            ) from error
        finally:
            # The package adds a handler at every attempt, and a broken reader is tried all day.
            logging.getLogger("mfrc522Logger").handlers.clear()

    def read(self, *registers: int) -> bytes:
        return bytes(self._chip.Read_MFRC522(register) for register in registers)

    def write(self, register: int, *values: int) -> None:
        for value in values:
            self._chip.Write_MFRC522(register, value)

    def close(self) -> None:
        # Close_MFRC522 would release the buttons' pins as well.
        self._chip.spi.close()


class ReopeningBus:
    """Opens when it is first used, and again after the system has failed a transfer."""

    def __init__(self, open_bus: Callable[[], RegisterBus]) -> None:
        self._open_bus = open_bus
        self._bus: RegisterBus | None = None

    def read(self, *registers: int) -> bytes:
        try:
            return self._opened().read(*registers)
        except OSError as error:
            raise self._lost(error) from error

    def write(self, register: int, *values: int) -> None:
        try:
            self._opened().write(register, *values)
        except OSError as error:
            raise self._lost(error) from error

    def close(self) -> None:
        bus, self._bus = self._bus, None
        if bus:
            with suppress(OSError):
                bus.close()

    def _opened(self) -> RegisterBus:
        self._bus = self._bus or self._open_bus()
        return self._bus

    def _lost(self, error: OSError) -> ReaderError:
        self.close()
        return ReaderError(
            Fault.SPI_OFF,
            f"An SPI transfer failed ({error}). Check that SPI is on in raspi-config.",
        )


def open_spidev(bus: int, device: int, hz: int) -> Spi:
    try:
        import spidev
    except ImportError:
        raise ReaderError(
            Fault.NO_PACKAGE, "The spidev module is missing. Install python3-spidev with apt."
        ) from None
    spi = spidev.SpiDev()
    with _explained(bus, device):
        spi.open(bus, device)
        spi.max_speed_hz, spi.mode = hz, 0
    opened: Spi = spi
    return opened


@contextmanager
def _explained(bus: int, device: int) -> Iterator[None]:
    node = f"/dev/spidev{bus}.{device}"
    try:
        yield
    except PermissionError as error:
        raise ReaderError(
            Fault.NOT_ALLOWED,
            f"This user may not open {node}. Add it to the spi group, and log in again.",
        ) from error
    except OSError as error:
        raise ReaderError(
            Fault.SPI_OFF,
            f"{node} cannot be opened ({error.strerror or error}). Turn SPI on with raspi-config"
            " and restart. If an SPI screen has taken that device, move the reader to another.",
        ) from error
