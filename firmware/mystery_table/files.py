"""Reading the files that users bring."""

import codecs
from pathlib import Path

from mystery_engine.game import Malformed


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
