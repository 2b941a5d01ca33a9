"""Reads an XLSX workbook's cells as their owner sees them, not as they are stored."""

import io
import re
import warnings
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from mystery_engine.game import Malformed

if TYPE_CHECKING:
    from zipfile import ZipFile

    from mystery_table.spreadsheets.layout import Layout, Merge

# The first is for the cells, and the second for the pictures that were pasted in.
MAX_UNPACKED_BYTES, MAX_PICTURE_BYTES = 16 * 1024 * 1024, 100 * 1024 * 1024
# Empty cells count too, because a workbook of a few KB can claim billions.
MAX_CELLS = 2_000_000

_PLAIN_FORMAT = re.compile(r"(0+)(?:\.(0{1,9}))?(%?)")
_ESCAPE = re.compile(r"(?:_x[0-9A-Fa-f]{4}_)+")
_AS_TEXT = "format the cell as Text, and type it again"
_UNWORKED = "is a formula that was never worked out; open the file and save it again"


class Formatted(NamedTuple):
    """Extra facts about a cell that holds something other than text."""

    # This is the cell's value, if that is a plain number.
    number: str = ""
    # This says why the text may not be what the owner sees.
    doubt: str = ""


class Pasted(NamedTuple):
    """A picture that lies over a cell, or was placed in it."""

    # This is the cell's address, such as I5.
    cell: str
    read: Callable[[], bytes]


class Line(NamedTuple):
    number: int
    # These are the filled cells by their place, from 0.
    cells: Mapping[int, str]
    width: int
    formatted: Mapping[int, Formatted]
    pictures: Mapping[int, Sequence[Pasted]] = {}


class Grid(NamedTuple):
    # This is empty for a text file, which has no sheets.
    sheet: str
    lines: Iterable[Line]


def sheets_of(data: bytes) -> list[Grid]:
    """Returns the sheets, with the visible ones first."""
    from zipfile import ZipFile

    from openpyxl import load_workbook

    from mystery_table.spreadsheets.layout import Package

    try:
        # The archive is in memory, and stays open for its pictures to be read.
        archive = ZipFile(io.BytesIO(data))
        _check_size(archive)
        # Unless it is closed, the book holds the whole file until a garbage collection.
        with (
            warnings.catch_warnings(action="ignore"),
            closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book,
        ):
            package, room = Package(archive), iter(range(MAX_CELLS))
            return [
                Grid(sheet.title, _lines(sheet, package.layout(sheet.title), archive, room))
                for sheet in sorted(book.worksheets, key=lambda one: one.sheet_state != "visible")
            ]
    except Malformed:
        raise
    except Exception:
        # openpyxl has no error of its own: damage surfaces as whatever its parsers trip over.
        cause = "this is not an XLSX workbook, or is damaged; save it again as XLSX or CSV"
        raise Malformed(cause) from None


def column_letter(place: int) -> str:
    before, last = divmod(place, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def _check_size(archive: "ZipFile") -> None:
    parts = archive.infolist()
    pictures = sum(part.file_size for part in parts if "/media/" in part.filename)
    if sum(part.file_size for part in parts) - pictures > MAX_UNPACKED_BYTES:
        raise Malformed(f"unpacks to more than {MAX_UNPACKED_BYTES // 1024} KB")
    if pictures > MAX_PICTURE_BYTES:
        raise Malformed(f"its pictures unpack to more than {MAX_PICTURE_BYTES // 2**20} MB")


def _spend(room: Iterator[int], cells: int) -> None:
    if next(islice(room, cells, None), None) is None:
        cause = f"has more cells than the limit of {MAX_CELLS:,}; copy the table to a new file"
        raise Malformed(cause)


@dataclass
class _Contents:
    """What one row holds, by place."""

    values: dict[int, tuple[str, Formatted]] = field(default_factory=dict)
    pictures: dict[int, list[Pasted]] = field(default_factory=dict)

    def line(self, number: int) -> Line:
        values = sorted(self.values.items())
        cells = {place: text for place, (text, _) in values}
        formatted = {place: facts for place, (_, facts) in values}
        return Line(number, cells, max(cells, default=-1) + 1, formatted, self.pictures)


def _lines(sheet: Any, layout: "Layout", archive: "ZipFile", room: Iterator[int]) -> list[Line]:
    rows = defaultdict[int, _Contents](_Contents)
    # Some programs state a size of one cell, others of a million rows.
    sheet.reset_dimensions()
    for number, row in enumerate(sheet.rows, 1):
        _spend(room, len(row))
        for place, cell in enumerate(row):
            if cell.value is not None:
                rows[number].values[place] = _shown(cell)
    for number, place in layout.unworked:
        rows[number].values[place] = "=", Formatted(doubt=_UNWORKED)
    for (number, place), part in layout.pictures:
        picture = Pasted(f"{column_letter(place)}{number}", partial(_unpacked, archive, part))
        rows[number].pictures.setdefault(place, []).append(picture)
    numbers = sorted(rows)
    for merge in layout.merges:
        start, stop = (bisect_left(numbers, end) for end in (merge.rows.start, merge.rows.stop))
        _spend(room, (stop - start) * len(merge.places))
        _spread(merge, {number: rows[number] for number in numbers[start:stop]})
    lines = (rows[number].line(number) for number in numbers)
    return [line for line in lines if line.cells or line.pictures]


def _spread(merge: "Merge", rows: Mapping[int, _Contents]) -> None:
    """Gives a merged cell to each row beside it, in its first column only.

    A heading across the table is thus one cell, and a card that is two rows high is one card.
    Anything that LibreOffice keeps hidden under the merged cell is dropped.
    """
    first = merge.places.start
    value = rows.get(merge.rows.start, _Contents()).values.get(first)
    pictures = [
        picture
        for row in rows.values()
        for place in merge.places
        for picture in row.pictures.pop(place, ())
    ]
    for number, row in rows.items():
        for place in merge.places:
            row.values.pop(place, None)
        if row.values or row.pictures or number == merge.rows.start:
            row.values |= {first: value} if value else {}
            row.pictures |= {first: pictures} if pictures else {}


def _unpacked(archive: "ZipFile", part: str) -> bytes:
    if not part:
        raise Malformed("is only a link; paste the picture itself")
    try:
        return archive.read(part)
    except Exception:
        # Each way of packing has its own errors.
        raise Malformed("is damaged; paste it again") from None


def _shown(cell: Any) -> tuple[str, Formatted]:
    value = cell.value
    if cell.data_type == "e":
        return str(value), Formatted(doubt=f"shows the error {value}")
    if isinstance(value, str):
        return _ESCAPE.sub(_unescaped, value), Formatted()
    if isinstance(value, bool):
        return str(value).upper(), Formatted()
    if not isinstance(value, int | float):
        return str(value), Formatted(doubt=f"has turned into a date or a time; {_AS_TEXT}")
    number, style = f"{value:.15g}" if isinstance(value, float) else str(value), cell.number_format
    held = "" if "%" in style else number
    if style.casefold() in ("general", "@"):
        return number, Formatted(held)
    if (plain := _PLAIN_FORMAT.fullmatch(style)) and abs(value) < 1e15:
        digits, places, percent = len(plain[1]), len(plain[2] or ""), plain[3]
        size = abs(Decimal(number)) * (100 if percent else 1)
        size = size.quantize(Decimal(10) ** -places, ROUND_HALF_UP)
        padded = f"{size:f}".zfill(digits + places + bool(places))
        return "-" * (value < 0) + padded + percent, Formatted(held)
    return number, Formatted(held, f"is a number in a special format; {_AS_TEXT}")


def _unescaped(found: re.Match[str]) -> str:
    """Decodes a whole run of escapes, because an emoji is written as two halves."""
    return bytes.fromhex(re.sub("[_x]", "", found[0])).decode("utf-16-be", "replace")
