"""A Linux input device that types, taken over so that nothing else hears its keys."""

import errno
import fcntl
import os
import re
import struct
from pathlib import Path

from mystery_hardware.readers.faults import Fault, ReaderError

BY_ID = Path("/dev/input/by-id")
# Taking over a real keyboard would lock its owner out, so only these names are taken unasked.
READER_NAMES = re.compile(r"rfid|nfc|reader|ffff_0035", re.IGNORECASE)

# struct input_event and its constants, from linux/input.h.
EVENT = struct.Struct("llHHi")
EV_SYN, EV_KEY, SYN_DROPPED, KEY_DOWN = 0, 1, 3, 1
EVIOCGRAB = 0x40044590

ENTER, UNKNOWN, LOST = "\n", "?", "!"
# By position, not by layout. AZERTY readers hold shift for digits, and have A and : elsewhere.
KEYS = {
    **dict(zip(range(2, 12), "1234567890", strict=True)),
    **dict(zip((82, 79, 80, 81, 75, 76, 77, 71, 72, 73), "0123456789", strict=True)),
    **dict(zip((30, 16, 48, 46, 32, 18, 33), "AABCDEF", strict=True)),
    **dict.fromkeys((39, 52, 12, 57), ":"),  # colon in both layouts, dash, space
    **dict.fromkeys((28, 96, 15), ENTER),  # both Enter keys, tab
    **dict.fromkeys((42, 54, 58, 69), ""),  # both shifts, caps lock, num lock
}


class Keyboard:
    def __init__(self, device: str) -> None:
        """Opens `device`, or if that is empty, the one keyboard that calls itself a reader."""
        self.path = Path(device) if device else _find_reader()
        try:
            self._fd = os.open(self.path, os.O_RDONLY | os.O_NONBLOCK)
        except OSError as error:
            raise self._explain(error) from error
        try:
            # Or its Enter would press OK, and its digits would land in a console's login prompt.
            fcntl.ioctl(self._fd, EVIOCGRAB, 1)
        except OSError as error:
            self.close()
            raise self._explain(error) from error

    def typed(self) -> str:
        """Whatever has been typed since the last call. Never waits."""
        try:
            data = os.read(self._fd, EVENT.size * 1024)
            if not data:
                raise OSError(errno.ENODEV, os.strerror(errno.ENODEV))
        except BlockingIOError:
            return ""
        except OSError as error:
            raise self._explain(error) from error
        return "".join(_character(*event[2:]) for event in EVENT.iter_unpack(data))

    def close(self) -> None:
        os.close(self._fd)

    def _explain(self, error: OSError) -> ReaderError:
        if isinstance(error, PermissionError):
            return ReaderError(
                Fault.NOT_ALLOWED,
                f"This user may not open {self.path}. Add it to the input group, and log in again.",
            )
        if error.errno == errno.EBUSY:
            return ReaderError(
                Fault.USB_BUSY, f"Another program has {self.path}. Stop the table's service first."
            )
        cause = "not an input device" if error.errno == errno.ENOTTY else error.strerror
        return ReaderError(
            Fault.USB_MISSING,
            f"{self.path} cannot be read ({cause}). Plug the reader in, or check usb_device.",
        )


def _character(kind: int, code: int, value: int) -> str:
    if kind == EV_KEY and value == KEY_DOWN:
        return KEYS.get(code, UNKNOWN)
    return LOST if (kind, code) == (EV_SYN, SYN_DROPPED) else ""


def _find_reader() -> Path:
    keyboards = sorted(BY_ID.glob("*-event-kbd"))
    readers = [path for path in keyboards if READER_NAMES.search(path.name)]
    if len(readers) == 1:
        return readers[0]
    if readers:
        names = ", ".join(map(str, readers))
        raise ReaderError(Fault.USB_SEVERAL, f"Set usb_device to one of these readers: {names}")
    remedy = "No USB reader is plugged in."
    if keyboards:
        remedy += f" If it is one of these, set usb_device to it: {', '.join(map(str, keyboards))}"
    raise ReaderError(Fault.USB_MISSING, remedy)
