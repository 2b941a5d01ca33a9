"""A spreadsheet and its pictures, kept between being checked and being installed."""

import re
import secrets
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from werkzeug.datastructures import FileStorage
from werkzeug.security import safe_join

from mystery_engine.game import Malformed
from mystery_table.files import read_bytes
from mystery_table.spreadsheets import MAX_BYTES, read_rows
from mystery_table.web import limits

_SHEET = ".sheet"


def keep(data: Path, sheet: FileStorage, images: Sequence[FileStorage]) -> str:
    """Replaces the upload before it, and gives the key to this one."""
    if len(images) > limits.DECK_FILES:
        raise Malformed(f"one upload holds at most {limits.DECK_FILES} pictures")
    clear(data)
    key = secrets.token_hex(8)
    folder = _uploads(data) / key
    try:
        folder.mkdir(parents=True)
        for image in filter(None, images):
            name = _last_part(image.filename or "")
            if not name.strip(".") or not name.isprintable() or len(name.encode()) > 255:
                raise Malformed(f"a picture cannot be called {name[:60]!r}")
            image.save(folder / name)
        sheet.save(folder / _SHEET)
    except OSError as error:
        clear(data)
        raise Malformed(f"the upload cannot be kept: {error.strerror}") from None
    _sort_into_folders(folder)
    return key


def sheet_of(data: Path, key: str) -> Path:
    path = _uploads(data) / key / _SHEET
    if not re.fullmatch("[0-9a-f]{16}", key) or not path.exists():
        raise Malformed("that upload was installed or replaced; check the spreadsheet again")
    return path


def clear(data: Path) -> None:
    shutil.rmtree(_uploads(data), ignore_errors=True)


def _uploads(data: Path) -> Path:
    # Backups leave `.cache` out.
    return data / ".cache" / "uploads"


def _last_part(name: str) -> str:
    return re.split(r"[/\\]", name)[-1]


def _sort_into_folders(folder: Path) -> None:
    """A browser sends bare names, but a spreadsheet may say `photos/velma.jpg`."""
    files = {file.name.casefold(): file for file in folder.iterdir()}
    for cell in _art_cells(folder / _SHEET):
        source = files.get(_last_part(cell).casefold())
        if source and (place := safe_join(str(folder), cell.replace("\\", "/"))):
            # What cannot be placed is reported by the check, with its row.
            with suppress(OSError, ValueError):
                Path(place).parent.mkdir(parents=True, exist_ok=True)
                Path(place).hardlink_to(source)


def _art_cells(sheet: Path) -> list[str]:
    aliases = {"image": "art", "picture": "art"}
    try:
        rows = read_rows(read_bytes(sheet, MAX_BYTES), ("art",), aliases=aliases)
    except Malformed:
        return []
    return [row["art"] for row in rows]
