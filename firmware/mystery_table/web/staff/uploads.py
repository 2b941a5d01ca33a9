"""A spreadsheet and its pictures, kept between being checked and being installed."""

import filecmp
import re
import secrets
import shutil
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from werkzeug.datastructures import FileStorage
from werkzeug.security import safe_join

from mystery_engine.game import Malformed
from mystery_table.decks.images import spelling
from mystery_table.decks.installed import image_path
from mystery_table.decks.piece_set import Sheet
from mystery_table.web import limits

_SHEET, _SENT = ".sheet", ".sent"
_WHOLE_FOLDER = "upload the whole folder that holds them, or give each a name of its own"
# This is a file's path, folder by folder.
_Parts: TypeAlias = tuple[str, ...]


def keep(data: Path, kind: Sheet, sheet: FileStorage, images: Sequence[FileStorage]) -> str:
    """Stores an upload in place of the last one, and returns its key."""
    images = [image for image in images if image]
    if len(images) > limits.DECK_FILES:
        raise Malformed(f"one upload holds at most {limits.DECK_FILES} pictures")
    clear(data)
    key = secrets.token_hex(8)
    folder = _uploads(data) / key
    try:
        (folder / _SENT).mkdir(parents=True)
        sheet.save(folder / _SHEET)
        sent = {}
        for number, image in enumerate(images):
            if parts := _parts(image.filename or ""):
                image.save(file := folder / _SENT / str(number))
                sent[file] = parts
        # The check will say what is wrong with a file that is no such table.
        cells: Iterable[str] = ()
        with suppress(Malformed):
            cells = list(kind.art_cells(folder / _SHEET))
        _place(folder, cells, sent)
        _place_installed(data, folder, cells)
    except OSError as error:
        clear(data)
        raise Malformed(f"the upload cannot be kept: {error.strerror}") from None
    return key


def sheet_of(data: Path, key: str) -> Path:
    if not is_kept(data, key):
        raise Malformed("that upload was installed or replaced; check the spreadsheet again")
    return _uploads(data) / key / _SHEET


def is_kept(data: Path, key: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{16}", key)) and (_uploads(data) / key / _SHEET).exists()


def clear(data: Path) -> None:
    shutil.rmtree(_uploads(data), ignore_errors=True)


def _uploads(data: Path) -> Path:
    # Backups leave `.cache` out.
    return data / ".cache" / "uploads"


def _parts(name: str) -> _Parts:
    return tuple(part for part in re.split(r"[/\\]", spelling(name)) if part.strip("."))


def _place(folder: Path, cells: Iterable[str], sent: Mapping[Path, _Parts]) -> None:
    """Puts each picture where the spreadsheet looks for it. The check reports any that is not."""
    by_name = defaultdict[str, dict[Path, _Parts]](dict)
    for file, parts in sent.items():
        by_name[parts[-1]][file] = parts
    taken = dict[Path, str]()
    for cell in dict.fromkeys(cells):
        if not (parts := _parts(cell)) or not (files := _likeliest(parts, by_name[parts[-1]])):
            continue
        if _parts(other := taken.setdefault(files[0], cell)) != parts:
            raise Malformed(f"'{other}' and '{cell}' cannot be told apart; {_WHOLE_FOLDER}")
        if not all(filecmp.cmp(files[0], rival, shallow=False) for rival in files[1:]):
            raise Malformed(f"several pictures could be '{cell}'; {_WHOLE_FOLDER}")
        if place := safe_join(str(folder), cell.replace("\\", "/")):
            with suppress(OSError, ValueError):
                Path(place).parent.mkdir(parents=True, exist_ok=True)
                Path(place).hardlink_to(files[0])


def _place_installed(data: Path, folder: Path, cells: Iterable[str]) -> None:
    """Copies in the installed pictures that the spreadsheet names but did not bring."""
    for cell in cells:
        if (kept := image_path(data, cell)) and not (folder / cell).exists():
            shutil.copyfile(kept, folder / cell)


def _likeliest(wanted: _Parts, sent: Mapping[Path, _Parts]) -> list[Path]:
    """Matches paths from the end, since a browser sends bare names or paths from any folder. A
    whole path outranks a bare name, and `1.png` does not match `old/1.png`."""
    ranks = {
        file: (len(parts) < len(wanted), abs(len(parts) - len(wanted)))
        for file, parts in sent.items()
        if parts[-len(wanted) :] == wanted[-len(parts) :]
    }
    best = min(ranks.values(), default=None)
    return [file for file, rank in ranks.items() if rank == best]
