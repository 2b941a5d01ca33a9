"""Decks, records and tag maps as people save them: read as they were meant, or named."""

import io
import json
import os
from contextlib import closing
from datetime import date
from importlib.metadata import version
from zipfile import ZipFile

import pytest
from openpyxl import Workbook
from PIL import Image

from mystery_engine.game import Malformed
from mystery_table.cli import main
from mystery_table.cli.record_files import read_record_file
from mystery_table.decks.images import upright
from mystery_table.files import write_output
from mystery_table.games.dominoes.pictures import check_pictures
from mystery_table.games.dooing.deck.checking import check_deck
from mystery_table.games.dooing.deck.installing import deck_sheet
from mystery_table.games.dooing.deck.reading import SHIPPED, read_deck, read_deck_file
from mystery_table.games.dooing.deck.translated import translated_decks
from mystery_table.games.dooing.names import place_and_monster
from mystery_table.spreadsheets import read_rows
from mystery_table.spreadsheets.rows import MAX_ROWS
from mystery_table.store.store import Store

NAMES = ["Óscar", "Ñ", "Érica", "Seán", "José María", "Zoë", "Øystein", "D\u2019Arcy"]


@pytest.fixture
def saved(tmp_path):
    def save(content, encoding="utf-8"):
        path = tmp_path / "file"
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


def workbook(value, style="General", row=2, column="D"):
    """One card, whose text is `value`."""
    book, file = Workbook(), io.BytesIO()
    book.active.append(["id", "kind", "name", "text", "points", "characters"])
    for at, cell in enumerate(["x", "chase", "Run", "Boo", 1, "Anyone"], 1):
        book.active.cell(row, at, cell)
    book.active[f"{column}{row}"] = value
    book.active[f"{column}{row}"].number_format = style
    book.save(file)
    return file.getvalue()


def said(findings):
    return " ".join(map(str, findings))


@pytest.mark.parametrize("heading", ["qty", "Quantity", "COPIES", "count", "Cantidad"])
def test_a_quantity_makes_copies(saved, heading):
    deck = read_deck(saved(f"id,kind,name,{heading}\na,npc,Pat,2\nb,npc,Sam,\n"))
    assert list(deck) == ["a", "a-2", "b"]


@pytest.mark.parametrize(
    ("headings", "advice"),
    [
        ("copys,text", "'copys' is not used; did you mean 'copies'?"),
        ("Anzahl,text", "'effect' or 'art' or 'copies'"),
        ("copies,qty", "'qty' is not used, because another column gives the copies"),
    ],
)
def test_a_column_that_is_passed_over_is_told_the_right_heading(saved, headings, advice):
    assert advice in said(check_deck(saved(f"id,kind,name,{headings}\na,npc,Pat,2,2\n")).notes)


def test_headings_may_be_spanish(saved):
    rows = translated_decks()["es"].read_text("utf-8").partition("\n")[2]
    path = saved(f"ID,Tipo,Nombre,Puntos,Personajes,Letra,Efecto,Texto\n{rows}")
    assert read_deck(path) == read_deck(translated_decks()["es"])


def test_a_quantity_can_be_raised_on_a_downloaded_deck(saved):
    deck = read_deck(saved("id,kind,name,qty\na,npc,Pat,3\nb,npc,Sam\nb-2,npc,Kim\n"))
    assert read_deck(saved(deck_sheet(deck, xlsx=True))) == deck
    raised = deck_sheet(deck).replace(b"Pat,,,,,,,3", b"Pat,,,,,,,4")
    assert list(read_deck(saved(raised))) == ["a", "a-2", "a-3", "a-4", "b", "b-2"]


def test_copies_pass_over_the_ids_of_other_rows(saved):
    deck = read_deck(saved("id,kind,name,qty\na,npc,Pat,3\na-2,npc,Sam,\n"))
    assert {one: card.name for one, card in deck.items()} == {
        **dict.fromkeys(["a", "a-3", "a-4"], "Pat"),
        "a-2": "Sam",
    }


@pytest.mark.parametrize(
    ("typed", "place", "monster"),
    [
        *((f"Car Park{mark}Clamp", "Car Park", "Clamp") for mark in ("/", " /", "/\n", "|", "\\")),
        ("24/7 Diner/Cook", "24/7 Diner", "Cook"),
        ("AC/DC Hall / Roadie", "AC/DC Hall", "Roadie"),
        ("Pier 9/Squid", "Pier 9", "Squid"),
        *((name, name, name) for name in ("24/7 Diner", "AC/DC Hall/Roadie", "Mill - Ghost")),
    ],
)
def test_a_location_names_a_place_and_a_monster(saved, typed, place, monster):
    found = check_deck(saved(f'{SHIPPED.read_text("utf-8")}x,location,"{typed}"\n'))
    assert place_and_monster(found.cards["x"].name) == (place, monster)
    assert ("write 'Place / Monster'" in said(found.notes)) == (place == monster)


@pytest.mark.parametrize(
    ("old", "new", "cause", "short"),
    [
        ("Land Agent Lotts", "caretaker creak", "called caretaker creak (rows 20 and 21)", "susp"),
        ("Foggy Pier", "Old Mill", "two places are called Old Mill (rows 26 and 27)", "places"),
        ("Glowing Paint", "Muddy Boots", "evidence are called Muddy Boots", "pieces"),
    ],
)
def test_two_cards_that_a_mystery_cannot_tell_apart_are_named(saved, old, new, cause, short):
    found = check_deck(saved(SHIPPED.read_text("utf-8").replace(old, new)))
    twins, count = map(str, found.notes)
    assert not found.problems and cause in twins
    assert f"a full mystery has 6 {short}" in count and "this deck has 5" in count


def test_no_filled_column_is_dropped_unannounced(saved, caplog):
    path = saved("id,kind,name,How many,empty,,copies,qty\na,npc,Pat,2,,x,1,3\n")
    notes = said(check_deck(path).notes)
    assert "'How many'" in notes and "F, which has no heading" in notes and "'qty'" in notes
    assert "empty" not in notes
    assert list(read_deck(path)) == ["a"] and "'How many' is not used" in caplog.text
    assert "'colour'" in said(check_pictures(saved("picture,name,colour\nvan,Bus,red\n")).notes)
    assert "column ZZ" in said(check_deck(saved(workbook("far", column="ZZ"))).notes)


@pytest.mark.parametrize(
    ("value", "style", "shown"),
    [
        ("Run._x000D_\nHide.", "General", "Run.\nHide."),
        ("Run._x000d_Hide.", "General", "Run.\nHide."),
        ("Run.\nHide.", "General", "Run.\nHide."),
        (0.5, "0%", "50%"),
        (0.125, "0.0%", "12.5%"),
        (7, "000", "007"),
        (2.5, "0.00", "2.50"),
        (0.1 + 0.2, "General", "0.3"),
        (True, "General", "TRUE"),
    ],
)
def test_a_workbooks_cell_is_read_as_it_is_shown(saved, value, style, shown):
    assert read_deck(saved(workbook(value, style)))["x"].text == shown


@pytest.mark.parametrize(
    ("value", "style"),
    [(date(2026, 11, 7), "d-mmm"), ("#N/A", "General"), (5, '"£"0.00'), ("=A1", "General")],
)
def test_a_cell_that_cannot_be_read_as_shown_is_named(saved, value, style):
    assert "the cell D2 " in said(check_deck(saved(workbook(value, style))).problems)


def test_points_are_a_number_in_any_format_but_a_percentage(saved):
    assert read_deck(saved(workbook(3, "#,##0.00", column="E")))["x"].points == 3
    assert "'100%'" in said(check_deck(saved(workbook(1, "0%", column="E"))).problems)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\v"])
def test_a_line_break_in_a_csv_cell_is_kept(saved, end):
    deck = read_deck(saved(f'id,kind,name,text\nx,npc,Pat,"Run. {end}Hide."\n'))
    assert deck["x"].text == "Run.\nHide."


def test_a_card_far_down_is_read_and_too_many_rows_are_refused(saved):
    far = "id,kind,name\n" + "\n" * 20_000 + "x,npc,Pat\n"
    for content in far, workbook("Boo", row=20_002):
        assert read_deck_file(saved(content)).rows == {"x": 20_002}
    with pytest.raises(Malformed, match=f"limit of {MAX_ROWS}"):
        read_rows(b"id\n" + b"x\n" * (MAX_ROWS + 1), ["id"])


def test_a_second_sheet_of_cards_is_named(saved):
    book, file = Workbook(), io.BytesIO()
    for sheet in book.active, book.create_sheet("More"):
        sheet.append(["id", "kind", "name"])
        sheet.append(["x", "npc", "Pat"])
    book.save(file)
    assert "the sheet 'More' is not used" in said(check_deck(saved(file.getvalue())).notes)


def test_a_workbook_that_claims_a_billion_rows_is_refused(saved):
    file = io.BytesIO()
    with ZipFile(io.BytesIO(workbook("Boo", row=77))) as old, ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'<row r="77"', b'<row r="999999999"'))
    with pytest.MonkeyPatch.context() as patch, pytest.raises(Malformed, match="more cells"):
        patch.setattr("mystery_table.spreadsheets.workbooks.MAX_CELLS", 1000)
        read_deck(saved(file.getvalue()))


def test_sixteen_bit_greys_are_kept(tmp_path):
    picture = Image.new("I;16", (2, 1))
    picture.putdata([200 * 257, 30 * 257])
    picture.save(tmp_path / "grey.png")
    shown = upright(tmp_path / "grey.png").convert("L")
    assert [shown.getpixel((x, 0)) for x in (0, 1)] == [200, 30]


def test_letters_that_cannot_be_printed_are_named_and_symbols_are_not(saved, capsys):
    main(
        ["deck", "check", str(saved("id,kind,name,text\nx,npc,I ♥ ★,\ny,npc,Pat,שלום\n")), "--json"]
    )
    printed = capsys.readouterr()
    [note] = [one for one in json.loads(printed.out)["notes"] if "fonts" in one["message"]]
    assert note["row"] == 3 and "ש" in note["message"] and "ש" in printed.err
    assert "中" in said(check_pictures(saved("picture,name\nvan,中\n")).notes)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_a_records_names_are_kept(saved, encoding, caplog):
    for name in NAMES:
        record = read_record_file(saved(f"game dominoes\nplayer {name}\nplayer Ben\n", encoding))
        assert record.setup.players[0].name == name
    assert ("Ó is a guess" in caplog.text) == (encoding == "cp1252")


def test_a_tag_maps_names_are_kept_from_windows(saved, tmp_path):
    for at, name in enumerate(NAMES):
        text = f"box,game,piece,uid\r\nCaja {name},dominoes,van-van,04:A1:B2:0{at}\r\n"
        assert main(["box", "import", str(saved(text, "cp1252")), "--data", str(tmp_path)]) == 0
    with closing(Store(tmp_path)) as store:
        assert set(store.tags.boxes()) == {f"Caja {name}" for name in NAMES}


def test_a_remark_or_a_total_under_a_table_is_passed_over(saved, tmp_path, caplog):
    found = check_pictures(saved("picture,name\nvan,Bus\nAsk Pat about these\n"))
    assert (found.names, found.problems) == ({"van": "Bus"}, [])
    assert "row 3: this is no picture" in said(found.notes)
    path = saved("box,game,piece,uid,format\nOwl,dominoes,van-van,04:A1:B2:01,1\nTotal,,,,3\n")
    assert main(["box", "import", str(path), "--data", str(tmp_path)]) == 0
    assert ":3: this is no piece" in caplog.text


@pytest.mark.parametrize("cards", [2, 90])
def test_a_windows_e_acute_is_not_taken_for_cyrillic(saved, tmp_path, cards):
    pieces = enumerate(list(read_deck(SHIPPED))[:cards])
    rows = [f"José box,dooing,{card},04:A1:B2:C3:D4:E5:{at:02X}" for at, card in pieces]
    path = saved("\r\n".join(["box,game,piece,uid", *rows]), "cp1252")
    assert main(["box", "import", str(path), "--data", str(tmp_path)]) == 0
    with closing(Store(tmp_path)) as store:
        assert list(store.tags.boxes()) == ["José box"]


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "utf-16"])
def test_a_decks_accents_are_kept(saved, encoding):
    spanish = translated_decks()["es"]
    assert read_deck(saved(spanish.read_text("utf-8"), encoding)) == read_deck(spanish)


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman"])
def test_the_pictures_accents_are_kept_and_called_a_guess(saved, encoding):
    found = check_pictures(saved("picture,name\nvan,Peña\nfred,Müller\n", encoding))
    assert found.names == {"van": "Peña", "fred": "Müller"}
    assert "ñ ü is a guess" in said(found.notes)


def test_one_capital_with_an_accent_does_not_make_a_deck_a_macs(saved):
    text = SHIPPED.read_text("utf-8").replace("Velma", "Óscar")
    found = check_deck(saved(text, "cp1252"))
    assert found.cards["velma"].name == "Óscar" and "save it as UTF-8" in said(found.notes)


@pytest.mark.parametrize(
    "command",
    ["print dominoes --only van-van --data {0} -o {0}/old.pdf", "deck template {0}/new.xlsx"],
)
def test_a_failed_write_leaves_what_was_there(tmp_path, monkeypatch, capsys, command):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "old.pdf").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    assert main([word.format(tmp_path) for word in command.split()]) == 1
    assert f"{command[-7:].lstrip('.')}: No space left" in capsys.readouterr().err
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_a_template_into_no_folder_is_a_message(tmp_path, capsys):
    assert main(["deck", "template", str(tmp_path / "no" / "deck.xlsx")]) == 1
    assert "deck.xlsx: No such file" in capsys.readouterr().err


def test_output_follows_a_link_and_keeps_the_files_mode(tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to("real")
    write_output(tmp_path / "link", b"new")
    assert (tmp_path / "real").read_bytes() == b"new"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600


def test_the_version_is_printed(capsys):
    with pytest.raises(SystemExit) as ended:
        main(["--version"])
    assert ended.value.code == 0
    assert capsys.readouterr().out == f"mystery-table {version('mystery-table')}\n"
