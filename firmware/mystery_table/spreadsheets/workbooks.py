"""Reads an XLSX workbook's cells as their owner sees them, not as they are stored."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from decimal import ROUND_HALF_UP, Decimal
from itertools import islice
from typing import Any, NamedTuple

from mystery_engine.game import Malformed

MAX_UNPACKED_BYTES = 16 * 1024 * 1024
# Empty cells count too, because a workbook of a few KB can claim billions.
MAX_CELLS = 2_000_000

_PLAIN_FORMAT = re.compile(r"(0+)(?:\.(0{1,9}))?(%?)")
_ESCAPE = re.compile(r"(?:_x[0-9A-Fa-f]{4}_)+")
_AS_TEXT = "format the cell as Text, and type it again"


class Formatted(NamedTuple):
    """Extra facts about a cell that holds something other than text."""

    # This is the cell's value, if that is a plain number.
    number: str = ""
    # This says why the text may not be what the owner sees.
    doubt: str = ""


class Line(NamedTuple):
    number: int
    # These are the filled cells by their place, from 0.
    cells: Mapping[int, str]
    width: int
    formatted: Mapping[int, Formatted]


class Grid(NamedTuple):
    # This is empty for a text file, which has no sheets.
    sheet: str
    lines: Iterable[Line]


def sheets_of(data: bytes) -> list[Grid]:
    """Returns the sheets, with the visible ones first."""
    from zipfile import ZipFile

    from openpyxl import load_workbook

    try:
        with ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise Malformed(f"unpacks to more than {MAX_UNPACKED_BYTES // 1024} KB")
            # It is read twice, because a formula with no stored value looks like an empty cell.
            values, formulas = (
                load_workbook(io.BytesIO(data), read_only=True, data_only=only).worksheets
                for only in (True, False)
            )
            sheets = sorted(zip(values, formulas, strict=True), key=_is_hidden)
            room = iter(range(MAX_CELLS))
            return [Grid(sheet.title, list(_lines(sheet, twin, room))) for sheet, twin in sheets]
    except Malformed:
        raise
    except Exception:
        # openpyxl has no error of its own: damage surfaces as whatever its parsers trip over.
        raise Malformed("this is not an XLSX workbook, or is damaged; save it again") from None


def column_letter(place: int) -> str:
    before, last = divmod(place, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def _is_hidden(twins: tuple[Any, Any]) -> bool:
    return bool(twins[0].sheet_state != "visible")


def _lines(values: Any, formulas: Any, room: Iterator[int]) -> Iterator[Line]:
    # Some programs state a size of one cell, others of a million rows.
    values.reset_dimensions()
    formulas.reset_dimensions()
    for number, (row, twins) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
        if next(islice(room, len(row), None), None) is None:
            cause = f"has more cells than the limit of {MAX_CELLS:,}; copy the table to a new file"
            raise Malformed(cause)
        if not row:
            continue
        cells, formatted = dict[int, str](), dict[int, Formatted]()
        for place, (cell, twin) in enumerate(zip(row, twins, strict=True)):
            if cell.value is not None:
                cells[place], formatted[place] = _shown(cell)
            # A formula whose result is empty text says so in its type.
            elif twin.data_type == "f" and cell.data_type == "n":
                doubt = "is a formula that was never worked out; open the file and save it again"
                cells[place], formatted[place] = "=", Formatted(doubt=doubt)
        if cells:
            yield Line(number, cells, len(row), formatted)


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
