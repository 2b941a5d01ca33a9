"""Tables as people save them, and CSV that is safe to open."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import TypeAlias

from mystery_engine.game import Malformed
from mystery_table.files import decode

MAX_BYTES = 2 * 1024 * 1024
MAX_UNPACKED_BYTES = 16 * 1024 * 1024
MAX_ROWS = 20_000
MAX_COLUMNS = 200
# How far down a title and notes may push the header.
HEADER_WITHIN = 50

_SEPARATORS = ",;\t|"
_END = "\uffff"
# A spreadsheet runs a cell that starts with one of these. An apostrophe in front makes it text.
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\u200e\u200f\x1a"))

_Grid: TypeAlias = Iterable[Sequence[str]]


@dataclass(frozen=True)
class Row:
    """`row[column]` is the cell without its outer spaces, and "" if the sheet has none."""

    number: int
    cells: Mapping[str, str]
    # Cells to the right of the last heading: usually a separator in a cell without quotes.
    overflow: tuple[str, ...] = ()

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


def read_rows(
    data: bytes,
    required: Collection[str],
    optional: Collection[str] = (),
    *,
    aliases: Mapping[str, str] | None = None,
    file: str | None = None,
) -> list[Row]:
    """The rows under the first header that has every required column, from CSV or XLSX.

    Headings match whatever their case and spacing; `aliases` gives other headings for a column.
    Other columns, blank rows and repeats of the header are passed over. Raises `Malformed`.
    """
    known = {_key(name): name for name in (*required, *optional)}
    spellings = {_key(other): name for other, name in (aliases or {}).items()}
    try:
        return _Search(required, known, spellings).rows(_grids(data))
    except Malformed as error:
        error.file = file
        raise


def write_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """CSV in which no cell runs as a formula, and which `read_rows` reads back as it was.

    The byte-order mark is how Excel knows UTF-8. A spreadsheet that saves the file again
    rewrites text that looks like a number, so give a UID its colons.
    """
    text = io.StringIO()
    csv.writer(text).writerows(map(_defused, row) for row in chain([header], rows))
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """One sheet, with its header frozen and its columns wide enough to read."""
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, file = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    for row in chain([header], rows):
        sheet.append([None if cell == "" else cell for cell in row])
    for number, column in enumerate(sheet.columns, 1):
        column[0].font = Font(bold=True)
        widest = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[get_column_letter(number)].width = min(widest + 3, 90)
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type = "s"
    sheet.freeze_panes = "A2"
    book.save(file)
    return file.getvalue()


def _defused(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _tidy(cell: str) -> str:
    cell = unicodedata.normalize("NFC", cell).translate(_INVISIBLE).strip()
    return cell[1:].strip() if cell.startswith("'") and _FORMULA.match(cell) else cell


def _key(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading.casefold())


@dataclass(frozen=True)
class _Search:
    required: Collection[str]
    known: Mapping[str, str]
    aliases: Mapping[str, str]

    def rows(self, grids: Iterable[_Grid]) -> list[Row]:
        lacking, nearest = list(self.required), None
        for grid in grids:
            lines = enumerate(grid, 1)
            for number, cells in islice(lines, HEADER_WITHIN):
                columns = self._columns(cells)
                absent = [name for name in self.required if name not in columns]
                if not absent:
                    return list(_under(columns, cells, number, lines))
                if len(absent) < len(lacking):
                    lacking, nearest = absent, number
        if nearest:
            raise Malformed(f"the header has no column '{lacking[0]}'", nearest)
        raise Malformed(f"there is no header row with the columns {', '.join(self.required)}")

    def _columns(self, cells: Sequence[str]) -> list[str | None]:
        """What each heading stands for. An alias yields to the column's own name."""
        keys = [_key(cell) for cell in cells]
        own = [self.known.get(key) for key in keys]
        others = {key: name for key, name in self.aliases.items() if name not in own}
        return [name or others.pop(key, None) for key, name in zip(keys, own, strict=True)]


def _under(
    columns: Sequence[str | None],
    header: Sequence[str],
    header_number: int,
    lines: Iterable[tuple[int, Sequence[str]]],
) -> Iterator[Row]:
    for name in filter(None, columns):
        if columns.count(name) > 1:
            raise Malformed(f"the header has the column '{name}' twice", header_number)
    headings = {name: _tidy(cell) for name, cell in zip(columns, header, strict=True) if name}
    for number, line in lines:
        cells = {name: _tidy(cell) for name, cell in zip(columns, line, strict=False) if name}
        if any(cells.values()) and cells != headings:
            if number > MAX_ROWS:
                raise Malformed(f"there are more rows than the limit of {MAX_ROWS}", number)
            yield Row(number, cells, tuple(filter(None, map(_tidy, line[len(columns) :]))))


def _grids(data: bytes) -> Iterator[_Grid]:
    """Each way to see the file as a table: a workbook's sheets, or text under each separator."""
    if len(data) > MAX_BYTES:
        raise Malformed(f"is larger than the limit of {MAX_BYTES // 1024} KB")
    if data.startswith(b"PK\x03\x04"):
        yield from _sheets(data)
    elif data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Malformed("this is an old or password-protected workbook; save it as XLSX or CSV")
    else:
        text = decode(data)
        if not text.strip():
            raise Malformed("the file is empty")
        stated = re.match(r'"?sep=([^"\r\n])', text, re.IGNORECASE)
        for separator in (stated[1] if stated else "") + _SEPARATORS:
            yield _split(text, separator)


def _split(text: str, separator: str) -> Iterator[list[str]]:
    # The csv module lets an open quote swallow the rest of a file; the end mark shows it up.
    source = io.StringIO(f"{text}\n{_END}", newline=None)
    number = 1
    try:
        for cells in csv.reader(source, delimiter=separator, skipinitialspace=separator != " "):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise Malformed("a quotation mark is opened and never closed", number)
            yield cells[:MAX_COLUMNS]
            number += 1
    except csv.Error as error:
        raise Malformed(f"this row cannot be read: {error}", number) from None


def _sheets(data: bytes) -> list[_Grid]:
    from zipfile import ZipFile

    from openpyxl import load_workbook

    try:
        with ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise Malformed(f"unpacks to more than {MAX_UNPACKED_BYTES // 1024} KB")
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            grids: list[_Grid] = []
            for sheet in sorted(book.worksheets, key=lambda one: one.sheet_state != "visible"):
                # Some programs state a size of one cell, others of a million rows.
                sheet.reset_dimensions()
                rows = islice(sheet.iter_rows(values_only=True), MAX_ROWS + 1)
                grids.append([[_shown(value) for value in row[:MAX_COLUMNS]] for row in rows])
            return grids
    except Malformed:
        raise
    except Exception:
        # openpyxl has no error of its own: damage surfaces as whatever its parsers trip over.
        raise Malformed("this is not an XLSX workbook, or is damaged; save it again") from None


def _shown(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
