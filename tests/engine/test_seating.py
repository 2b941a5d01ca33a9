from functools import partial
from random import Random

import pytest

from mystery_engine.dooing.characters import characters_of
from mystery_engine.dooing.moves import Join
from mystery_engine.dooing.seating import characters_for_joiner, handing_on
from mystery_engine.game import Malformed, Refusal
from mystery_engine.match import Match
from mystery_engine.record import read_record, replay, write_record
from mystery_table.games.catalog import GAMES
from mystery_table.virtual.bot_games import seat_bots
from tests.engine import referee
from tests.examples import DOOING

after, refused = partial(referee.after, DOOING), partial(referee.refused, DOOING)

EVE = 'join "Eve" extra-3 extra-4;'


def test_c17_a_joiner_sits_last_level_with_last_place_and_plays():
    scores = "1 adjust +9; 2 adjust +4; 3 adjust +6; 4 adjust +5;"
    position = after(scores + EVE + "1 end; 2 end; 3 end; 4 end; 5 location place-1")
    assert (position.scores, position.turn) == ((9, 4, 6, 5, 7), 5)
    assert position.setup.name(5) == "Eve"


def test_c17_a_joiner_may_be_given_a_character_of_another_player():
    position = after('join "Eve" velma')
    assert position.setup.players[0].characters == ("scooby", "guest-1")
    assert characters_of(position.setup, 5) == {"Velma"}


@pytest.mark.parametrize("cards", ["", "npc-1", "extra-3 extra-3", "velma scooby guest-1"])
def test_c17_a_joiner_needs_characters_and_leaves_everybody_one(cards):
    assert refused(f'join "Eve" {cards}') == "C17"


def test_c17_an_undone_joiner_has_no_seat():
    assert after(EVE + "undo").setup.seats == (1, 2, 3, 4)
    result = replay(referee.record(DOOING, EVE + "undo; 5 adjust +1"))
    assert result.refusal.rule == "C2"


@pytest.mark.parametrize(
    "line", ["join Eve velma", 'join "" velma', 'join "\\ud800" velma', "join"]
)
def test_a_bad_join_line_is_malformed(line):
    with pytest.raises(Malformed):
        referee.record(DOOING, line)


@pytest.mark.parametrize("name", ["Ana María", 'A  "#1": b\tc\u2028', " before 3 "])
def test_any_name_survives_a_record(name):
    match = replay(referee.record(DOOING)).match.then(Join(name, ("extra-3",)))
    again = replay(read_record(write_record(match.setup, match.entries))).match
    assert again.position.setup.name(5) == name


@pytest.mark.parametrize("players", range(2, 10))
def test_c17_the_suggested_characters_seat_joiners_up_to_ten(players):
    position = Match.start(seat_bots(GAMES["dooing"], players, Random(players))).position
    while len(position.seated) < 10:
        cards = characters_for_joiner(position.setup, position.seated)
        position = position.after(Join("New", cards))
    held = [card for player in position.setup.players for card in player.characters]
    assert len(held) == len(set(held))
    with pytest.raises(Refusal, match="All 10 seats"):
        position.after(Join("Eleventh", ("extra-8",)))


def test_c18_a_leavers_characters_are_handed_on_and_can_be_played():
    position = after("2 leave")
    moves = list(handing_on(position.setup, position.seated))
    assert list(map(str, moves)) == ["1 inherit shaggy", "3 inherit guest-2", "4 inherit guest-3"]
    assert "Shaggy" in characters_of(after("2 leave; 1 inherit shaggy").setup, 1)


def test_c18_only_a_leavers_characters_are_handed_on():
    assert refused("1 inherit shaggy") == "C18"
    assert refused("2 leave; 1 inherit shaggy; 3 inherit shaggy") == "C18"
    assert refused("2 leave; 2 inherit shaggy") == "C2"
