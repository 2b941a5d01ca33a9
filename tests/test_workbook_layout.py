"""Merged cells and pasted pictures are read as their owner sees them."""

import csv
import io
from contextlib import contextmanager
from random import Random

import pytest
from openpyxl import load_workbook
from openpyxl.drawing.image import Image as Floating
from PIL import Image
from xlsxwriter import Workbook

from mystery_engine.game import Malformed
from mystery_table.decks.images import upright
from mystery_table.games.dominoes.pictures import check_pictures, pictures_template
from mystery_table.games.dooing.deck.checking import check_deck
from mystery_table.games.dooing.deck.in_use import art_path, installed_deck
from mystery_table.games.dooing.deck.installing import deck_template, install_deck
from mystery_table.games.dooing.deck.reading import read_deck, shipped_deck
from mystery_table.spreadsheets import read_rows, workbooks

RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "deck.xlsx"


@contextmanager
def sheet_at(path):
    """A template to edit. A cell is 64 by 20 pixels, and the NPCs are in rows 20 to 25."""
    with Workbook(path) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate(csv.reader(io.StringIO(deck_template().decode("utf-8-sig")))):
            sheet.write_row(at, 0, row)
        yield sheet


def png(colour=RED, size=(60, 18)):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, "PNG")
    return file


def paste(sheet, cell, picture, **options):
    sheet.insert_image(cell, "pasted.png", {"image_data": picture, **options})


def colours(found):
    return {owner: upright(image).getpixel((0, 0)) for owner, image in found.images.items()}


def test_a_cell_merged_down_belongs_to_each_card(path):
    with sheet_at(path) as sheet:
        sheet.merge_range("H20:H22", "Run in a circle.")
        sheet.merge_range("G20:G22", "trap+2")
        sheet.merge_range("B20:B25", "npc")
    deck = read_deck(path)
    cards = [deck[f"npc-{n}"] for n in (1, 2, 3)]
    assert {(card.text, str(card.effect)) for card in cards} == {("Run in a circle.", "trap+2")}
    assert deck | {card.id: shipped_deck()[card.id] for card in cards} == shipped_deck()


def test_merged_headings_and_tall_rows_make_no_cards(path):
    with Workbook(path) as book:
        sheet = book.add_worksheet()
        for column, heading, cell in zip("AB", ["id", "name"], ["x", "Pat"], strict=True):
            sheet.merge_range(f"{column}1:{column}2", heading)
            sheet.merge_range(f"{column}4:{column}9", cell)
        sheet.write_column("C1", ["text", "(optional)"])
        sheet.merge_range("A3:C3", "Suspects")
    rows = read_rows(path.read_bytes(), ["id", "name"], ["text"])
    assert [list(row.cells.values()) for row in rows] == [["Suspects", "", ""], ["x", "Pat", ""]]


@pytest.mark.parametrize(
    ("cell", "size", "offset"),
    [
        ("I20", (60, 18), (0, 0)),
        ("I20", (600, 400), (5, 5)),
        ("I20", (8, 4), (50, 14)),
        ("H19", (60, 18), (60, 17)),
        ("H19", (600, 400), (60, 17)),
    ],
)
def test_a_picture_pasted_over_the_art_cell_is_used(path, cell, size, offset):
    with sheet_at(path) as sheet:
        paste(sheet, cell, png(size=size), x_offset=offset[0], y_offset=offset[1])
    found = check_deck(path)
    assert (found.problems, found.notes, colours(found)) == ([], [], {"npc-1": RED})


def test_pictures_are_found_whatever_the_sizes_of_rows(path):
    dice, wanted = Random(1), {}
    with sheet_at(path) as sheet:
        sheet.set_column_pixels("H:I", 300)
        for at, card in enumerate(shipped_deck(), 1):
            sheet.set_row_pixels(at, height := dice.randrange(20, 200))
            if dice.random() < 0.3:
                wanted[card] = (at, 0, 0)
                x, y = dice.randrange(-9, 100), dice.randrange(-5, height // 3)
                picture = png(wanted[card], (100, dice.randrange(height, 300)))
                paste(sheet, f"I{at + 1}", picture, x_offset=x, y_offset=y)
    assert colours(check_deck(path)) == wanted


def test_pictures_in_cells_and_over_merged_cells_are_installed(path, tmp_path):
    with sheet_at(path) as sheet:
        sheet.embed_image("I2", "a.png", {"image_data": png(BLUE)})
        sheet.embed_image("I3", "b.png", {"image_data": png(RED)})
        sheet.merge_range("I20:I22", "the-old-picture.png")
        paste(sheet, "I21", png(BLUE))
    assert not install_deck(tmp_path, path).problems
    arts = {one: art_path(tmp_path, card) for one, card in installed_deck(tmp_path).items()}
    assert {one: upright(art).getpixel((0, 0)) for one, art in arts.items() if art} == {
        **dict.fromkeys(["scooby", "npc-1", "npc-2", "npc-3"], BLUE),
        "shaggy": RED,
    }


def test_a_domino_picture_is_pasted_too_and_leaves_no_file_behind(path):
    book = load_workbook(io.BytesIO(pictures_template(xlsx=True)))
    book.active.add_image(Floating(png()), "C2")
    book.save(path)
    found = check_pictures(path)
    assert colours(found) == {"scooby": RED}
    folder = found.images["scooby"].parent
    del found
    assert not folder.exists()


def test_a_picture_that_cannot_be_used_is_named(path):
    with sheet_at(path) as sheet:
        paste(sheet, "K5", png())
        paste(sheet, "I7", png())
        paste(sheet, "I7", png(BLUE))
        paste(sheet, "I20", io.BytesIO(png().getvalue()[:45]))
    found = check_deck(path)
    assert "the picture at K5 is not used; put its top left" in str(found.notes[0])
    problems = " ".join(map(str, found.problems))
    assert "row 7: 2 pictures lie over I7" in problems
    assert "row 20: the picture 'pasted at I20' is damaged" in problems


def test_a_workbook_has_room_for_photos(path, monkeypatch):
    photo = io.BytesIO()
    Image.frombytes("RGB", (900, 900), Random(1).randbytes(3 * 900**2)).save(photo, "BMP")
    with sheet_at(path) as sheet:
        paste(sheet, "I20", photo)
    assert path.stat().st_size > 2 * 2**20 and list(check_deck(path).images) == ["npc-1"]
    monkeypatch.setattr(workbooks, "MAX_PICTURE_BYTES", 2**20)
    with pytest.raises(Malformed, match="pictures unpack to more than 1 MB"):
        check_deck(path)
