"""The touch layer of an SPI panel, read from the kernel: SDL reads it only where SDL draws."""

import fcntl
import logging
import os
import struct
from contextlib import suppress
from pathlib import Path

from mystery_hardware.display_settings import Spot

log = logging.getLogger(__name__)

# struct input_event, struct input_absinfo and EVIOCGABS, from linux/input.h.
EVENT, AXIS, GET_AXIS = struct.Struct("llHHi"), struct.Struct("6i"), 0x80184540
SYNC, TOUCH, X, Y = (0, 0), (1, 0x14A), (3, 0), (3, 1)


class TouchPanel:
    """Reports nothing where the panel has no touch layer."""

    def __init__(self, root: Path) -> None:
        self._file: int | None = None
        self._place = {X: 0.0, Y: 0.0}
        self._landed = False
        if node := find_touch_panel(root):
            try:
                self._file = os.open(node, os.O_RDONLY | os.O_NONBLOCK)
                self._ranges = {axis: _range(self._file, axis[1]) for axis in (X, Y)}
            except OSError as error:
                log.warning("No touch: %s: %s. Is this user in group input?", node, error.strerror)
                self.close()

    def touches(self) -> list[Spot]:
        spots = []
        for _, _, kind, code, value in EVENT.iter_unpack(self._read()):
            what = (kind, code)
            if what in self._place:
                low, high = self._ranges[what]
                self._place[what] = (value - low) / max(high - low, 1)
            elif what == TOUCH and value:
                self._landed = True
            # The place may follow the touch; both are known by the end of the report.
            elif what == SYNC and self._landed:
                self._landed = False
                spots.append((self._place[X], self._place[Y]))
        return spots

    def close(self) -> None:
        if self._file is not None:
            os.close(self._file)
            self._file = None

    def _read(self) -> bytes:
        if self._file is not None:
            with suppress(OSError):  # Nothing new, or the panel has gone.
                return os.read(self._file, 1024 * EVENT.size)
        return b""


def find_touch_panel(root: Path) -> Path | None:
    for device in sorted(root.glob("sys/class/input/event*")):
        with suppress(OSError, ValueError):
            if all(
                _can(device, kind, code) for kind, code in [("key", TOUCH), ("abs", X), ("abs", Y)]
            ):
                return root / "dev/input" / device.name
    return None


def _can(device: Path, kind: str, event: tuple[int, int]) -> bool:
    # A bitmap in hex words of the size of a C long, the highest first.
    words = (device / "device/capabilities" / kind).read_text().split()
    digits = 2 * struct.calcsize("l")
    return bool(int("".join(word.zfill(digits) for word in words), 16) >> event[1] & 1)


def _range(file: int, axis: int) -> tuple[int, int]:
    _, low, high, *_ = AXIS.unpack(fcntl.ioctl(file, GET_AXIS + axis, bytes(AXIS.size)))
    return low, high
