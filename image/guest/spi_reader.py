"""A /dev/spidev0.0 with a simulated reader behind it. Usage: spi_reader.py rc522|pn532.

QEMU has no SPI controller that Debian's kernel can drive, so CUSE stands in for spidev.
The table makes its usual system calls on a real device node. A UID that is written to the pipe lays
that sticker on the reader, and an empty line lifts it.
"""

import os
import select
import struct
import sys
from pathlib import Path
from typing import Any

from mystery_hardware.clock import RealClock
from mystery_hardware.simulated.chip import SimulatedChip
from mystery_hardware.simulated.pn532 import SimulatedPN532
from mystery_hardware.simulated.tags import SimulatedTag

PIPE = Path("/run/spi-reader")
# These are from linux/fuse.h and linux/spi/spidev.h.
REQUEST, REPLY = struct.Struct("IIQ24x"), struct.Struct("IiQ")
CUSE_INIT_OUT, IOCTL_IN, IOCTL_OUT = struct.Struct("8I40x"), struct.Struct("8x2IQ2I"), "i3I"
CUSE_INIT, OPEN, INTERRUPT, IOCTL, UNRESTRICTED, RETRY = 4096, 14, 36, 39, 1, 4
ONE_TRANSFER, TRANSFER = 0x40206B00, struct.Struct("QQI12x")
WRITES, READS = 1 << 30, 1 << 31


def retry(fetch: list[tuple[int, int]], store: list[tuple[int, int]]) -> bytes:
    """Asks the kernel to call again, with these stretches of the caller's memory."""
    places = b"".join(struct.pack("QQ", *stretch) for stretch in fetch + store)
    return struct.pack(IOCTL_OUT, 0, RETRY, len(fetch), len(store)) + places


def ioctl(chip: Any, request: bytes) -> bytes:
    _, command, address, fetched, room = IOCTL_IN.unpack_from(request)
    data, size = request[IOCTL_IN.size :], command >> 16 & 0x3FFF
    if not (fetched or room):
        stretch = [(address, size)]
        return retry(stretch * bool(command & WRITES), stretch * bool(command & READS))
    if command != ONE_TRANSFER:
        # The mode, the speed and the word's size are taken as they come.
        return struct.pack(IOCTL_OUT, 0, 0, 0, 0) + bytes(room)
    sent, received, length = TRANSFER.unpack_from(data)
    if not room:
        return retry([(address, size), (sent, length)], [(received, length)])
    return struct.pack(IOCTL_OUT, length, 0, 0, 0) + bytes(chip.xfer2(list(data[size:])))


def answer(chip: Any, device: int) -> None:
    request = os.read(device, 1 << 18)
    _, kind, unique = REQUEST.unpack_from(request)
    body = b""
    if kind == INTERRUPT:
        return
    if kind == CUSE_INIT:
        body = CUSE_INIT_OUT.pack(7, 31, 0, UNRESTRICTED, 4096, 4096, 0, 0) + b"DEVNAME=spidev0.0\0"
    elif kind == OPEN:
        body = bytes(16)
    elif kind == IOCTL:
        body = ioctl(chip, request[REQUEST.size :])
    os.write(device, REPLY.pack(REPLY.size + len(body), 0, unique) + body)


def serve(kind: str) -> None:
    chip: Any = SimulatedChip(RealClock()) if kind == "rc522" else SimulatedPN532()
    PIPE.unlink(missing_ok=True)
    os.mkfifo(PIPE)
    hand, device, lying = os.open(PIPE, os.O_RDWR), os.open("/dev/cuse", os.O_RDWR), None
    while True:
        if device in select.select([device, hand], [], [])[0]:
            answer(chip, device)
        elif not (uid := os.read(hand, 64).decode().strip()):
            chip.lift(lying)
        elif kind == "rc522":
            chip.place(lying := SimulatedTag(uid))
        else:
            lying = chip.place(uid)


if __name__ == "__main__":
    serve(sys.argv[1])
