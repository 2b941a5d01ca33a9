"""A party takes a break, and loses neither its match nor time off its clock."""

import pytest

from mystery_hardware.events import Button
from mystery_table.play.live_game import LONGEST_WAIT
from mystery_table.table import idleness
from mystery_table.views import Attract, Board, Result
from tests.examples import DOMINOES, DOOING

# Ana goes out.
WON = "1 adjust -3\n1 play van-van\n2 play van-ghost\n1 play fred-ghost\n"
QUICK = DOOING.replace("\n", "\nrule ending timed\nrule minutes 15\n", 1)


def title(party):
    return str(party.screen.view.title)


@pytest.mark.parametrize("where", ["result", "mixing", "pause", "power cut"])
def test_a_match_outlasts_a_break_between_its_games(party, where):
    party.sit_down(DOMINOES + WON)
    if where == "mixing":
        party.choose("rematch")
    if where == "pause":
        party.open_menu()
        party.choose("pause")
    party.wait(idleness.PAUSED if where == "pause" else idleness.RESULT)
    assert isinstance(party.screen.view, Attract)
    party.reboot() if where == "power cut" else party.press(Button.OK)
    assert title(party) == "Is this your match?" and "Ana" not in repr(party.screen)
    party.choose("resume")
    assert isinstance(party.screen.view, Result)
    party.choose("rematch", "start")
    assert party.table.game.wins == (1, 0)


def test_a_result_with_no_match_to_go_on_is_put_away(party):
    party.sit_down(DOMINOES + "finish\n")
    party.wait(idleness.RESULT)
    party.press(Button.OK)
    assert title(party) == "What shall we play?"


def test_a_break_takes_nothing_off_a_timed_games_clock(party):
    party.sit_down(QUICK)
    party.tap("npc-1")
    played = party.table.game.played
    for _ in range(14):
        party.wait(60)
    party.press(Button.OK)
    party.choose("resume")
    assert party.table.game.played == pytest.approx(played, abs=1)
    party.make("1 end", "2 end", "3 end", "4 end")
    assert party.lines[-1] == "4 end" and str(party.screen.view.banner) == "Accuse in 9 min"


def test_a_short_break_runs_the_clock_no_longer_than_a_long_think(party):
    party.sit_down(QUICK)
    party.wait(idleness.DIM - 10)
    assert isinstance(party.screen.view, Board)
    assert party.table.game.played == pytest.approx(LONGEST_WAIT, abs=1)
    party.tap("npc-1")
    party.wait(30)
    assert party.table.game.played == pytest.approx(LONGEST_WAIT + 30, abs=1)


def test_pause_stops_the_clock_and_the_taps_and_holds_the_table(party):
    party.sit_down(QUICK)
    party.open_menu()
    party.choose("pause")
    played = party.table.game.played
    party.wait(60)
    party.tap("npc-1")
    party.wait(idleness.PAUSED - 10)
    assert (title(party), party.lines, party.table.game.played) == ("Paused", [], played)
    party.press(Button.OK)
    party.choose("resume")
    party.tap("npc-1")
    assert party.lines == ["1 play npc-1"]
