"""Reads spreadsheets as people save them, and writes CSV that is safe to open."""

from mystery_table.spreadsheets.grids import MAX_BYTES
from mystery_table.spreadsheets.rows import Row, read_rows
from mystery_table.spreadsheets.workbooks import Pasted
from mystery_table.spreadsheets.writing import write_csv, write_xlsx

__all__ = ["MAX_BYTES", "Pasted", "Row", "read_rows", "write_csv", "write_xlsx"]
