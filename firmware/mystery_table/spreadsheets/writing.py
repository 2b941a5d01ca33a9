"""Writes spreadsheets in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import chain

# A spreadsheet runs a cell that starts with one of these. An apostrophe in front makes it text.
FORMULA = re.compile(r"'*\s*[=+\-@]")


def write_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Writes CSV in which no cell runs as a formula, and which `read_rows` reads back as it was.

    The byte-order mark is how Excel knows UTF-8. A spreadsheet that saves the file again
    rewrites text that looks like a number, so give a UID its colons.
    """
    text = io.StringIO()
    csv.writer(text).writerows(map(_defused, row) for row in chain([header], rows))
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Writes one sheet, with its header frozen and its columns wide enough to read."""
    # openpyxl would write a temporary file, and so fail on a full disk.
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        # In a column of text, a 7-11 that is typed later does not turn into a date.
        text = book.add_format({"num_format": "@", "text_wrap": True, "valign": "top"})
        number = book.add_format({"valign": "top"})
        for across, (heading, *cells) in enumerate(zip(header, *rows, strict=True)):
            widest = max(len(str(cell)) for cell in (heading, *cells))
            is_text = all(isinstance(cell, str) for cell in cells)
            sheet.set_column(across, across, min(widest + 3, 110), text if is_text else number)
            sheet.write_string(0, across, heading, bold)
            for down, cell in enumerate(cells, 1):
                if cell != "":
                    write = sheet.write_string if isinstance(cell, str) else sheet.write
                    write(down, across, cell)
        sheet.freeze_panes(1, 0)
    return file.getvalue()


def _defused(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell
