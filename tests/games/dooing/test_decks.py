import json
import os
from collections import Counter
from random import Random

import pytest
from PIL import Image

from mystery_engine.dominoes.tiles import TILES
from mystery_engine.dooing.cards import Card, Effect, Kind, Scoring
from mystery_engine.game import Malformed
from mystery_engine.phrase import Translator
from mystery_engine.record import read_record, write_record
from mystery_table.cli import main
from mystery_table.decks.images import upright
from mystery_table.decks.installed import installed_pictures, picture_terms
from mystery_table.games.catalog import GAMES
from mystery_table.games.dominoes.pictures import install_pictures
from mystery_table.games.dooing.deck.checking import check_deck, table_sizes
from mystery_table.games.dooing.deck.in_use import art_path, installed_deck
from mystery_table.games.dooing.deck.installing import deck_template, install_deck
from mystery_table.games.dooing.deck.reading import SHIPPED, read_deck, shipped_deck
from mystery_table.games.dooing.deck.translated import translated_decks
from mystery_table.virtual.bot_games import seat_bots

HEADER = "id,kind,name,points,characters,letter,effect,text,art,copies\n"
NAMES = ["Velma", "Fred", "Sandy", "Salt and Pepper", "The Magician", "Zoë", "G", "H", "I", "J"]
CAST = "".join(f"c{n},{'gang' if n < 5 else 'guest'},{name}\n" for n, name in enumerate(NAMES))
FIRST = 12


@pytest.fixture
def sheet(tmp_path):
    """Writes the cast and the given rows, which start at row FIRST."""

    def write(*rows):
        path = tmp_path / "deck.csv"
        path.write_text(HEADER + CAST + "\n".join(rows), encoding="utf-8")
        return path

    return write


def test_the_shipped_deck_keeps_the_original_counts_and_is_clean():
    found, deck = check_deck(SHIPPED), shipped_deck()
    assert (found.problems, found.notes, found.cards) == ([], [], deck)
    counts = Counter(card.kind for card in deck.values())
    assert [counts[kind] for kind in Kind] == [5, 5, 8, 6, 6, 18, 14, 16, 6, 6]
    assert len({card.text for card in deck.values() if card.text}) == 90
    assert len({card.effect for card in deck.values() if card.effect}) == 6
    assert table_sizes(deck) == list(range(2, 11))


@pytest.mark.parametrize("xlsx", [False, True])
def test_the_template_reads_back_as_the_shipped_deck(tmp_path, xlsx):
    (tmp_path / "deck").write_bytes(deck_template(xlsx=xlsx))
    assert list(read_deck(tmp_path / "deck").items()) == list(shipped_deck().items())


@pytest.mark.parametrize(
    ("cell", "names", "everyone"),
    [
        ("velma / FRED", ("Velma", "Fred"), False),
        ("Velma, Sandy, and Fred", ("Velma", "Sandy", "Fred"), False),
        ("Fred and salt and pepper & magician", ("Fred", "Salt and Pepper", "The Magician"), False),
        ("ZOE\u0308;c0/Velma/", ("Zoë", "Velma"), False),
        ("ANYONE", (), True),
        ("Everyone But  velma", ("Velma",), True),
        ("anyone except Fred or Velma", ("Fred", "Velma"), True),
    ],
)
def test_names_as_people_type_them(sheet, cell, names, everyone):
    card = read_deck(sheet(f'x,chase,Run,1,"{cell}"'))["x"]
    assert (card.characters, card.everyone) == (names, everyone)


@pytest.mark.parametrize("cell", ["2", " 2.0", '"2,00"', "+2", "2 pts", "2.00E+00"])
def test_points_as_people_type_them(sheet, cell):
    assert read_deck(sheet(f"x,Bribes,Pie,{cell},Fred"))["x"].points == 2


def test_other_cells_as_people_type_them(sheet):
    rows = "Suspects", "n,NPC,Pat,-,n/a,,Monsters \u2212 1", "a,Accusation,Mud,,,a", "e,extra,fred"
    deck = read_deck(sheet(*rows, "p,Location/Monster,Mill,,,,,,,2"))
    assert deck["n"] == Card("n", Kind.NPC, "Pat", effect=Effect(Scoring.MONSTER, -1))
    assert (deck["a"].letter, deck["e"].character) == ("A", "Fred")
    assert list(deck)[-2:] == ["p", "p-2"]


FAULTS = {
    "b1,bribe,Pie,2,Velam": "'Velam' is not one of the Gang or the Guests; did you mean 'Velma'?",
    "c0,npc,Pat": "the id 'c0' is used twice: first in row 2",
    "a1,accusation,Mud,,,A": "Accusation A has no Acquittal",
    "a2,acquittal,Mud,,,B": "Acquittal B has no Accusation",
    "a3,accusation,Mud": "has no letter",
    "t1,trpa,Net,2,Fred": "did you mean 'trap'?",
    "t2,trap,Net,2.5,Fred": "not '2.5'",
    "t3,trap,Net,-1,Fred": "not '-1'",
    "t4,trap,Net,1.000,Fred": "not '1.000'",
    "t5,trap,Net,,Fred": "has no points",
    "t6,trap,Net,2": "has no characters",
    "t 7,trap,Net,2,Fred": "must be one word",
    ",trap,Net,2,Fred": "has no id",
    "n1,npc,Pat,,,,Ghost +1": "the effect 'Ghost +1' is not",
    "n2,npc,Pat,,,,,,gone.png": "no picture 'gone.png'",
    "n3,npc,Pat,,,,,,deck.csv": "is damaged, or is not one of PNG",
    "n4,npc,Pat,,,,,a,,1,b": "beyond the last column",
    'n5,npc,Pat,,,,,"Boo\nn6,npc,Sam,,,,,"Boo"': "a quotation mark is left open",
    f"t8,trap,Net,2,{'Fred/' * 50}": "at most 40 characters",
    "g1,guest,fred": "give a second one the kind 'extra'",
    "e1,extra,Twins,,Fred/Velma": "the one character that it copies",
}


def test_every_problem_is_listed_with_its_row(sheet):
    problems = check_deck(sheet(*FAULTS)).problems
    assert [row for row, _ in problems] == list(range(FIRST, FIRST + len(FAULTS)))
    for problem, expected in zip(problems, FAULTS.values(), strict=True):
        assert expected in problem.message


def test_a_slip_in_a_characters_row_is_not_blamed_on_the_cards_that_name_them(sheet):
    problems = check_deck(sheet("g,gest,Pat", "b,bribe,Pie,1,Pat")).problems
    assert [row for row, _ in problems] == [FIRST]


def test_a_record_takes_a_small_deck_that_the_check_refuses(tmp_path):
    path = tmp_path / "small.csv"
    path.write_text("id,kind,name\nv,gang,Velma\nn,npc,Pat\n")
    assert list(read_deck(path)) == ["v", "n"]
    assert "no table can be dealt" in check_deck(path).problems[0].message


def test_a_record_refuses_a_row_that_makes_no_sense(sheet):
    with pytest.raises(Malformed, match=rf"deck\.csv:{FIRST}: the points"):
        read_deck(sheet("t,trap,Net,lots,Fred"))


def test_a_mangled_deck_is_reported_and_never_crashes(tmp_path):
    dice, path, refused = Random(4), tmp_path / "deck.csv", 0
    for _ in range(60):
        text = list(SHIPPED.read_text(encoding="utf-8"))
        for _ in range(8):
            text[dice.randrange(len(text))] = dice.choice('",\n/-9 \0é')
        path.write_text("".join(text), encoding="utf-8")
        try:
            refused += bool(check_deck(path).problems)
        except Malformed:
            refused += 1
    assert refused > 30


def test_installing_copies_the_art_upright_and_small(sheet, tmp_path):
    data, exif = tmp_path / "data", Image.Exif()
    exif[0x0112] = 6
    (tmp_path / "Art").mkdir()
    Image.new("RGB", (2000, 1000)).save(tmp_path / "Art" / "Pat.JPG", exif=exif)
    assert not install_deck(data, sheet("n,npc,Pat,,,,,,art\\pat.jpg")).problems
    (tmp_path / "Art" / "Pat.JPG").unlink()
    deck = installed_deck(data)
    with Image.open(art_path(data, deck["n"])) as image:
        assert (image.format, image.size) == ("PNG", (500, 1000))
    assert art_path(data, deck["c0"]) is None
    assert art_path(data, Card("x", Kind.NPC, "X", art="../deck.json")) is None


def test_art_comes_only_from_the_decks_own_folder(sheet, tmp_path):
    Image.new("RGB", (9, 9)).save(tmp_path / "private.png")
    (tmp_path / "upload").mkdir()
    path = sheet("n,npc,Pat,,,,,,../private.png").rename(tmp_path / "upload" / "deck.csv")
    assert "no picture" in check_deck(path).problems[0].message


def test_a_bad_deck_or_a_failed_write_never_replaces_a_good_one(sheet, tmp_path, monkeypatch):
    data = tmp_path / "data"
    install_deck(data, sheet("n,npc,Pat"))
    good = installed_deck(data)
    assert install_deck(data, sheet("b,bribe,Pie,2,Nobody")).problems

    def full(_):
        raise OSError("full")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="full"):
        install_deck(data, sheet("n,npc,Sam"))
    assert installed_deck(data) == good != shipped_deck()
    assert [path.name for path in (data / "decks").iterdir()] == ["deck.json"]


def test_a_saved_game_keeps_its_own_cards(sheet, tmp_path):
    install_deck(tmp_path, sheet("n,npc,Pat"))
    saved = write_record(seat_bots(GAMES["dooing"], 3, Random(1), {}, installed_deck(tmp_path)), [])
    install_deck(tmp_path, sheet("n,npc,Sam"))
    record = read_record(saved, lambda _: installed_deck(tmp_path), GAMES)
    assert record.setup.pieces["n"].name == "Pat"


@pytest.mark.parametrize("stored", ["{", '{"format": 2, "entries": []}', "[]"])
def test_a_damaged_install_gives_way_to_the_shipped_deck(tmp_path, caplog, stored):
    (tmp_path / "decks").mkdir()
    (tmp_path / "decks" / "deck.json").write_text(stored)
    assert installed_deck(tmp_path) == shipped_deck()
    assert "deck.json" in caplog.text


def test_domino_pictures_are_renamed_and_replaced_but_keep_their_ids(tmp_path):
    path = tmp_path / "pictures.csv"
    Image.new("RGBA", (9, 9)).save(tmp_path / "bus.png")
    path.write_text("Picture;Name;Art\nVan;Bus;bus.png\nghost;Ghost;\n")
    assert not install_pictures(tmp_path, path).problems
    path.write_text("picture,name\nvan,fred\ngohst,Boo\nvan,Car\n")
    assert [row for row, _ in install_pictures(tmp_path, path).problems] == [2, 3, 4]
    assert picture_terms(tmp_path) == {"van": "Bus"}
    assert Translator(terms=picture_terms(tmp_path))(TILES["van-ghost"].name) == "Bus-Ghost"
    assert [key for key, one in installed_pictures(tmp_path).items() if one.image] == ["van"]


@pytest.mark.parametrize("name", ["baraja.csv", "baraja.xlsx"])
def test_the_template_comes_in_spanish(tmp_path, name):
    assert main(["deck", "template", "--language", "es", str(tmp_path / name)]) == 0
    assert read_deck(tmp_path / name) == read_deck(translated_decks()["es"]) != shipped_deck()


def test_from_the_template_to_an_installed_deck_and_back(tmp_path, capsys):
    path, data = tmp_path / "mine.csv", ["--data", str(tmp_path)]
    assert main(["deck", "template", str(path)]) == 0
    path.write_bytes(path.read_bytes().replace(b"Velma", b"Wilma"))
    assert main(["deck", "template", str(path)]) == 1
    assert main(["deck", "install", str(path), *data]) == 0
    assert installed_deck(tmp_path)["velma"].name == "Wilma"
    assert main(["deck", "reset", *data]) == 0
    assert installed_deck(tmp_path) == shipped_deck()
    assert "No problems in 90 cards" in capsys.readouterr().out


def test_check_prints_the_deck_as_it_was_understood(sheet, capsys):
    path = sheet("t,Trap,Net,2.0,fred and Velam")
    assert main(["deck", "check", str(path), "--json"]) == 1
    printed = capsys.readouterr()
    report = json.loads(printed.out)
    assert report["cards"][-1]["characters"] == ["Fred", "Velam"]
    assert [problem["row"] for problem in report["problems"]] == [FIRST]
    assert f"{path}:{FIRST}: 'Velam'" in printed.err
    assert main(["deck", "check", str(path.with_name("gone.csv"))]) == 2


def test_pictures_that_are_costly_to_decode_have_lower_limits(tmp_path):
    photo = Image.new("L", (4100, 4000))
    photo.save(tmp_path / "plain.jpg")
    photo.save(tmp_path / "progressive.jpg", progressive=True)
    photo.crop((0, 0, 2100, 2000)).save(tmp_path / "big.webp", method=0)
    assert upright(tmp_path / "plain.jpg").width == 1000
    for name, most in (("progressive.jpg", 16), ("big.webp", 4)):
        with pytest.raises(Malformed, match=f"more than {most} million pixels"):
            upright(tmp_path / name)
