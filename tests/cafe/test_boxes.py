"""The tag registry, the tag map, and the `tag` and `box` commands."""

import io
import json
import os
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest
from gpiozero import Device

from mystery_engine.dominoes.tiles import TILES
from mystery_engine.game import Malformed
from mystery_hardware.clock import RealClock
from mystery_hardware.readers.reader import RC522Reader
from mystery_hardware.simulated.chip import SimulatedChip
from mystery_hardware.simulated.modules import SimulatedPi
from mystery_hardware.simulated.tags import SimulatedTag
from mystery_table.cafe.boxes.names import EMBLEMS, free_names
from mystery_table.cafe.boxes.tag_map import import_map, write_map
from mystery_table.cafe.boxes.tagging import Stack
from mystery_table.cli import main
from mystery_table.games.catalog import GAMES
from mystery_table.spreadsheets import write_xlsx
from mystery_table.store.store import Store
from mystery_table.store.tags import VIRTUAL_BOX, InUse, Row
from mystery_table.views import Tone
from mystery_table.virtual.box import tag_box
from tests.boxed import BAT, CARDS, OWL, PIECES, STOCK, fill, place, uid

HEADER = "box,game,piece,uid,missing,format\n"
BLANK = "04AABBCCDDEEFF"


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield store


@pytest.fixture
def tags(store):
    return store.tags


@pytest.fixture
def run(store, capsys, monkeypatch):
    def ran(*words, typed=None):
        if typed is not None:
            monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(typed)))
            words += ("--reader", "stdin")
        return main([*words, "--data", str(store.data)]), *capsys.readouterr()

    return ran


def test_a_tag_in_use_is_refused_for_a_piece_and_for_a_staff_card(tags):
    fill(tags, ["velma"])
    tags.set_staff_cards([BLANK])
    for taken in uid("velma"), BLANK:
        stack = Stack(tags, STOCK, OWL, GAMES["dooing"], [CARDS["scooby"]])
        assert stack.tap(taken).tone is Tone.REFUSED and stack.piece
    with pytest.raises(InUse):
        tags.set_staff_cards([uid("velma")])
    assert ([row.piece for row in tags.rows()], tags.staff_cards()) == (["velma"], [BLANK])


def test_the_revision_rises_exactly_when_the_rows_change(tags):
    dice = Random(1)
    for _ in range(200):
        piece = place(dice.choice(PIECES[:3]), dice.choice((OWL, VIRTUAL_BOX)))
        tag, missing = uid(dice.choice(PIECES[:4])), dice.random() < 0.5
        rows, revision = tags.rows(), tags.revision()
        match dice.randrange(4):
            case 0:
                tags.apply([Row(piece.box, piece.game, piece.piece, tag, missing)])
                assert tags.find(tag) == piece
            case 1:
                tags.mark([piece], missing=missing)
            case 2:
                tags.apply([tags.row(piece)._replace(uid=None)])
            case 3:
                if found := tags.tapped(tag):
                    assert not tags.row(found).missing
        assert (tags.revision() > revision) == (tags.rows() != rows)
        assert all(row.uid or row.missing for row in tags.rows())


def test_the_virtual_box_is_not_listed_and_is_written_once(store, tags, run, monkeypatch):
    tag_box(store)
    tags.mark([place("velma", VIRTUAL_BOX)], missing=True)
    assert (tags.boxes(), tags.rows(), tags.revision()) == ([], [], 0)
    assert run("box", "export")[:2] == (1, "")
    monkeypatch.setattr(store.database, "writing", None)
    tag_box(store)
    assert tags.missing(VIRTUAL_BOX, "dooing") == {"velma"}


def test_there_is_always_a_name_for_one_more_box():
    assert free_names(["OWL BOX"])[0] == BAT
    assert free_names([*EMBLEMS, "Box 11"]) == ["Box 12"]


def test_a_map_takes_boxes_to_another_table_whole_and_in_print_order(tags, tmp_path):
    fill(tags)
    tags.apply([Row('=Café, "2"', "dooing", "other-deck", "12345E12", True)])
    tags.mark([place("velma"), place("fred", BAT)], missing=True)
    written = write_map(tags.rows(), STOCK)
    lines = written.decode().splitlines()
    assert lines[1].startswith("\"'=Café")
    assert lines[3] == "Owl box,dooing,scooby,04:00:00:00:00:00:00,,Scooby,1"
    assert [line.split(",")[2] for line in lines[3:]] == PIECES
    with closing(Store(tmp_path / "other")) as other:
        import_map(other.tags, STOCK, written)
        assert other.tags.rows() == tags.rows()


@pytest.mark.parametrize(
    "data",
    [
        b"Our tags\n\n UID ;Piece;Game;Box\n04 aa bb cc dd ee ff;Van-Fred;Dominoes;OWL  box\n",
        write_xlsx(
            ["box", "game", "piece", "uid", "format"], [[OWL, "dominoes", "fred-van", BLANK, 1.0]]
        ),
    ],
    ids=["csv", "xlsx"],
)
def test_a_map_reads_as_people_save_it_and_leaves_other_pieces_alone(tags, data):
    fill(tags, ["velma"])
    import_map(tags, STOCK, data)
    assert (tags.find(BLANK), tags.find(uid("velma"))) == (place("fred-van"), place("velma"))


def test_a_map_may_swap_two_tags(tags):
    fill(tags, ["velma", "fred"])
    rows = f"{OWL},dooing,velma,{uid('fred')}\n{OWL},dooing,fred,{uid('velma')}\n"
    import_map(tags, STOCK, (HEADER + rows).encode())
    assert [row.uid for row in tags.rows()] == [uid("velma"), uid("fred")]


@pytest.mark.parametrize(
    "row, says",
    [
        ("A,dooing,fred,4.12345E+12", "looks like a number"),
        ("A,dooing,fred,4123456789012", "looks like a number"),
        ("A,dooing,fred,12340000000000", "looks like a number"),
        ("A,dooing,fred,04:A1:B2", "not a UID"),
        ("A,dooing,fred,", "has no UID"),
        ("A,dooing,fred,01:02:03:04", "also in row 2"),
        ("a,dooing,SCOOBY,01:02:03:05", "also in row 2"),
        (f"A,dooing,fred,{uid('velma')}", "in use here, on velma in Owl box"),
        (f"A,dooing,fred,{BLANK}", "staff card"),
        ("A,chess,fred,01:02:03:05", "not 'chess'"),
        ("A,dominoes,fred,01:02:03:05", "no piece 'fred'"),
        ("A,dooing,fred,01:02:03:05,perhaps", "yes or empty"),
        ("A,dooing,fred,01:02:03:05,,2", "only format 1"),
        ("A,dooing,fred,01:02:03:05,,1,more", "more cells"),
        (",dooing,fred,01:02:03:05", "needs a name"),
        ("virtual box,dooing,fred,01:02:03:05", "virtual table"),
    ],
)
def test_a_bad_map_names_its_row_and_changes_nothing(tags, row, says):
    fill(tags, ["velma"])
    tags.set_staff_cards([BLANK])
    before = tags.rows()
    with pytest.raises(Malformed, match=f"map.csv:3: .*{says}"):
        import_map(tags, STOCK, f"{HEADER}A,dooing,scooby,01:02:03:04\n{row}\n".encode(), "map.csv")
    assert tags.rows() == before


def test_tag_goes_back_skips_refuses_and_resumes(run, tags):
    typed = [uid("shaggy"), "b", uid("scooby"), "s", uid("velma"), uid("scooby"), "q"]
    status, out, err = run("tag", typed=typed)
    assert (status, out) == (0, "Owl box: 2 of 118 tagged and saved.\n")
    assert "That tag is in use. It is on Scooby in Owl box." in err
    rest = [piece for piece in PIECES if piece not in ("scooby", "velma")]
    assert run("tag", typed=map(uid, rest))[1] == "Owl box: 116 of 116 tagged and saved.\n"
    assert all(tags.find(uid(piece)) == place(piece) for piece in PIECES)
    assert run("tag", "--verify", "dominoes", typed=map(uid, TILES))[0] == 0
    assert run("tag", "--verify", typed=[uid("shaggy")])[:2] == (1, "Owl box: 0 of 118 verified.\n")


def test_tag_replaces_one_piece_through_the_real_driver(run, tags, monkeypatch):
    fill(tags)
    tags.mark([place("trap-2")], missing=True)
    pi = SimulatedPi(SimulatedChip(RealClock()), None)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", None)
    poll = RC522Reader.poll

    def then_tap(reader):
        # A piece that lies on the reader from the start is not a tap.
        monkeypatch.setattr(RC522Reader, "poll", poll)
        rest = poll(reader)
        pi.chip.place(SimulatedTag(BLANK))
        return rest

    monkeypatch.setattr(RC522Reader, "poll", then_tap)
    with Path(os.devnull).open() as nothing, patch.dict(sys.modules, pi.modules()):
        monkeypatch.setattr(sys, "stdin", nothing)
        assert run("tag", "--only", "Trap-2", "--reader", "rc522")[0] == 0
    assert tags.row(place("trap-2")) == Row(OWL, "dooing", "trap-2", BLANK)


def test_check_reports_what_is_missing_and_what_strayed(run, tags):
    fill(tags, TILES)
    fill(tags, ["fred"], BAT)
    lost, *tiles = map(uid, TILES)
    status, out, _ = run("box", "check", "--box", OWL, typed=[*tiles, uid("fred", BAT), BLANK])
    assert (status, out.splitlines()) == (
        1,
        [
            "Not tapped: Scooby-Scooby (scooby-scooby)",
            "Strayed in: Fred (fred). It belongs in Bat box.",
            f"Unknown tag: {BLANK}",
            "Owl box: 27 counted.",
        ],
    )
    assert run("box", "check", "--box", OWL, typed=[*tiles, lost])[0] == 0


def test_marks_and_a_new_name_show_in_the_list(run, tags):
    fill(tags, TILES)
    run("box", "missing", "van-fred", "van-van")
    run("box", "found", "van-van")
    run("box", "rename", "owl box", "Window seat")
    listed = json.loads(run("box", "list", "--json")[1])
    assert (listed["box"], listed["games"]["dominoes"]["missing"]) == ("Window seat", ["fred-van"])
    assert run("box", "list")[1].endswith("28 of 28 tagged\n    missing: fred-van\n")


def test_a_removed_box_can_be_brought_back(run, tags):
    fill(tags)
    before = tags.rows()
    kept = run("box", "remove", OWL)[1].split("import ")[1].removesuffix(".\n")
    assert tags.boxes() == []
    assert run("box", "import", kept)[1] == "Owl box: 118 read, 118 new or changed.\n"
    assert tags.rows() == before


@pytest.mark.parametrize(
    "words, says",
    [
        (["box", "missing", "velma"], "say which box with --box: Bat box, Owl box"),
        (["box", "missing", "fred", "velmo", "--box", OWL], "did you mean velma?"),
        (["box", "export", "--box", "Cat"], "there is no box 'Cat'"),
        (["box", "rename", OWL, "bat box"], "Bat box already"),
        (["box", "import", "nowhere.csv"], "nowhere.csv: cannot be read"),
        (["tag", "--only", "fred", "--box", "Cat"], "there is no box 'Cat'"),
    ],
)
def test_a_slip_is_named_and_changes_nothing(run, tags, words, says):
    fill(tags, ["fred"])
    fill(tags, ["fred"], BAT)
    before = tags.rows()
    status, _, err = run(*words)
    assert status and says in err and tags.rows() == before
