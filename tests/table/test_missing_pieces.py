"""Guests cannot find a piece: their games go on without it, and staff decide for later parties."""

import pytest

from mystery_hardware.events import Button
from mystery_table.play.missing_pieces import reported
from mystery_table.store.tags import VIRTUAL_BOX, Tagged
from mystery_table.table import idleness
from tests.examples import DOMINOES
from tests.games.dominoes.deals import HAUNTED_OPENED, KNOWN_OPENED, resume

LOST = Tagged(VIRTUAL_BOX, "dominoes", "fred-van")


def mark(party, picture="van", tile="fred-van"):
    party.open_menu()
    party.choose("missing", picture, tile, "mark")


@pytest.fixture
def playing(party):
    party.sit_down(DOMINOES + "1 play van-van\n")
    mark(party)
    return party


def open_a_game(party):
    party.tap("van-van")
    party.choose("1 play van-van")


def next_party(party):
    party.wait(idleness.GAME)
    alert = party.screen.alert
    party.choose("wake", "clear")
    party.do(party.fingers.set_up("dominoes", 2))
    open_a_game(party)
    return alert


def test_a_reported_piece_is_left_out_for_that_party_alone_and_staff_are_told(playing):
    playing.open_menu()
    playing.choose("finish", "rematch", "start")
    open_a_game(playing)
    assert playing.position.missing == {"fred-van"}
    assert "could not find" in str(next_party(playing))
    assert not playing.position.missing and reported(playing.store) == {LOST: 1}


@pytest.mark.parametrize("answer, missing", [("mark", {"fred-van"}), ("found", set())])
def test_staff_decide_for_later_parties(playing, answer, missing):
    playing.table.scene = playing.table.flow.staff_area.menu(playing.table.scene)
    playing.choose("reports", f"{VIRTUAL_BOX} fred-van", answer)
    assert not playing.fingers.offers("reports")
    playing.press(Button.UNDO)
    assert next_party(playing) is None and playing.position.missing == missing


@pytest.mark.parametrize("power_cut", [False, True])
def test_undo_takes_back_the_mark_and_not_the_last_tile(playing, power_cut):
    if power_cut:
        playing.reboot()
    playing.choose("undo")
    playing.tap("van-ghost")
    assert playing.position.played == {"van-van", "van-ghost"}
    assert not playing.position.missing and not reported(playing.store)


def test_undo_takes_back_it_has_turned_up(playing):
    mark(playing, "missing")
    assert not playing.position.missing and not reported(playing.store)
    playing.choose("undo")
    playing.tap("van-ghost")
    assert playing.position.missing == {"fred-van"} and reported(playing.store) == {LOST: 1}


def test_a_tap_anywhere_shows_that_it_has_turned_up(playing):
    playing.wait(idleness.GAME)
    playing.tap("fred-van")
    assert not reported(playing.store)


def test_guests_do_not_lift_the_staffs_mark_for_others(party):
    party.store.tags.mark([LOST], missing=True)
    party.sit_down(DOMINOES + "1 play van-van\n")
    mark(party, "missing")
    party.tap("van-ghost")
    assert not party.position.missing and party.store.tags.row(LOST).missing


def test_a_tile_that_is_lost_after_it_was_played_changes_nothing(party):
    party.sit_down(DOMINOES + "1 play van-van\n")
    party.store.tags.mark([LOST, Tagged(VIRTUAL_BOX, "dominoes", "van-van")], missing=True)
    party.tap("van-ghost")
    assert party.lines[1:] == ["missing fred-van", "2 play van-ghost"]


@pytest.mark.parametrize("record", [KNOWN_OPENED, HAUNTED_OPENED], ids=["person", "ghost"])
def test_a_known_hand_draws_a_tile_for_the_one_that_it_lost(party, record):
    resume(party, record)
    pile = party.position.pile
    mark(party)
    assert "draw a" in str(party.screen.view.prompt).lower()
    party.tap("ghost-ghost")
    assert (party.position.tiles, party.position.pile) == ((4, 5), pile - 1)
    party.tap("daphne-daphne")
    assert party.lines[-3:] == ["missing fred-van", "2 hold ghost-ghost", "2 draw daphne-daphne"]
    party.choose("undo", "undo", "undo")
    assert party.position.holder("fred-van") == 2 and party.position.pile == pile
