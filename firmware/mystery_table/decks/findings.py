"""Collects what is wrong with an owner's spreadsheet, row by row."""

import shutil
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from mystery_engine.game import Malformed, Piece
from mystery_table.decks import installed
from mystery_table.decks.images import as_png, find_image, upright
from mystery_table.spreadsheets import Pasted, Row

_T = TypeVar("_T")


class Problem(NamedTuple):
    """`row` is None where no one row is at fault."""

    row: int | None
    message: str

    def __str__(self) -> str:
        return f"row {self.row}: {self.message}" if self.row else self.message


@dataclass
class Findings:
    """The result of checking a file. A problem stops the install, and a note is only advice."""

    problems: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)
    # These are the owner's image files, by the id of the card or domino picture.
    images: dict[str, Path] = field(default_factory=dict)
    # These are the pictures inside a workbook, by row.
    pasted: dict[int, Pasted] = field(default_factory=dict)

    def note(self, row: int | None, message: str) -> None:
        self.notes.append(Problem(row, message))

    def take_pasted(self, rows: Iterable[Row]) -> None:
        self.pasted = {row.number: row.picture for row in rows if row.picture}

    def attempt(self, row: int, read: Callable[[], _T], otherwise: _T) -> _T:
        """Carries on after a bad cell, so that one reading finds every problem."""
        try:
            return read()
        except Malformed as error:
            self.problems.append(Problem(row, error.cause))
            return otherwise

    @property
    def pieces(self) -> Mapping[str, Piece]:
        """Returns the pieces that the file defines, unless it only renames a fixed set."""
        return {}

    @property
    def words(self) -> Iterable[str]:
        """Lists the owner's own words that would be printed."""
        return ()

    def summary(self) -> str:
        """Describes a file that has no problems."""
        return "No problems."

    def report(self, file: Path) -> Iterator[str]:
        """Yields a line for each note and problem, and then the verdict."""
        notes = [Problem(row, f"note: {note}") for row, note in self.notes]
        for row, message in (*notes, *self.problems):
            yield f"{file}:{row}: {message}" if row else f"{file}: {message}"
        count = len(self.problems)
        yield f"{count} problem{'s' * (count > 1)}." if count else self.summary()

    def as_json(self) -> dict[str, object]:
        problems, notes = ([one._asdict() for one in some] for some in (self.problems, self.notes))
        return {**self.understood(), "problems": problems, "notes": notes}

    def understood(self) -> dict[str, object]:
        """Returns what was read from the file, for JSON output."""
        return {}


def check_images(found: Findings, folder: Path, named: Mapping[str, tuple[int, str]]) -> None:
    """`named` has each id's row and `art` cell."""
    sound = set[Path]()

    @cache
    def unpacked() -> Path:
        return _scratch_folder(found)

    def checked(row: int, cell: str) -> Path:
        if pasted := found.pasted.get(row):
            image = _unpack(pasted, unpacked() / cell)
        else:
            image = find_image(folder, cell)
        if image not in sound:
            upright(image)
            sound.add(image)
        return image

    for owner, (row, cell) in named.items():
        if cell and (image := found.attempt(row, partial(checked, row, cell), None)):
            found.images[owner] = image
    # They hold the whole workbook in memory, and the pages have little of that.
    found.pasted.clear()


def _scratch_folder(found: Findings) -> Path:
    """Makes a folder that lasts as long as the findings that name its files."""
    from tempfile import mkdtemp

    folder = Path(mkdtemp(prefix="mystery-pictures-"))
    weakref.finalize(found, shutil.rmtree, folder, ignore_errors=True)
    return folder


def _unpack(pasted: Pasted, path: Path) -> Path:
    """Makes a file of a pasted picture, so that it is shown and printed like any other."""
    try:
        if not path.exists():
            path.write_bytes(pasted.read())
    except Malformed as error:
        raise Malformed(f"the picture '{path.name}' {error.cause}") from None
    except OSError as error:
        raise Malformed(f"the picture '{path.name}' cannot be kept: {error.strerror}") from None
    return path


def in_order(problems: list[Problem]) -> list[Problem]:
    """Sorts the problems by row and drops repeats, since a card's copies share its row."""
    return sorted(dict.fromkeys(problems), key=lambda problem: (not problem.row, problem.row or 0))


def keep_images(data: Path, found: Findings) -> dict[str, str]:
    kept = {path: installed.keep_image(data, as_png(path)) for path in set(found.images.values())}
    return {owner: kept[path] for owner, path in found.images.items()}
