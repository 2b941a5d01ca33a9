"""What the Boxes page refuses, and what Floor says of the boxes."""

from dataclasses import replace

import pytest

from mystery_table.cli import main
from mystery_table.fleet.settings import read_settings, save_settings
from mystery_table.play.missing_pieces import report, reported
from mystery_table.play.party_preferences import PartyPreferences
from mystery_table.store.games import Origin
from mystery_table.store.status import Status
from mystery_table.store.tags import Row
from tests.web.cafe import begin
from tests.web.test_staff import file

RED, BLUE = (
    Row("Red", "dominoes", "van-van", "04A1B2C3", True),
    Row("Blue", "dooing", "chase-1", "04A1B2C4"),
)


def played_with(store, box):
    game = begin(store)
    with store.database.writing() as db:
        db.execute("UPDATE games SET box = ?", (box,))
    return game


def test_a_refused_change_names_its_cause_and_changes_nothing(store, staff, publisher):
    store.tags.apply([RED, BLUE])
    publisher.publish(Status("table", True, played_with(store, "Red").id, "dooing"))
    tag_map = b"box,game,piece,uid\nA,dominoes,fred-van,04000001\nA,dominoes,fred-cat,04000002\n"
    for path, form, cause in [
        ("rename", {"box": "Blue", "name": " red"}, "called Red already"),
        ("rename", {"box": "Blue", "name": " "}, "needs a name"),
        ("rename", {"box": "Gone", "name": "New"}, "Somebody else"),
        ("rename", {"box": "Red", "name": "New"}, "being played"),
        ("remove", {"box": "Red"}, "being played"),
        ("bring-back", {"map": "../x.csv"}, "Somebody else"),
        ("upload", {"map": file(tag_map, "m.csv")}, "Row 3: Dominoes has no piece"),
        ("upload", {"map": file(bytes(range(256)) * 9, "m.png")}, "Nothing was changed"),
    ]:
        assert cause in staff.send(f"/boxes/{path}", **form).text, form
    assert store.tags.rows() == [BLUE, RED]


def test_a_renamed_box_keeps_what_guests_reported(store, staff):
    store.tags.apply([BLUE])
    report(BLUE.tagged, store, store.preferences)
    staff.send("/boxes/rename", box="Blue", name="Green")
    assert [piece.box for piece in reported(store)] == ["Green"]


def test_the_command_keeps_reports_and_waits_for_a_game_as_the_page_does(store, publisher, capsys):
    store.tags.apply([BLUE, RED])
    report(BLUE.tagged, store, store.preferences)
    publisher.publish(Status("table", True, played_with(store, "Red").id, "dooing"))
    for words, status in ("rename Blue Green", 0), ("rename Red New", 1), ("remove Red", 1):
        assert main(["box", *words.split(), "--data", str(store.data)]) == status
    assert capsys.readouterr().err.count("being played with Red") == 2
    assert [piece.box for piece in reported(store)] == ["Green"]
    assert sorted(store.tags.boxes()) == ["Green", "Red"]


def test_a_piece_that_was_just_tagged_has_sat_out_no_game(store, staff):
    store.tags.apply([BLUE])
    for _ in range(19):
        played_with(store, "Blue")
    assert "not been tapped for 19 games" in staff.get("/staff/boxes").text
    store.tags.apply([BLUE._replace(uid="04A1B2C5")])
    assert "not been tapped" not in staff.get("/staff/boxes").text


@pytest.mark.parametrize(("broker", "cards_in"), [("", "Red"), ("", "Blue"), ("127.0.0.1", "Red")])
def test_floor_tells_of_a_missing_tile_after_a_game_of_cards(store, staff, broker, cards_in):
    save_settings(store.preferences, replace(read_settings(store.preferences), broker=broker))
    store.tags.apply([RED, BLUE])
    played_with(store, cards_in)
    assert "1 piece missing from Red" in staff.get("/staff").text


@pytest.mark.parametrize("answer", ["missing", "found"])
def test_staff_see_and_settle_a_piece_that_guests_reported(store, staff, answer):
    store.tags.apply([RED._replace(missing=False)])
    played_with(store, "Red")
    report(RED.tagged, store, PartyPreferences(store.database, Origin.TABLE))
    assert "1 piece missing from Red" in staff.get("/staff").text
    assert "Guests could not find Van-Van" in staff.get("/staff/boxes").text
    page = staff.send("/boxes/mark", box="Red", game="dominoes", **{answer: "van-van"}).text
    assert "could not find" not in page
    assert store.tags.row(RED.tagged).missing == (answer == "missing")
