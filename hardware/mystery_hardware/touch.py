"""The touch layer of an SPI panel, read from the kernel: SDL reads it only where SDL draws."""

import logging
import struct
from pathlib import Path

from mystery_hardware.clock import Clock, Interval, RealClock
from mystery_hardware.display_settings import Spot
from mystery_hardware.input_events import InputFile, input_devices
from mystery_hardware.linux import ioctl

log = logging.getLogger(__name__)

# These are struct input_absinfo and EVIOCGABS, from linux/input.h.
AXIS, GET_AXIS = struct.Struct("6i"), 0x80184540
SYNC, TOUCH, X, Y = (0, 0), (1, 0x14A), (3, 0), (3, 1)
LOOK_EVERY = 1.0


class TouchPanel:
    """Reports nothing while there is no touch layer, and keeps looking for one."""

    def __init__(self, root: Path, clock: Clock | None = None) -> None:
        self._root, self._look = root, Interval(clock or RealClock(), LOOK_EVERY)
        self._file: InputFile | None = None
        self._place = {X: 0.0, Y: 0.0}
        self._landed = self._warned = False
        self._open()

    def touches(self) -> list[Spot]:
        spots = []
        for kind, code, value in self._read():
            what = (kind, code)
            if what in self._place:
                low, high = self._ranges[what]
                self._place[what] = (value - low) / max(high - low, 1)
            elif what == TOUCH and value:
                self._landed = True
            # The coordinates may come after the touch, but both are known by the end of the report.
            elif what == SYNC and self._landed:
                self._landed = False
                spots.append((self._place[X], self._place[Y]))
        return spots

    def close(self) -> None:
        if self._file:
            self._file.close()
            self._file = None

    def _open(self) -> None:
        if self._file or not self._look.due() or not (node := find_touch_panel(self._root)):
            return
        try:
            self._file = InputFile(node)
            self._ranges = {axis: _range(self._file.number, axis[1]) for axis in (X, Y)}
        except OSError as error:
            if not self._warned:
                log.warning("No touch: %s: %s. Is this user in group input?", node, error.strerror)
            self._warned = True
            self.close()

    def _read(self) -> list[tuple[int, int, int]]:
        self._open()
        try:
            return self._file.events() if self._file else []
        except OSError:
            self.close()
            return []


def find_touch_panel(root: Path) -> Path | None:
    for device in input_devices(root):
        if device.can("key", TOUCH[1]) and device.can("abs", X[1]) and device.can("abs", Y[1]):
            return device.node
    return None


def _range(file: int, axis: int) -> tuple[int, int]:
    _, low, high, *_ = AXIS.unpack(ioctl(file, GET_AXIS + axis, bytes(AXIS.size)))
    return low, high
