"""Slips that happen in ordinary play."""

import pygame
import pytest

from mystery_engine.dooing.characters import characters_of
from mystery_engine.dooing.phases import Act
from mystery_engine.phrase import Translator
from mystery_hardware.events import Button
from mystery_table.draw.layout import SIZES
from mystery_table.draw.painter import Painter
from mystery_table.games.catalog import GAMES
from mystery_table.play.corrections import takes
from mystery_table.views import Label, Notice, Screen
from tests.examples import DOMINOES, DOOING

say = Translator()
TIMED = DOOING + "rule ending timed\n"


def mash(party, times):
    for _ in range(times):
        party.wait(0.5)
        party.do(party.fingers.press(Button.OK))


def test_a_location_in_somebody_elses_chase_scores_only_once_its_owner_is_known(party):
    party.sit_down(DOOING)
    party.tap("npc-2", "place-1")
    in_the_chase = party.position
    party.tap("place-2")
    assert [item.text for item in party.screen.view.items] == ["Ann", "Ben"]
    party.choose("chaser")
    assert party.position == in_the_chase and "Ben, take it back" in party.note
    party.tap("place-2")
    party.choose("chase-is-over")
    assert party.lines[-2:] == ["2 stop", "1 monster place-2"]


@pytest.mark.parametrize("card", ["velma", "extra-1"])
def test_a_character_that_two_players_have_names_neither(party, card):
    party.sit_down(DOOING)
    deck = party.position.deck
    assert deck["extra-1"].character == deck["velma"].character
    party.make("1 end")
    readings = [
        reading[-1]
        for trap in deck
        if trap.startswith("trap") and takes(party.position, trap)
        for reading in party.position.readings(trap)
    ]
    trap = next(
        one for one in readings if one.bribed == 1 and "Velma" in deck[one.bribe].characters
    )
    party.tap(trap.card, trap.bribe, card)
    assert party.lines == ["1 end"] and "played by Ann, Cy" in party.note
    party.tap("daphne")
    assert party.lines[-1] == f"2 trap {trap.card} {trap.bribe} 3"


@pytest.mark.parametrize(
    ("header", "first", "presses"),
    [
        (DOMINOES, "1 play van-van", 24),
        (DOOING, "1 location place-1", 10),
        (TIMED, "1 play npc-1", 10),
    ],
    ids=["draws to the end", "turns", "turns and the clock"],
)
def test_one_press_takes_back_a_burst_even_after_a_restart(party, header, first, presses):
    party.sit_down(header)
    party.make(first)
    party.table.game.played += 1200
    before = party.position
    mash(party, presses)
    assert "a lot of presses" in party.note
    party.reboot()
    party.press(Button.UNDO)
    assert party.position == before and "presses are taken back" in party.note


def test_turns_at_a_players_pace_are_no_burst(party):
    party.sit_down(DOOING)
    for _ in range(8):
        party.wait(4)
        party.press(Button.OK)
    party.press(Button.UNDO)
    assert party.position.turn == 4


def test_wrong_player_and_its_card_take_one_undo(party):
    party.sit_down(DOOING)
    party.tap("place-1", "place-2")
    before = party.position
    party.tap("bribe-1")
    party.choose("wrong-player", "1 end before 1")
    assert party.position.scores == (3, 5, 0, 0)
    party.reboot()
    party.choose("undo")
    assert party.position == before


@pytest.mark.parametrize(("seconds", "act"), [(1100, Act.OPEN), (1800, Act.LAST_ROUND)])
@pytest.mark.parametrize("ended", [False, True], ids=["at once", "after the wrong end of turn"])
def test_c16_a_mend_across_the_end_of_a_round_keeps_the_clock(party, seconds, act, ended):
    party.sit_down(TIMED)
    party.make(*["1 end", "2 end", "3 end", "4 end"] * 3)
    party.wait(5)
    party.make("1 end", "2 end", "3 location place-2", "3 end")
    party.table.game.played += seconds
    party.make("4 location place-1", *["4 end"] * ended)
    before = party.position
    party.open_menu()
    party.choose("wrong-player", f"4 end before {1 + ended}")
    party.reboot()
    assert (party.position.act, party.position.turn) == (act, 1 + ended)
    assert party.position.scores == (3, 0, 3, 0)
    party.choose("undo")
    assert party.position == before


def test_c17_somebody_joins_late_plays_and_is_in_the_rematch(party):
    party.sit_down(DOOING)
    party.tap("place-1")
    party.open_menu()
    party.choose("join", "dad")
    assert say(party.screen.view.title) == "Welcome, Dad!"
    assert say(party.screen.view.lines[0]) == "Sit on Di's left."
    party.reboot()
    party.make("1 end", "2 end", "3 end", "4 end", "5 location place-2", "5 location place-3")
    party.open_menu()
    party.choose("finish")
    for _ in range(5):
        party.press(Button.RIGHT)
    assert (party.position.winners, party.screen.view.tally) == ((5,), (0, 0, 0, 0, 1))
    party.choose("rematch", "start")
    assert [len(player.characters) for player in party.position.setup.players] == [2] * 5


def test_c18_a_leavers_characters_are_handed_on_and_one_undo_brings_all_back(party):
    party.sit_down(DOOING)
    before = party.position
    party.open_menu()
    party.choose("leave", "2")
    assert "takes over Shaggy." in party.note
    position = party.position
    assert any("Shaggy" in characters_of(position.setup, seat) for seat in position.seated)
    party.choose("undo")
    assert party.position == before


@pytest.mark.parametrize("size", SIZES)
def test_undo_keeps_its_name_beside_a_long_one(size, tmp_path):
    painter = Painter(pygame.Surface(size, 0, 32), tmp_path, GAMES)
    for letters in range(4, 44, 3):
        label = Label("undo", "Undo", ("Long name " * 5)[:letters])
        painter.paint(Screen(Notice("Title"), {Button.UNDO: label}), say, 0)
        assert "Undo" in [one.text for one in painter.written]
