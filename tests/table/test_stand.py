import pytest

from mystery_hardware.events import FigureOnStand
from mystery_table.table.idleness import GAME


def lift(party):
    party.bench.lift_figure()
    party.wait(1)


def put_back(party):
    party.bench.return_figure()
    party.wait(1)


@pytest.fixture
def earned(party):
    party.sit_down("game dominoes\nplayer Ana\nplayer Ben\n")
    party.make("2 play shaggy-shaggy", "1 play scooby-shaggy")
    assert party.position.figure == 1
    return party


def test_the_light_is_on_until_the_figure_is_lifted(earned):
    assert earned.bench.light_on
    lift(earned)
    assert (earned.note, earned.bench.light_on) == ("Ana has Scooby!", False)
    put_back(earned)
    assert (earned.note, earned.bench.light_on) == ("The figure is still Ana's.", True)


def test_a_figure_that_nobody_earned_is_asked_for_and_holds_up_nothing(party):
    party.sit_down("game dominoes\nplayer Ana\nplayer Ben\n")
    party.wait(1)
    lift(party)
    assert party.note.startswith("Not so fast!")
    party.make("2 play shaggy-shaggy")
    put_back(party)
    assert (party.note, party.lines) == ("Scooby is home. Thank you!", ["2 play shaggy-shaggy"])


def test_a_game_that_leaves_the_table_asks_for_the_figure_back(earned):
    lift(earned)
    earned.wait(GAME)
    assert "Please put Scooby back on his stand." in earned.note


def test_the_light_comes_back_after_a_power_cut(earned):
    earned.reboot()
    earned.wait(1)
    assert earned.bench.light_on


def test_a_stand_that_is_not_wired_says_nothing(party):
    party.table.stand.present = None
    party.table.handle(FigureOnStand(False))
    assert party.note is None and not party.table.lit
