from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from mystery_engine.match import Match
from mystery_engine.phrase import Translator
from mystery_engine.record import read_record, replay
from mystery_table.art import PLAYER_EMBLEMS, emblem_names
from mystery_table.cafe.house_rules import presets
from mystery_table.games.catalog import GAMES
from mystery_table.games.dooing.episode import culprit_of, longest_chase
from mystery_table.play.corrections import find_corrections
from mystery_table.play.party import NICKNAMES
from mystery_table.sound.tunes import TUNES, Cue
from mystery_table.virtual.bot_games import play_out, seat_bots
from mystery_table.words.episode import retell
from mystery_table.words.narration import ending_of, narrate, score_of
from tests.examples import DECK, DOMINOES, DOOING, RECORDS

say = Translator()


def played(text):
    result = replay(read_record(text, lambda _: DECK, GAMES))
    assert len(result.match.entries) == len(read_record(text, lambda _: DECK, GAMES).entries)
    return result.match


def bots_game(game, seed, rules=None):
    players = game.seats[seed % len(game.seats)]
    setup = seat_bots(game, players, Random(seed), rules or presets(game)[0].rules)
    match = Match.start(setup)
    for move, _ in play_out(setup, str(seed)):
        match = match.then(move)
    return match


@pytest.mark.parametrize(
    ("moves", "told"),
    [
        ("1 location place-1", "Ann explores Old Mill: 3"),
        ("1 play npc-1\n1 monster place-1", "Ann lets loose Old Mill: 6 + 1 The Caretaker = 7"),
        (
            "1 play npc-5\n1 monster place-1\n2 chase chase-1",
            "Ben runs with Mine Cart: 2 + 1 in the chase - 1 The Night Watchman = 2",
        ),
        ("1 play npc-1\n1 monster place-1\n2 stop", "Ben has no Chase card. Nobody runs."),
    ],
)
def test_every_sum_is_spelled_out(moves, told):
    assert [say(line) for line in narrate(played(DOOING + moves).last_step)] == [told]


def test_the_figure_is_part_of_the_sum():
    position = played(DOMINOES + "1 play scooby-scooby").position
    assert [say(score_of(position, seat)) for seat in (1, 2)] == [
        "4 tiles - 2 for the figure = 2",
        "5",
    ]


def test_the_worked_example_as_an_episode():
    match = played((RECORDS / "worked-example.game").read_text() + "undo\n1 unmask\n")
    episode = retell(match)
    chase = longest_chase(match.steps)
    assert (chase.starter, chase.cards, chase.points) == (1, 2, 6)
    assert culprit_of(match.position).id == "npc-2" and episode.series[-1] == (16, 10, 3, 0)
    assert str(episode.turning_point.step.move) == "1 monster place-1"
    assert "Ann proved it" in say(episode.beats[-1].text)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_any_game_can_be_told(game, seed):
    match = bots_game(game, seed)
    lines = [say(line) for step in match.steps for line in narrate(step)]
    assert all(line[0].isupper() and "(" not in line for line in lines)
    episode = retell(match)
    assert say(ending_of(match.position)) and len(episode.series) == len(match.steps) + 1
    assert all(say(beat.text) and beat.emblem in emblem_names() for beat in episode.beats)
    if turn := episode.turning_point:
        best = max if game.highest_wins else min
        assert all(row[turn.seat - 1] == best(row) for row in episode.series[turn.at :])


def test_a_forgotten_end_of_turn_is_mended_to_what_was_really_played():
    corrected = 0
    for seed in range(10):
        truth = bots_game(GAMES["dooing"], seed, {"ending": "timed"})
        match = Match(truth.opening)
        for (before, end, _), (_, move, after) in pairwise(truth.steps):
            spent = before.this_turn | before.played
            if (end.verb, move.verb) == ("end", "location") and move.card not in spent:
                slipped = match.then(replace(move, seat=end.seat))
                assert find_corrections(slipped)[0].after == after
                corrected += 1
            match = match.then(end)
    assert corrected > 20


@pytest.mark.parametrize(("game", "letter", "count"), [("dooing", "C", 18), ("dominoes", "D", 13)])
def test_every_rule_and_switch_has_its_words(game, letter, count):
    ids = [one.id for one in GAMES[game].words.rules if one.id[0] == letter]
    assert ids == [f"{letter}{n + 1}" for n in range(count)]
    assert all(one.printed or one.ours for one in GAMES[game].words.rules)
    assert all(
        one.emblem in emblem_names()
        for preset in presets(GAMES[game])
        for one in GAMES[game].mode(preset.rules).words.lessons(preset.rules)
    )
    ways = [way.words for way in GAMES[game].ways_to_play]
    for switch in GAMES[game].switches:
        assert tuple(ways[0].switches[switch.name].choices) == switch.choices
        assert next(filter(None, (words.rule(switch.rule) for words in ways))).ours


def test_every_emblem_has_a_name_and_every_cue_its_own_tune():
    assert tuple(NICKNAMES) == PLAYER_EMBLEMS
    assert len({TUNES[cue] for cue in Cue}) == len(Cue)
