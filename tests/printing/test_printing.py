"""The PDFs are read back and rendered by PDFium, which has no code in common with their writer."""

from argparse import ArgumentParser
from collections import Counter
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from random import Random

import pytest
from PIL import Image, ImageChops, ImageColor, ImageStat
from pypdfium2 import PdfDocument, raw

from mystery_engine.dominoes.tiles import TILES
from mystery_engine.dooing.cards import Card, Effect, Kind, Scoring
from mystery_engine.game import Malformed
from mystery_engine.phrase import Translator
from mystery_table.art import fonts, palette
from mystery_table.cli import main
from mystery_table.cli.print import configure, run
from mystery_table.games.dominoes.pictures import install_pictures
from mystery_table.games.dominoes.printing.booklet import tiles_pdf
from mystery_table.games.dooing.deck.installing import deck_template, install_deck
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.games.dooing.printing.booklet import cards_pdf
from mystery_table.games.dooing.printing.starter import starter_cards
from mystery_table.printing.lettering import LEADING, balanced, fit, width_of
from mystery_table.printing.options import PAPERS, Options

POINTS = 72 / 25.4
CARD, TILE = (63.5, 88.9), (64, 32)
DOTS = 4


def cards(deck=None, art=None, **options):
    return PdfDocument(
        cards_pdf(deck or shipped_deck(), art or {}, Options(**options), Translator())
    )


def tiles(**options):
    return PdfDocument(tiles_pdf({}, Options(**options), Translator()))


def cells(page, size, across, down):
    """Left, top, right and bottom in millimetres, for a grid in the middle of the page."""
    width, height = (side / POINTS for side in page.get_size())
    left, top = (width - across * size[0]) / 2, (height - down * size[1]) / 2
    corners = [(left + x * size[0], top + y * size[1]) for y in range(down) for x in range(across)]
    return [(x, y, x + size[0], y + size[1]) for x, y in corners]


def words(page, cell=None):
    width, height = page.get_size()
    left, top, right, bottom = [side * POINTS for side in cell] if cell else (0, 0, width, height)
    text = page.get_textpage().get_text_bounded(left, height - bottom, right, height - top)
    return " ".join(text.split())


def picture(page, cell=None):
    """At `DOTS` to the millimetre."""
    whole = page.render(DOTS / POINTS).to_pil().convert("RGB")
    return whole.crop([round(side * DOTS) for side in cell]) if cell else whole


def ink(image):
    return 1 - sum(ImageStat.Stat(image).mean) / 3 / 255


def lines_of_text(page):
    """The box of each, in millimetres from the top left."""
    height = page.get_height()
    boxes = [one.get_bounds() for one in page.get_objects([raw.FPDF_PAGEOBJ_TEXT], max_depth=1)]
    return [[side / POINTS for side in (x, height - y2, x2, height - y)] for x, y, x2, y2 in boxes]


def overlap(one, other):
    return min(min(one[n + 2], other[n + 2]) - max(one[n], other[n]) for n in (0, 1))


@pytest.fixture(scope="module", params=PAPERS)
def whole(request):
    return request.param, cards(paper=request.param)


def test_the_first_ten_sheets_are_the_cards_in_deck_order(whole):
    paper, pdf = whole
    assert [side / POINTS for side in pdf[0].get_size()] == pytest.approx(PAPERS[paper], abs=0.01)
    printed = [words(pdf[n], cell) for n in range(10) for cell in cells(pdf[n], CARD, 3, 3)]
    for card, text in zip(shipped_deck().values(), printed, strict=True):
        assert card.id in text.split()
        for part in card.name, card.text, *card.characters:
            assert part in text


def test_the_aid_and_the_staff_sheet_follow_the_cards(whole):
    _, pdf = whole
    assert len(pdf) == 15 and "Owl" in words(pdf[13]) and "Notebook" in words(pdf[14])
    assert "Solve it before midnight" in words(pdf[10])
    assert "mystery-table-reset.txt" in words(pdf[11])
    assert "Staff card" in words(pdf[12])


def test_all_of_it_is_vectors_and_no_words_collide(whole):
    for page in [*whole[1], *tiles(paper=whole[0])]:
        assert not list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        assert all(overlap(*pair) < 0.2 for pair in combinations(lines_of_text(page), 2))


def test_the_crop_marks_are_a_card_apart_and_the_ruler_is_true(whole):
    page = whole[1][0]
    grid = cells(page, CARD, 3, 3)
    left, top = grid[0][:2]
    for x in left, left + 63.5, left + 127, left + 190.5:
        assert ink(picture(page, (x - 0.5, top - 4, x + 0.5, top - 2))) > 0.05
        assert ink(picture(page, (x + 1, top - 4, x + 3, top - 2))) == 0
    ruler = ImageChops.invert(picture(page, (left - 3, top + 1, left - 1.5, top + 80))).getbbox()
    assert (ruler[3] - ruler[1]) / DOTS == pytest.approx(50, abs=0.5)


@pytest.mark.parametrize("low_ink", [False, True])
def test_the_gang_is_outlined_in_blue_and_guests_in_red(low_ink):
    page = cards(only=("velma", "guest-1", "extra-1", "extra-6"), low_ink=low_ink)[0]
    edges = [picture(page, cell).getpixel((9, 260)) for cell in cells(page, CARD, 3, 3)[:4]]
    assert edges == [ImageColor.getrgb(one) for one in (palette.BLUE, palette.RED) * 2]


def test_the_tiles_come_in_tagging_order_with_the_figure_and_the_aid():
    pdf = tiles()
    printed = [words(pdf[n], cell) for n in (0, 1) for cell in cells(pdf[n], TILE, 3, 8)]
    assert [[word for word in text.split() if word in TILES] for text in printed if text] == [
        [tile] for tile in TILES
    ]
    assert "The figure" in words(pdf[2])
    assert "Take the figure!" in words(pdf[3])


@pytest.mark.parametrize("paper", PAPERS)
def test_each_back_lies_behind_its_face(paper):
    pdf = cards(paper=paper, layout="backs", only=("fred", "npc-1", "trap-1", "chase-1", "aid"))
    faces, backs = (
        [ink(picture(pdf[n], cell)) > 0.1 for cell in cells(pdf[n], CARD, 3, 3)[:6]] for n in (0, 1)
    )
    assert faces == [True, True, True, True, False, False]
    assert backs == [True, True, True, False, False, True]
    assert {words(pdf[1], cell) for cell in cells(pdf[1], CARD, 3, 3)[:3]} == {
        "Scooby The Dooing Mystery Table"
    }
    assert [bool(words(page)) for page in pdf][2:] == [True, False]


def test_an_offset_moves_the_backs_and_not_the_faces(tmp_path):
    def inked(*offset):
        asked = "dooing", "--only", "fred", "--backs", "-o", tmp_path / "a.pdf", "--data", tmp_path
        assert print_command(*asked, *offset) == 0
        pages = PdfDocument((tmp_path / "a.pdf").read_bytes())
        return [ImageChops.invert(picture(page)).getbbox() for page in pages]

    (face, back), (same, moved) = inked(), inked("--back-offset", "-1.5", "2,0")
    assert same == face
    assert [(b - a) / DOTS for a, b in zip(back, moved, strict=True)] == pytest.approx(
        [-1.5, 2, -1.5, 2], abs=0.3
    )


@pytest.mark.parametrize(
    "offset",
    [
        "--backs --back-offset 11 0",
        "--backs --back-offset nan 0",
        "--backs --back-offset 0 up",
        "--back-offset 1 0",
    ],
)
def test_an_offset_that_cannot_be_meant_is_refused(tmp_path, offset):
    asked = ["print", "dooing", "-o", str(tmp_path / "a.pdf"), "--data", str(tmp_path)]
    assert main([*asked, *offset.split()]) == 2 and not (tmp_path / "a.pdf").exists()


def test_symbols_and_typed_line_breaks_are_printed():
    card = Card("x", Kind.NPC, "I ♥ Pie ★", text="Run ❤\ufe0f ♠ ✓ 😀\nHide.")
    printed = cards({"x": card}, only=("x",))[0].get_textpage().get_text_bounded()
    assert "I ♥ Pie ★" in printed and "❤♠✓" in printed.replace(" ", "") and "?" not in printed
    assert "Hide." in printed.splitlines()


def test_a_fold_has_the_back_beside_the_face():
    page = cards(layout="fold", only=("fred", "npc-1"))[0]
    row = [words(page, cell) for cell in cells(page, CARD, 4, 2)[:4]]
    assert "Fred" in row[0] and "npc-1" in row[2]
    assert row[1] == row[3] == "Scooby The Dooing Mystery Table"
    page = tiles(layout="fold", only=("van-van",))[0]
    face, _, _, back = cells(page, TILE, 3, 8)[:4]
    assert "van-van" in words(page, face) and ink(picture(page, back)) > 0.4


def test_low_ink_takes_about_a_third_of_the_ink():
    for make in cards, tiles:
        full, low = (sum(ink(picture(page)) for page in make(low_ink=low)) for low in (False, True))
        assert low < full * 0.4


def test_reprints_take_any_spelling_and_a_wrong_id_gets_a_hint():
    assert "shaggy-van" in words(tiles(only=("Van-Shaggy",))[0])
    assert len(cards(only=("TRAP-2", "trap-2"))) == 1
    with pytest.raises(Malformed, match="no piece or sheet 'bribe-81'; did you mean 'bribe-8'"):
        cards(only=("bribe-81",))


def nonsense(dice, most):
    parts = [
        "W" * 40,
        "a",
        " ",
        " ",
        "Ghost ",
        "<b>&amp;",
        "{x}",
        "\n",
        "Ж",
        "e\u0301",
        "鬼",
        "\0(",
    ]
    return "".join(dice.choices(parts, k=dice.choice([1, 3, 10, most])))


def test_lettering_always_fits_its_box():
    dice = Random(4)
    for _ in range(300):
        width, height = dice.uniform(8, 60), dice.uniform(2, 20)
        fitted = fit(nonsense(dice, 100), fonts.DISPLAY, 5, width, height)
        lines, face, size, *_ = balanced(fitted, width)
        assert all(width_of(line, face, size) <= width + 1e-6 for line in lines)
        assert len(lines) * size * LEADING <= height + 1e-4


def test_text_that_cannot_fit_is_cut_short_between_whole_lines():
    lines = fit("ghost story " * 100, fonts.TEXT, 3, 30, 5).lines
    assert len(lines) == 3 and lines[-1].endswith("…")
    assert set(" ".join(lines[:-1]).split()) == {"ghost", "story"}


def test_no_text_overflows_whatever_the_deck():
    dice, deck = Random(4), {}
    for n, kind in enumerate([*Kind] * 3):
        names = tuple(nonsense(dice, 20) for _ in range(dice.choice([0, 1, 2, 5, 30])))
        card = Card(f"{n}" + "w" * dice.choice([1, 200]), kind, nonsense(dice, 99), 999, names)
        deck[card.id] = replace(
            card,
            everyone=n % 3 == 0,
            letter=nonsense(dice, 3),
            effect=Effect(Scoring.CHASE, -999),
            text=nonsense(dice, 300),
        )
    for page in cards(deck, only=tuple(deck)):
        lines = lines_of_text(page)
        assert all(overlap(*pair) < 0.2 for pair in combinations(lines, 2))
        for cell in cells(page, CARD, 3, 3):
            for line in (line for line in lines if overlap(line, cell) > 0):
                assert min(line[0] - cell[0], line[1] - cell[1]) > 2
                assert min(cell[2] - line[2], cell[3] - line[3]) > 2


def test_an_owners_picture_is_upright_and_in_proportion(tmp_path):
    image = Image.new("RGB", (400, 800), "black")
    image.paste("white", (0, 400, 400, 800))
    image.save(tmp_path / "own.png")
    page = cards(art={"fred": tmp_path / "own.png"}, only=("fred",))[0]
    face = picture(page, cells(page, CARD, 3, 3)[0])
    above, below, beside = (face.getpixel(at) for at in ((127, 80), (127, 160), (80, 80)))
    assert (above, below) == ((0, 0, 0), (255, 255, 255))
    assert beside not in (above, below)


def print_command(*arguments):
    parser = ArgumentParser()
    configure(parser)
    return run(parser.parse_args(map(str, arguments)))


def test_the_command_prints_a_spreadsheet_or_the_installed_deck(tmp_path, capsys):
    own, pdf = tmp_path / "own.csv", tmp_path / "out.pdf"
    own.write_bytes(deck_template(xlsx=False).replace(b"Cold Pizza", "Кофе Dvořák 鬼".encode()))
    command = ["dooing", "--only", "bribe-1, staff", "-o", pdf, "--data", tmp_path]
    assert print_command(*command, "--deck", own) == 0
    assert "Кофе Dvořák ?" in words(PdfDocument(pdf.read_bytes())[0])
    assert "The fonts lack 鬼" in capsys.readouterr().err
    proof = pdf.read_bytes()
    install_deck(tmp_path, own)
    assert print_command(*command) == 0
    assert pdf.read_bytes() == proof


def test_renamed_pictures_are_on_the_tiles_and_the_aid(tmp_path):
    own, pdf = tmp_path / "own.csv", tmp_path / "out.pdf"
    own.write_text("picture,name\nscooby,Espresso\n")
    install_pictures(tmp_path, own)
    assert print_command("dominoes", "-o", pdf, "--data", tmp_path) == 0
    first, *_, aid, _, _, _ = PdfDocument(pdf.read_bytes())
    assert "Espresso" in words(first) and "Espresso is the special picture" in words(aid)


def test_a_refused_print_leaves_the_old_file(tmp_path, capsys):
    own, pdf = tmp_path / "own.csv", tmp_path / "out.pdf"
    own.write_bytes(deck_template(xlsx=False).replace(b"bribe-2,", b"bribe-1,"))
    pdf.write_text("old")
    command = ["dooing", "-o", pdf, "--data", tmp_path]
    assert print_command(*command, "--deck", own) == 1
    assert "own.csv:33:" in capsys.readouterr().err
    with pytest.raises(Malformed):
        print_command(*command, "--only", "nothing")
    assert pdf.read_text() == "old"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a disk that is always full")
def test_a_full_disk_is_reported_with_the_files_name(tmp_path, capsys):
    assert main(["print", "dominoes", "--only=van-van", "-o/dev/full", f"--data={tmp_path}"]) == 1
    assert "/dev/full: No space left" in capsys.readouterr().err


def printed_by_command(tmp_path, *options):
    status = main(["print", *options, "-o", str(tmp_path / "out.pdf"), "--data", str(tmp_path)])
    return status or [words(page) for page in PdfDocument((tmp_path / "out.pdf").read_bytes())]


def test_a_language_reaches_the_cards_and_a_rule_reaches_the_aid(tmp_path):
    card, aid = printed_by_command(tmp_path, "dooing", "--only", "npc-1,aid", "--language", "es")
    assert "Conserje" in card and "UNDO takes" not in aid
    usual, timed = (
        printed_by_command(tmp_path, "dooing", "--only", "aid", *rule)
        for rule in ((), ("--rule", "ending=timed"))
    )
    assert usual != timed and "Acquittal" in timed[0]
    assert printed_by_command(tmp_path, "dooing", "--rule", "ending=soon") == 2


def test_the_starters_cards_speak_of_the_mystery_and_carry_no_points():
    deck, pdf = shipped_deck(), cards(starter=True, codes=True)
    faces = [words(page, cell) for page in [*pdf][:4] for cell in cells(page, CARD, 3, 3)]
    headings = {Kind.NPC: "Suspect", Kind.LOCATION: "Place", Kind.ACCUSATION: "Thing"}
    for piece, face in zip(starter_cards(deck), faces, strict=True):
        card, face = deck[piece], face.replace(deck[piece].text, "").replace(piece, "")
        assert face.startswith(headings.get(card.kind, card.kind.value.title()))
        assert "tap" in face.lower()
        assert not any(one in face for one in (*"0123456789", "NPC", "Acquittal", *card.characters))


def test_the_starter_keeps_every_face_up_card_and_refuses_what_it_cannot_be(tmp_path):
    deck = shipped_deck()
    kinds = Counter(deck[card].kind for card in starter_cards(deck))
    assert [kinds[one] for one in (Kind.NPC, Kind.LOCATION, Kind.ACCUSATION)] == [6, 6, 6]
    assert [kinds[one] for one in (Kind.BRIBE, Kind.TRAP, Kind.CHASE)] == [6, 6, 6]
    assert kinds.total() == 36
    for clash in ["--fold"], ["--only", "aid"], ["--rule", "ending=timed"]:
        assert printed_by_command(tmp_path, "dooing", "--starter", *clash) == 2
