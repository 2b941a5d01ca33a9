"""Reads the files that users bring, and writes files whole."""

import errno
import os
import stat
from contextlib import suppress
from pathlib import Path

from mystery_engine.game import Malformed

# Editors and spreadsheet programs write these. Given every encoding, the detector misreads.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# Only decks allow these. A record or a tag map has too few words to tell them from Windows'
# Western encoding: its Ó passes for a Mac's quotation mark, and its é for a Cyrillic letter.
PROSE_ENCODINGS = (*ENCODINGS, "cp1251", "mac-roman")

# The table gives this prefix to files that it has not finished writing.
DRAFT = ".mystery-draft-"


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Malformed(f"cannot be read: {cause}", file=str(path)) from None
    if len(data) > limit:
        raise too_large(limit, str(path))
    return data


def too_large(limit: int, file: str | None = None) -> Malformed:
    size = f"{limit // 1024} KB" if limit % 2**20 else f"{limit // 2**20} MB"
    return Malformed(f"is larger than the limit of {size}", file=file)


def decode(data: bytes, encodings: tuple[str, ...] = ENCODINGS) -> str:
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) or 1, include_encodings=encodings, prefer_superset=True
    )
    try:
        return data.decode(found["encoding"] or "utf-8")
    except UnicodeError:
        raise Malformed("this is not text; save it as UTF-8") from None


def guess_in(data: bytes, text: str) -> str | None:
    """Warns of a guessed encoding, and shows the letters so that the user can check them."""
    if len(text) == len(data) and not text.isascii():
        letters = " ".join([one for one in dict.fromkeys(text) if not one.isascii()][:12])
        return f"this is not UTF-8, so {letters} is a guess; if that is wrong, save it as UTF-8"
    return None


def write_output(path: Path, data: bytes) -> None:
    """Writes to a path that the user gave. An existing file is replaced whole, or left alone."""
    try:
        # /dev/stdout may lead to a file, which the caller holds open and may be appending to.
        if (path.exists() and not path.is_file()) or path.is_relative_to("/dev"):
            path.write_bytes(data)
        elif not path.exists():
            _replace(path.resolve(), data, None)
        elif os.access(path, os.W_OK):
            _replace(path.resolve(), data, stat.S_IMODE(path.stat().st_mode))
        else:
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    except OSError as error:
        # A full disk's error names no file, and any other error would name the draft.
        error.filename = str(path)
        raise


def write_whole(path: Path, data: bytes, *, lasting: bool = True, private: bool = False) -> None:
    """After a power cut or a full disk, the file is the old one or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # Root's umask might hide a file that root installed from the table's user.
    _replace(path, data, 0o600 if private else 0o644, lasting=lasting)


def _replace(path: Path, data: bytes, mode: int | None, *, lasting: bool = True) -> None:
    draft = path.with_name(DRAFT + os.urandom(6).hex())
    try:
        draft.write_bytes(data)
        if mode is not None:
            # A USB stick has no modes.
            with suppress(PermissionError):
                draft.chmod(mode)
        put(draft, path, lasting=lasting)
    finally:
        with suppress(OSError):
            draft.unlink()


def put(draft: Path, path: Path, *, lasting: bool = True) -> None:
    """Replaces a file in one step. Unless it is `lasting`, no sync wears the SD card."""
    if lasting:
        _flush(draft)
    draft.replace(path)
    if lasting:
        # On FAT, as on a USB stick, the new name is that of an empty file until this is done.
        _flush(path)
        sync(path.parent)


def _flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def sync(folder: Path) -> None:
    """Flushes a folder to the disk, so that a new name in it survives a power cut."""
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
