"""Reads a file as lines of cells, before any of them is known to be the header."""

import csv
import io
import re
from collections.abc import Callable, Iterator

from mystery_engine.game import Malformed
from mystery_table.files import decode, guess_in, too_large
from mystery_table.spreadsheets.workbooks import Grid, Line, sheets_of

# Only a workbook with pictures in it needs the larger limit.
MAX_BYTES, MAX_TEXT_BYTES = 50 * 1024 * 1024, 2 * 1024 * 1024

_SEPARATORS = ",;\t|"
_END = "\uffff"


def grids_of(
    data: bytes, encodings: tuple[str, ...], note: Callable[[int | None, str], object]
) -> Iterator[Grid]:
    """Yields each sheet of a workbook, or a text file as split by each possible separator."""
    is_workbook = data.startswith(b"PK\x03\x04")
    if len(data) > (limit := MAX_BYTES if is_workbook else MAX_TEXT_BYTES):
        raise too_large(limit)
    if is_workbook:
        yield from sheets_of(data)
    elif data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Malformed("this is an old or password-protected workbook; save it as XLSX or CSV")
    else:
        text = decode(data, encodings)
        if guess := guess_in(data, text):
            note(None, guess)
        if not text.strip():
            raise Malformed("the file is empty")
        stated = re.match(r'"?sep=([^"\r\n])', text, re.IGNORECASE)
        for separator in (stated[1] if stated else "") + _SEPARATORS:
            yield Grid("", _split(text, separator))


def _split(text: str, separator: str) -> Iterator[Line]:
    # The csv module lets an open quote swallow the rest of a file. The end mark reveals that.
    source = io.StringIO(f"{text}\n{_END}", newline=None)
    number = 1
    try:
        for cells in csv.reader(source, delimiter=separator, skipinitialspace=separator != " "):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise Malformed("a quotation mark is opened and never closed", number)
            if filled := {place: cell for place, cell in enumerate(cells) if cell}:
                yield Line(number, filled, len(cells), {})
            number += 1
    except csv.Error as error:
        raise Malformed(f"this row cannot be read: {error}", number) from None
