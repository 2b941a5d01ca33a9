"""A result counts only if nobody went back after seeing a secret, and each seat has its wins."""

from random import Random

import pytest

from mystery_engine.dominoes.hands import UNTAPPED, size
from mystery_engine.dominoes.tiles import TILES
from mystery_engine.game import Player, Refusal
from mystery_engine.moves import Missing
from mystery_hardware.events import Button
from mystery_table.games.catalog import GAMES
from mystery_table.store.tags import VIRTUAL_BOX, Tagged
from mystery_table.virtual.bot_games import play_out
from tests.examples import DOMINOES
from tests.games.dominoes.deals import (
    HAUNTED,
    HAUNTED_OPENED,
    KNOWN,
    KNOWN_OPENED,
    SECOND,
    holds,
    resume,
)

ANA_IS_UP = HAUNTED_OPENED + "2 play fred-van\n"


def test_playing_on_after_the_hands_were_shown_marks_the_result(party):
    party.sit_down(KNOWN_OPENED)
    party.open_menu()
    party.choose("finish", "hands", "back", "undo")
    assert "will be marked" in party.note and not party.position.over
    party.reboot()
    party.open_menu()
    party.choose("finish")
    assert party.table.game.match.scores_corrected
    party.wait(10)
    written = " ".join(str(one.text) for one in party.loop.painter.written)
    assert "A secret was seen" in written


@pytest.mark.parametrize(
    "record, marked",
    [
        (ANA_IS_UP + "1 play van-ghost\n", True),
        (ANA_IS_UP + "1 play scooby-van\n", True),
        (ANA_IS_UP, True),
        (KNOWN_OPENED + "2 play fred-van\n", True),
        (KNOWN_OPENED + "missing fred-van\n", True),
        (KNOWN_OPENED + "2 play fred-van\n1 play van-ghost\n2 play daphne-ghost\n", True),
        (ANA_IS_UP + "1 draw\n", False),
        (KNOWN + "1 hold van-van\n", False),
        (DOMINOES + "1 play van-van\nfinish\n", False),
    ],
    ids=range(9),
)
def test_an_undo_marks_the_game_only_if_it_goes_past_a_secret(party, record, marked):
    party.sit_down(record)
    party.choose("undo")
    assert party.table.game.match.corrected == marked


def test_any_held_tile_can_be_lost_and_every_tile_is_still_counted_once():
    dice, lost = Random(1), set()
    for seed in range(12):
        players = [Player(name) for name in "ABCDE"[: 2 + seed % 4]]
        setup = GAMES["dominoes"].set_up(players, {"hands": "known", "branching": "none"})
        for _, position in play_out(setup, str(seed)):
            held = [tile for hand in position.hands for tile in hand if tile in TILES]
            if position.over or not held:
                continue
            try:
                after = position.after(Missing(tile := dice.choice(held)))
            except Refusal:
                assert not position.pile and position.tiles[position.holder(tile) - 1] == 1
                continue
            assert after.tiles == tuple(map(size, after.hands)) and not after.holder(tile)
            assert sum(after.tiles) + after.pile + len(after.played) + 1 == len(TILES)
            lost.add(UNTAPPED in after.hand(position.holder(tile)))
    assert lost == {True, False}


def test_a_player_called_boo_shares_no_stars_with_the_ghost(party):
    party.sit_down(
        HAUNTED.replace("Ana", "Boo") + holds(2, SECOND) + "1 adjust -4\n1 play van-van\n"
    )
    party.choose("rematch", "start")
    assert party.table.game.wins == (1, 0)


def test_ending_a_game_early_marks_the_rest_of_its_match(party):
    party.sit_down(DOMINOES + "1 play van-van\nfinish\n")
    party.choose("rematch", "start")
    party.open_menu()
    party.choose("finish")
    assert party.screen.view.match_corrected


def test_the_game_ends_when_its_only_person_leaves_and_the_next_has_them_back(party):
    party.choose("dominoes", "1", "add-ghost", "easy")
    party.press(Button.OK)
    party.open_menu()
    party.choose("leave", "1")
    assert party.position.over
    party.choose("rematch", "start")
    assert [one.ghost for one in party.table.game.setup.players] == [None, "normal", "easy"]


def test_a_ghost_thinks_again_if_staff_mark_the_tile_that_it_wanted_as_missing(party):
    resume(party, HAUNTED_OPENED)
    party.tap("velma-velma")
    assert "I want number 1" in party.note
    party.store.tags.mark([Tagged(VIRTUAL_BOX, "dominoes", "fred-van")], missing=True)
    party.tap("velma-velma")
    assert "missing fred-van" in party.lines and "fred-van" not in party.position.hand(2)
    assert "number 1" not in party.note
