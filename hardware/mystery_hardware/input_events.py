"""Lists Linux's input devices, and reads their events."""

import errno
import os
import struct
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

# This is struct input_event from linux/input.h: the time, then type, code and value.
EVENT = struct.Struct("llHHi")


@dataclass(frozen=True)
class InputDevice:
    node: Path
    facts: Path

    @property
    def name(self) -> str:
        with suppress(OSError):
            return (self.facts / "name").read_text(errors="replace").strip()
        return self.node.name

    def can(self, kind: str, code: int) -> bool:
        """Returns whether it has that key or, with the kind "abs", that axis."""
        with suppress(OSError, ValueError):
            # The file is a bitmap in hex words the size of a C long, the highest first.
            words = (self.facts / "capabilities" / kind).read_text().split()
            digits = 2 * struct.calcsize("l")
            return bool(int("".join(word.zfill(digits) for word in words), 16) >> code & 1)
        return False


def input_devices(root: Path) -> list[InputDevice]:
    """`root` is where /sys and /dev are found."""
    entries = sorted(root.glob("sys/class/input/event*"))
    return [InputDevice(root / "dev/input" / entry.name, entry / "device") for entry in entries]


class InputFile:
    def __init__(self, node: Path) -> None:
        self._node = node
        self.number = os.open(node, os.O_RDONLY | os.O_NONBLOCK)

    def events(self) -> list[tuple[int, int, int]]:
        """Returns each new event's type, code and value without waiting. Raises if unplugged."""
        try:
            data = os.read(self.number, 1024 * EVENT.size)
        except BlockingIOError:
            return []
        if not data and not self._node.exists():
            raise OSError(errno.ENODEV, os.strerror(errno.ENODEV))
        return [event[2:] for event in EVENT.iter_unpack(data)]

    def close(self) -> None:
        os.close(self.number)
