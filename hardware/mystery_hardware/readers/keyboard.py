"""A Linux input device that types, taken over so that nothing else hears its keys."""

import errno
import re
from pathlib import Path

from mystery_hardware.input_events import InputFile, input_devices
from mystery_hardware.linux import ioctl
from mystery_hardware.readers.faults import Fault, ReaderError

ROOT, BY_ID = Path("/"), Path("/dev/input/by-id")
# Taking over a real keyboard would lock its owner out, so only these names are taken unasked.
READER_NAMES = re.compile(r"rfid|nfc|reader|ffff[_:]0035", re.IGNORECASE)

# These come from linux/input.h.
EV_SYN, EV_KEY, SYN_DROPPED, KEY_DOWN, KEY_1 = 0, 1, 3, 1, 2
EVIOCGRAB = 0x40044590

ENTER, UNKNOWN, LOST = "\n", "?", "!"
# Keys are read by position. AZERTY readers hold shift for digits, and have A and : elsewhere.
KEYS = {
    **dict(zip(range(2, 12), "1234567890", strict=True)),
    **dict(zip((82, 79, 80, 81, 75, 76, 77, 71, 72, 73), "0123456789", strict=True)),
    **dict(zip((30, 16, 48, 46, 32, 18, 33), "AABCDEF", strict=True)),
    45: "X",  # in a prefix of 0x
    **dict.fromkeys((39, 52, 12, 57), ":"),  # colon in both layouts, dash, space
    **dict.fromkeys((28, 96, 15), ENTER),  # both Enter keys, tab
    **dict.fromkeys((42, 54, 58, 69), ""),  # both shifts, caps lock, num lock
}


class Keyboard:
    def __init__(self, device: str, *, take_over: bool = True) -> None:
        """Opens the keyboard of that name or path, or with neither, the one that is a reader."""
        self.path = (keyboards().get(device) or Path(device)) if device else _find_reader()
        try:
            self._file = InputFile(self.path)
        except OSError as error:
            raise self._explain(error) from error
        try:
            # Otherwise its Enter would press OK, and its digits would reach a login prompt.
            if take_over:
                ioctl(self._file.number, EVIOCGRAB, 1)
        except OSError as error:
            self.close()
            raise self._explain(error) from error

    def __str__(self) -> str:
        return str(self.path)

    def typed(self) -> str:
        """Returns whatever has been typed since the last call, without waiting."""
        try:
            return "".join(_character(*event) for event in self._file.events())
        except OSError as error:
            raise self._explain(error) from error

    def close(self) -> None:
        self._file.close()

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


def keyboards() -> dict[str, Path]:
    """Returns each device that can type a number, by a name that survives replugging."""
    linked = {str(link): link for link in sorted(BY_ID.glob("*-event-kbd"))}
    nodes = {link.resolve() for link in linked.values()}
    # Only USB devices are given such a link.
    others = (each for each in input_devices(ROOT) if each.node not in nodes)
    return linked | {each.name: each.node for each in others if each.can("key", KEY_1)}


def _find_reader() -> Path:
    found = keyboards()
    readers = [name for name in found if READER_NAMES.search(name.removeprefix(str(BY_ID)))]
    if len(readers) == 1:
        return found[readers[0]]
    if readers:
        names = ", ".join(readers)
        raise ReaderError(Fault.USB_SEVERAL, f"Set usb_device to one of these readers: {names}")
    remedy = "No keyboard-style USB reader is plugged in."
    if found:
        remedy += f" If it is one of these, set usb_device to it: {', '.join(found)}."
    remedy += ' An ACR122U types nothing: its kind is "pcsc", which "auto" also finds.'
    raise ReaderError(Fault.USB_MISSING, remedy)
