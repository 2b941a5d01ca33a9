"""The chip's registers, over SPI."""

from collections.abc import Sequence
from typing import Protocol

from mystery_hardware.events import DeviceError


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
        # One address per byte wanted; the answers lag by one byte.
        return bytes(self._spi.xfer2([0x80 | register << 1 for register in registers] + [0])[1:])

    def write(self, register: int, *values: int) -> None:
        self._spi.xfer2([register << 1, *values])

    def close(self) -> None:
        self._spi.close()


def open_spidev(bus: int, device: int, hz: int) -> Spi:
    try:
        import spidev
    except ImportError:
        raise DeviceError(
            "The spidev module is missing. Install python3-spidev with apt."
        ) from None
    spi = spidev.SpiDev()
    try:
        spi.open(bus, device)
    except OSError as error:
        raise DeviceError(
            f"/dev/spidev{bus}.{device} cannot be opened ({error.strerror}). Turn SPI on with"
            " raspi-config, and add this user to the spi group."
        ) from error
    spi.max_speed_hz, spi.mode = hz, 0
    opened: Spi = spi
    return opened
