"""What holds for every game in the catalog, over seeded games with random house rules."""

from contextlib import suppress
from itertools import islice
from random import Random

import pytest

from mystery_engine.catalog import CATALOG
from mystery_engine.game import Refusal
from mystery_engine.match import Late, Match, Undo
from mystery_engine.moves import Adjust, Found, Leave, Missing
from mystery_engine.record import read_record, replay, write_record
from mystery_table.games.catalog import GAMES
from mystery_table.virtual.bot_games import play_out, seat_bots
from tests.bots.settled import settled

pytestmark = [pytest.mark.parametrize("game", CATALOG), pytest.mark.parametrize("seed", range(10))]


def start(game, dice):
    game = GAMES[game]
    rules = {switch.name: dice.choice(switch.choices) for switch in game.switches}
    return Match.start(seat_bots(game, dice.choice(game.seats), dice, rules))


def honest_play(game, seed):
    match = start(game, Random(seed))
    for move, _ in islice(play_out(match.setup, str(seed)), 250):
        yield (match := match.then(move))


def wild_play(game, seed):
    """Any piece, any offer, corrections and undos: whatever the referee lets through."""
    dice = Random(seed)
    match = start(game, dice)
    for move in settled(match.setup, str(seed)):
        match = match.then(move)
    for _ in range(150):
        position, seat = match.position, dice.choice(match.setup.seats)
        piece = dice.choice(list(match.setup.pieces))
        odd = [Undo(), Undo(), Adjust(seat, dice.randint(-2, 2)), Missing(piece), Found(piece)]
        odd += [Leave(seat), *(Late(move, dice.randint(1, 3)) for move in position.offers())]
        before = repr(position)
        with suppress(Refusal):
            entries = [dice.choice(odd)] if dice.random() < 0.15 else ()
            entries = entries or (position.offers()[:1] if dice.random() < 0.2 else ())
            for entry in entries or dice.choice(position.readings(piece)):
                match = match.then(entry)
        assert repr(position) == before, "a move, refused or not, changed an earlier position"
        yield match


def test_honest_play_is_never_refused_and_is_always_on_offer(game, seed):
    for match in honest_play(game, seed):
        before, move, _ = match.last_step
        if move.pieces:
            assert (move,) in before.readings(move.pieces[0])


def test_no_move_can_be_changed_or_taken_for_another(game, seed):
    *_, match = honest_play(game, seed)
    moves = [step.move for step in match.steps]
    assert not any(hasattr(move, "__dict__") for move in moves)
    assert len(set(moves)) == len(set(map(repr, moves)))


def test_what_is_offered_is_accepted(game, seed):
    for match in wild_play(game, seed):
        position = match.position
        # A mystery's turn is never passed, and its answer can be given at any time.
        assert position.offers() or position.turn is None or position.setup.game.cooperative
        lost_together = position.setup.game.cooperative and not position.winners
        assert bool(position.winners) == position.over or lost_together
        for move in position.offers():
            assert match.then(move).last_step.move == move


def test_undo_restores_every_earlier_position(game, seed):
    matches = list(honest_play(game, seed))
    match = matches.pop()
    for earlier in reversed(matches):
        if match.last_step.move.permanent:
            break
        match = match.then(Undo())
        assert not match.ends_in_a_move
        assert match.position == earlier.position


def test_records_round_trip(game, seed):
    *_, match = wild_play(game, seed)
    text = write_record(match.setup, match.entries)
    again = replay(read_record(text, catalog=GAMES)).match
    assert again.position == match.position
    assert write_record(again.setup, again.entries) == text
