"""Reading the files that users bring, and writing files whole."""

import codecs
import os
from pathlib import Path

from mystery_engine.game import Malformed

# What spreadsheet programs write. Left to choose from all, the detector misreads short files.
_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 cp1251 mac-roman"


DRAFT = ".draft-"


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Malformed(f"cannot be read: {cause}", file=str(path)) from None
    if len(data) > limit:
        raise Malformed(f"is larger than the limit of {limit // 1024} KB", file=str(path))
    return data


def read_text(path: Path, limit: int) -> str:
    """UTF-8, or the UTF-16 that Notepad calls Unicode."""
    data = read_bytes(path, limit)
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Malformed("this is not UTF-8 text; save it as UTF-8", line, str(path)) from None


def decode(data: bytes) -> str:
    """Text in whichever encoding a spreadsheet program chose."""
    import chardet

    found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_ENCODINGS.split())
    try:
        return data.decode(found["encoding"] or "utf-8")
    except UnicodeError:
        raise Malformed("this is not text; save it as CSV in UTF-8, or as XLSX") from None


def write_output(path: Path, data: bytes) -> None:
    """To wherever the user said, be it a pipe. A full disk's own error does not name the file."""
    try:
        path.write_bytes(data)
    except OSError as error:
        error.filename = str(path)
        raise


def write_whole(path: Path, data: bytes, *, lasting: bool = True) -> None:
    """After a power cut or a full disk, the file is the old one or the new one."""
    from tempfile import mkstemp

    path.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = mkstemp(dir=path.parent, prefix=DRAFT)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
        # mkstemp's own mode would hide a file that root installed from the table's user.
        Path(draft).chmod(0o644)
        put(Path(draft), path, lasting=lasting)
    finally:
        Path(draft).unlink(missing_ok=True)


def put(draft: Path, path: Path, *, lasting: bool = True) -> None:
    """Replaces a file in one step. One that need not outlast a power cut spares the SD card."""
    if lasting:
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
    draft.replace(path)
    if lasting:
        sync(path.parent)


def sync(folder: Path) -> None:
    """A new name outlives a power cut only once its folder is on the disk."""
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
