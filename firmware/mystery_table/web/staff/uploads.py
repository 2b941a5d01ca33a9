"""A spreadsheet and its pictures, kept between being checked and being installed."""

import filecmp
import re
import secrets
import shutil
import time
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
from mystery_table.store.preferences import Preference
from mystery_table.web import limits
from mystery_table.web.visit import store

# This maps the name that a picture was uploaded with to the name that it is stored under.
PICTURE_NAMES = Preference[dict[str, str]]("deck.picture-names", {})
_MOST_NAMES = 4 * limits.DECK_FILES
# This many uploads may wait to be installed, each for this many seconds.
_MOST, _KEPT_FOR = 6, 24 * 3600
_SHEET, _NAME, _SENT = ".sheet", ".name", ".sent"
_WHOLE_FOLDER = "upload the whole folder that holds them, or give each a name of its own"
# This is a file's path, folder by folder.
_Parts: TypeAlias = tuple[str, ...]


def keep(
    data: Path, kind: Sheet | None, sheet: FileStorage, images: Sequence[FileStorage] = ()
) -> str:
    """Stores an upload beside any colleague's, and returns its key. With no `kind`, the
    spreadsheet names no pictures."""
    images = [image for image in images if image]
    if len(images) > limits.DECK_FILES:
        raise Malformed(f"one upload holds at most {limits.DECK_FILES} pictures")
    _drop_old(data)
    key = secrets.token_hex(8)
    folder = _uploads(data) / key
    try:
        (folder / _SENT).mkdir(parents=True)
        sheet.save(folder / _SHEET)
        (folder / _NAME).write_text(sheet.filename or "", "utf-8", "replace")
        if kind is None:
            return key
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
        _place_installed(data, kind, folder, cells)
    except OSError as error:
        drop(data, key)
        raise Malformed(f"the upload cannot be kept: {error.strerror}") from None
    except Malformed:
        drop(data, key)
        raise
    return key


def sheet_of(data: Path, key: str) -> Path | None:
    """Returns None if that upload has been installed, or has lain too long."""
    path = _uploads(data) / key / _SHEET
    return path if re.fullmatch("[0-9a-f]{16}", key) and path.exists() else None


def name_of(sheet: Path) -> str:
    return sheet.with_name(_NAME).read_text("utf-8")


def remember_pictures(kind: Sheet, sheet: Path, stored: Mapping[Path, Path]) -> None:
    """Notes what the owner calls each picture that has been installed, given its stored file."""
    sent = (file for file in stored if file.is_relative_to(sheet.parent))
    new = {
        _key(kind, file.relative_to(sheet.parent).as_posix()): stored[file].name for file in sent
    }
    old = (one for one in store().preferences.get(PICTURE_NAMES).items() if one[0] not in new)
    store().preferences.set(PICTURE_NAMES, dict([*old, *new.items()][-_MOST_NAMES:]))


def drop(data: Path, key: str) -> None:
    shutil.rmtree(_uploads(data) / key, ignore_errors=True)


def _drop_old(data: Path) -> None:
    made = sorted(
        ((one.stat().st_mtime, one.name) for one in _uploads(data).glob("*")), reverse=True
    )
    for newer, (when, key) in enumerate(made, 1):
        if newer >= _MOST or abs(time.time() - when) > _KEPT_FOR:
            drop(data, key)


def _key(kind: Sheet, cell: str) -> str:
    return "/".join((kind.what, *_parts(cell)))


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
        if place := _place_of(folder, cell):
            with suppress(OSError, ValueError):
                place.hardlink_to(files[0])


def _place_installed(data: Path, kind: Sheet, folder: Path, cells: Iterable[str]) -> None:
    """Copies in the installed pictures that the spreadsheet names but did not bring. It may call
    them by their stored names, or by those that they were uploaded with."""
    names = store().preferences.get(PICTURE_NAMES)
    for cell in cells:
        kept = image_path(data, cell) or image_path(data, names.get(_key(kind, cell), ""))
        if kept and (place := _place_of(folder, cell)) and not place.exists():
            shutil.copyfile(kept, place)


def _place_of(folder: Path, cell: str) -> Path | None:
    with suppress(OSError, ValueError):
        if place := safe_join(str(folder), cell.replace("\\", "/")):
            Path(place).parent.mkdir(parents=True, exist_ok=True)
            return Path(place)
    return None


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
