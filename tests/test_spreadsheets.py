import io
import zipfile
from random import Random

import pytest
from openpyxl import Workbook, load_workbook

from mystery_engine.game import Malformed
from mystery_table.spreadsheets import read_rows, write_csv, write_xlsx
from mystery_table.spreadsheets.grids import MAX_TEXT_BYTES

CLEAN = 'id,name\na,"Crème brûlée, warm"\nb,Señor Müller\n'
CELLS = [{"id": "a", "name": "Crème brûlée, warm"}, {"id": "b", "name": "Señor Müller"}]


def read(data):
    return read_rows(data, ["id", "name"], file="f.csv")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_any_usual_encoding(encoding):
    assert [row.cells for row in read(CLEAN.encode(encoding))] == CELLS


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("id;name\r\na;Crème brûlée, warm\r\nb;Señor Müller", [2, 3]),
        ("sep=~\nid~name\na~Crème brûlée, warm\nb~Señor Müller\n", [3, 4]),
        ("Ours, 2\r\rNAME\tnote\t Id \rCrème brûlée, warm\tx\ta\r\t\t\rSeñor Müller\t\tb", [4, 6]),
        ('id, name\n a , "Crème brûlée, warm" \nid,name\nb,Señor Müller,,\n', [2, 4]),
    ],
)
def test_rows_keep_their_numbers_however_the_file_was_saved(text, numbers):
    rows = read(text.encode())
    assert [(row.number, row.cells) for row in rows] == list(zip(numbers, CELLS, strict=True))


def test_a_workbook_is_searched_sheet_by_sheet():
    book, file = Workbook(), io.BytesIO()
    book.active["A1"] = "Notes"
    sheet = book.create_sheet()
    sheet["B3"], sheet["C3"], sheet["B5"], sheet["C5"] = "Name", "ID", "Two", 2.0
    book.save(file)
    assert [(r.number, r["id"], r["name"]) for r in read(file.getvalue())] == [(5, "2", "Two")]


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(17 << 20))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "f.csv: the file is empty"),
        (lambda: b"Title\nid,nom\n", "f.csv:2: the header has no column 'name'"),
        (lambda: b"id,name,Name\n", "f.csv:1: the header has the column 'name' twice"),
        (lambda: b'id,name\na,b\nc,"d\ne,f\n', "f.csv:3: a quotation mark is opened"),
        (lambda: b"PK\x03\x04 cut short", "not an XLSX workbook"),
        (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
        (lambda: bytes(MAX_TEXT_BYTES + 1), "larger than the limit of 2 MB"),
        (bomb, "unpacks to more than"),
    ],
)
def test_the_cause_is_named(make, message):
    with pytest.raises(Malformed, match=message):
        read(make())


def test_written_csv_runs_no_formula_and_reads_back():
    dice = Random(1)
    names = ["".join(dice.choices("=+-@'\",;\n\t aé", k=6)).strip() for _ in range(2000)]
    data = write_csv(["id", "name"], enumerate(names))
    assert [row["name"] for row in read(data)] == names
    assert write_csv(["a", "b"], [["=1+1", -2]]).endswith(b"'=1+1,-2\r\n")


def test_a_written_workbook_holds_text_as_text():
    data = write_xlsx(["id", "name"], [[1, "=1+1"]])
    assert load_workbook(io.BytesIO(data)).active["B2"].data_type == "s"
    assert read(data)[0]["name"] == "=1+1"
