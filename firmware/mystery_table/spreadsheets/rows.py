"""Finds a table's header, and reads the rows under it by their columns' names."""

import logging
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import islice

from mystery_engine.game import Malformed
from mystery_table.files import ENCODINGS
from mystery_table.spreadsheets.grids import grids_of
from mystery_table.spreadsheets.workbooks import Formatted, Grid, Line, Pasted, column_letter
from mystery_table.spreadsheets.writing import FORMULA

log = logging.getLogger(__name__)

# Only filled rows count towards this, wherever they stand.
MAX_ROWS = 20_000
# This many rows of titles and notes may stand above the header.
HEADER_WITHIN = 50
_MOST_NAMED = 30
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\u200e\u200f\x1a"))


@dataclass(frozen=True)
class Row:
    """`row[column]` is the cell without its outer spaces, and "" if the sheet has none."""

    number: int
    cells: Mapping[str, str]
    # These cells lie right of the last heading. The usual cause is an unquoted separator.
    overflow: tuple[str, ...] = ()
    # These warn, by column, of cells that cannot be read as their owner sees them.
    doubts: Mapping[str, str] = field(default_factory=dict)
    # This was pasted over the column for pictures, and that cell then only describes it.
    picture: Pasted | None = None

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


def read_rows(
    data: bytes,
    required: Collection[str],
    optional: Collection[str] = (),
    *,
    aliases: Mapping[str, str] | None = None,
    numbers: Collection[str] = (),
    pictures: str | None = None,
    encodings: tuple[str, ...] = ENCODINGS,
    file: str | None = None,
    note: Callable[[int | None, str], object] | None = None,
) -> list[Row]:
    """Reads the rows under the first header that has every required column, from CSV or XLSX.

    Headings match whatever their case and spacing; `aliases` gives other headings for a column. In
    the columns named by `numbers`, a workbook's number is read whatever its format. The column
    named by `pictures` may have them pasted over it. Blank rows and repeats of the header are
    skipped. Other filled columns, pictures and sheets are reported to `note` with their row, or
    else logged. Raises `Malformed`.
    """
    known = {_key(name): name for name in (*required, *optional)}
    spellings = {_key(other): name for other, name in (aliases or {}).items()}
    note = note or (lambda row, message: log.warning("%s", Malformed(message, row, file)))
    try:
        return _Search(required, known, spellings, numbers, pictures, note).rows(
            grids_of(data, encodings, note)
        )
    except Malformed as error:
        error.file = file
        raise


def _tidy(cell: str) -> str:
    cell = re.sub(r"\r\n?", "\n", unicodedata.normalize("NFC", cell)).translate(_INVISIBLE).strip()
    return cell[1:].strip() if cell.startswith("'") and FORMULA.match(cell) else cell


def _key(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading.casefold())


@dataclass(frozen=True)
class _Search:
    required: Collection[str]
    known: Mapping[str, str]
    aliases: Mapping[str, str]
    numbers: Collection[str]
    pictures: str | None
    note: Callable[[int | None, str], object]

    def rows(self, grids: Iterator[Grid]) -> list[Row]:
        lacking, nearest = list(self.required), None
        for grid in grids:
            lines = iter(grid.lines)
            for line in islice(lines, HEADER_WITHIN):
                if not (absent := self._absent(line)):
                    rows = list(self._under(line, lines))
                    if grid.sheet:
                        self._note_other_sheets(grid.sheet, grids)
                    return rows
                if len(absent) < len(lacking):
                    lacking, nearest = absent, line.number
        if nearest:
            raise Malformed(f"the header has no column '{lacking[0]}'", nearest)
        raise Malformed(f"there is no header row with the columns {', '.join(self.required)}")

    def _absent(self, line: Line) -> list[str]:
        present = set(self._columns(line).values())
        return [name for name in self.required if name not in present]

    def _columns(self, header: Line) -> dict[int, str]:
        """Maps each known heading's place to its column. A column's own name beats an alias."""
        keys = {place: _key(cell) for place, cell in header.cells.items()}
        columns = {place: self.known[key] for place, key in keys.items() if key in self.known}
        taken = set(columns.values())
        for place, key in keys.items():
            if place not in columns and (name := self.aliases.get(key)) and name not in taken:
                columns[place] = name
                taken.add(name)
        return columns

    def _under(self, header: Line, lines: Iterator[Line]) -> Iterator[Row]:
        columns, places = self._columns(header), dict[str, int]()
        for place, name in columns.items():
            if places.setdefault(name, place) != place:
                raise Malformed(f"the header has the column '{name}' twice", header.number)
        headings, unread, count = self._row(header, columns, header.width).cells, set[int](), 0
        self._note_pictures(header, {})
        for line in lines:
            row = self._row(line, columns, header.width)
            self._note_pictures(line, places)
            # Under a heading that is merged down, the header is repeated only in part.
            if all(row[name] == headings[name] for name in self.required):
                continue
            unread.update(
                at for at, cell in line.cells.items() if at not in columns and _tidy(cell)
            )
            if any(row.cells.values()):
                if (count := count + 1) > MAX_ROWS:
                    raise Malformed(f"there are more rows than the limit of {MAX_ROWS}", row.number)
                yield row
        self._note_columns(header, sorted(unread), places)

    def _row(self, line: Line, columns: Mapping[int, str], width: int) -> Row:
        cells, doubts, picture = {}, {}, None
        for place, name in columns.items():
            if name == self.pictures and (pasted := line.pictures.get(place)):
                picture, cells[name] = pasted[0], f"pasted at {pasted[0].cell}"
                if len(pasted) > 1:
                    doubts[name] = f"{len(pasted)} pictures lie over {picture.cell}; leave one"
                continue
            number, doubt = line.formatted.get(place, Formatted())
            if number and name in self.numbers:
                cells[name] = number
                continue
            cells[name] = _tidy(line.cells.get(place, ""))
            if doubt:
                doubts[name] = f"the cell {column_letter(place)}{line.number} {doubt}"
        # A workbook has no separators, so a cell past the headings is not an overflow.
        beyond = (_tidy(cell) for at, cell in line.cells.items() if at >= width)
        overflow = () if line.formatted else tuple(filter(None, beyond))
        return Row(line.number, cells, overflow, doubts, picture)

    def _note_pictures(self, line: Line, places: Mapping[str, int]) -> None:
        if not self.pictures:
            return
        for place, (first, *_) in line.pictures.items():
            if place != places.get(self.pictures):
                advice = f"put its top left corner in a cell under the heading '{self.pictures}'"
                self.note(line.number, f"the picture at {first.cell} is not used; {advice}")

    def _note_columns(self, header: Line, places: list[int], read: Collection[str]) -> None:
        for place in places[:_MOST_NAMED]:
            heading = " ".join(_tidy(header.cells.get(place, "")).split())[:60]
            named = f"'{heading}'" if heading else f"{column_letter(place)}, which has no heading,"
            self.note(header.number, f"the column {named} is not used{self._advice(heading, read)}")
        if more := places[_MOST_NAMED:]:
            self.note(header.number, f"{len(more)} more columns are not used")

    def _advice(self, heading: str, read: Collection[str]) -> str:
        """Names the heading that an unused column may have been meant to have."""
        spellings = {**self.aliases, **self.known}
        if (name := spellings.get(_key(heading))) in read:
            return f", because another column gives the {name}"
        free = {key: name for key, name in spellings.items() if name not in read}
        if close := get_close_matches(_key(heading), free, n=1, cutoff=0.7):
            return f"; did you mean '{free[close[0]]}'?"
        names = [f"'{name}'" for name in self.known.values() if name not in read]
        return f"; to use it, head it {' or '.join(names)}" if names else ""

    def _note_other_sheets(self, read: str, others: Iterator[Grid]) -> None:
        for sheet, lines in others:
            if any(not self._absent(line) for line in islice(lines, HEADER_WITHIN)):
                self.note(None, f"the sheet '{sheet}' is not used; only '{read}' is")
