"""The USB sticks that are plugged in. The system mounts each in a folder that the units name."""

import errno
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from mystery_engine.phrase import Phrase, say
from mystery_table.files import write_whole

MOUNTS = "MYSTERY_TABLE_STICKS"
NO_STICK = say("Plug a USB stick into the table.")


class StickFault(Exception):
    """The message tells staff what to do."""

    def __init__(self, why: Phrase) -> None:
        super().__init__(why)
        self.why = why

    @classmethod
    def of(cls, error: OSError) -> "StickFault":
        if error.errno in (errno.ENOSPC, errno.EFBIG):
            return cls(say("The USB stick is full."))
        if error.errno == errno.EROFS:
            return cls(say("The USB stick can only be read. Use one in FAT or exFAT format."))
        return cls(say("The USB stick cannot be written. Plug it in again, or try another."))


def takes_sticks() -> bool:
    """Only an installed table mounts them."""
    return bool(os.environ.get(MOUNTS))


def sticks() -> list[Path]:
    """Returns the top folder of each stick. It reads no stick, so the table's loop may call it."""
    if mounts := os.environ.get(MOUNTS):
        with suppress(OSError):
            # A folder with nothing mounted on it is root's alone.
            return sorted(path for path in Path(mounts).iterdir() if os.access(path, os.R_OK))
    return []


def write_to_stick(folder: str, files: Mapping[str, bytes]) -> None:
    """Writes files into a folder of a stick, or raises `StickFault`. Of two, it takes the later.
    The stick may be pulled out as soon as this returns. It is slow, so call it on a thread."""
    if not (found := sticks()):
        raise StickFault(NO_STICK)
    try:
        for name, content in files.items():
            write_whole(found[-1] / folder / name, content)
    except OSError as error:
        raise StickFault.of(error) from error
