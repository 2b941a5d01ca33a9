from random import Random

import pytest

from mystery_engine.dooing.cards import CHARACTER_KINDS
from mystery_engine.dooing.moves import Acquit
from mystery_engine.game import Refusal
from mystery_engine.moves import Adjust, Found, Leave, Missing
from mystery_table.games.catalog import GAMES
from mystery_table.virtual.bot_games import deal_bots, play_out, seat_bots
from tests.bots.settled import settled

TABLES = [(game, players) for game in GAMES.values() for players in game.seats]
each_table = pytest.mark.parametrize(
    ("game", "players"), TABLES, ids=[f"{game.id}-{players}" for game, players in TABLES]
)


def any_table(game, players, dice):
    rules = {switch.name: dice.choice(switch.choices) for switch in game.switches}
    return seat_bots(game, players, dice, rules)


def all_held(hands, setup):
    return [piece for seat in setup.seats for piece in hands.held_by(seat)]


def check_choice(position, bots):
    """The virtual table can make the move only if a tap or a button means it."""
    reading = bots.choose(position)
    assert bots.choose(position) == reading
    move = reading[-1]
    if not move.pieces:
        assert reading == (move,)
        assert move in position.offers() or move.verb in ("ask", "unmask")
        return reading
    narrowed = [move.pieces[1:]] if len(move.pieces) > 1 else []
    assert reading in position.readings(move.pieces[0], *narrowed)
    # An Acquittal may come from the discard, and the opening double from a new deal.
    if position.turn and not isinstance(move, Acquit):
        assert set(move.pieces) <= set(bots.dealer.held_by(move.seat))
    return reading


def meddle(position, dice):
    """A correction, or a person's play of any piece at all."""
    piece, seat = dice.choice(list(position.setup.pieces)), dice.choice(position.seated)
    lost = dice.choice([piece, *sorted(position.missing)])
    told = [Adjust(seat, dice.choice([-1, 1])), Missing(piece), Found(lost)]
    try:
        if dice.random() < 0.5:
            return dice.choice(position.readings(piece))
        move = Leave(seat) if dice.random() < 0.1 else dice.choice(told)
        position.after(move)
    except Refusal:
        return ()
    return (move,)


@each_table
@pytest.mark.parametrize("meddling", [0, 0.3])
def test_bots_play_what_they_hold_as_a_tap_would_mean_it(game, players, meddling):
    for seed in range(40 if game.id == "dominoes" else 3):
        dice = Random(seed)
        setup = any_table(game, players, dice)
        position, bots = setup.game.start(setup), deal_bots(setup, str(seed))
        hands = bots.dealer
        for move in settled(setup, str(seed)):
            hands.follow(move, position := position.after(move))
        for _ in range(150):
            meddled = dice.random() < meddling and meddle(position, dice)
            for move in meddled or check_choice(position, bots):
                position = position.after(move)
                hands.follow(move, position)
            if position.over:
                break
            if setup.game.cooperative:
                # Nobody has a hand: every seat reaches the same cards.
                assert len({tuple(hands.held_by(seat)) for seat in setup.seats}) == 1
                continue
            held = all_held(hands, setup)
            assert len(held) == len(set(held))
            assert position.missing.isdisjoint(held)
            if game.id == "dooing":
                assert not any(setup.pieces[card].kind in CHARACTER_KINDS for card in held)
                assert max(len(hands.held_by(seat)) for seat in setup.seats) <= 6
            elif not meddling:
                assert tuple(len(hands.held_by(seat)) for seat in setup.seats) == position.tiles


@each_table
def test_hands_follow_from_the_seed_and_the_moves(game, players):
    setup = any_table(game, players, Random(players))
    asked, unasked = deal_bots(setup, "s"), deal_bots(setup, "s")
    for move, position in play_out(setup, "s"):
        asked.dealer.follow(move, position)
        unasked.dealer.follow(move, position)
        if not position.over:
            asked.choose(position)
        assert all_held(asked.dealer, setup) == all_held(unasked.dealer, setup)


@pytest.mark.parametrize("players", range(2, 11))
@pytest.mark.parametrize("ending", ["timed", "accusation"])
def test_the_dooing_ends_at_every_table(players, ending):
    for seed in range(3):
        setup = seat_bots(GAMES["dooing"], players, Random(seed), {"ending": ending})
        moves = zip(range(3000), play_out(setup, str(seed)), strict=False)
        *_, (_, (_, position)) = moves
        assert position.winners
