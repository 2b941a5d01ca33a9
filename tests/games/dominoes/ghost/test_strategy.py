"""The ghost never cheats, never makes an illegal move, and is as strong as its level says."""

from random import Random

import pytest

from mystery_engine.dominoes import DOMINOES
from mystery_engine.dominoes.hands import EMPTY, known_tiles
from mystery_engine.dominoes.moves import Draw, Hold, Pass, Redeal
from mystery_engine.dominoes.tiles import TILES
from mystery_engine.game import Player
from mystery_table.games.dominoes.ghost.strategy import choose


def pile_of(position):
    return [tile for tile in TILES if tile not in position.played and not position.holder(tile)]


def turns(players, dice):
    """The positions of a game with known hands, in which everybody plays at random."""
    rules = {switch.name: dice.choice(switch.choices) for switch in DOMINOES.switches}
    setup = DOMINOES.set_up(map(Player, "ABCDE"[:players]), rules | {"hands": "known"})
    position = DOMINOES.start(setup)
    while not position.over:
        pile = pile_of(position)
        if position.tapping:
            move = Hold(position.tapping, dice.choice(pile))
        elif seat := position.turn or next(iter(position.with_doubles), None):
            yield position, seat
            move = choose(position, seat, known_tiles(position.hand(seat)), dice, "easy")
            move = move or (Draw(seat, dice.choice(pile)) if pile else Pass(seat))
        else:
            move = Redeal()
        position = position.after(move)


def with_unseen_tiles_swapped(position, seat, dice):
    own = position.hand(seat)
    unseen = [tile for tile in TILES if tile not in position.played and tile not in own]
    dice.shuffle(unseen)
    hands = (
        hand if hand is own else tuple(place if place == EMPTY else unseen.pop() for place in hand)
        for hand in position.hands
    )
    return position._replace(hands=tuple(hands))


@pytest.mark.parametrize("players", DOMINOES.seats)
@pytest.mark.parametrize("level, games", [("easy", 5), ("normal", 5), ("hard", 1)])
def test_the_choice_is_legal_and_the_same_whoever_holds_the_unseen_tiles(players, level, games):
    dice, swaps = Random(players), 0
    for _ in range(games):
        for position, seat in turns(players, dice):
            hand, seed = known_tiles(position.hand(seat)), dice.random()
            move = choose(position, seat, hand, Random(seed), level)
            swapped = with_unseen_tiles_swapped(position, seat, dice)
            swaps += swapped.hands != position.hands
            assert choose(swapped, seat, hand[::-1], Random(seed), level) == move
            if move:
                position.after(move)
            else:
                assert not position.must_play(seat)
    assert swaps > 5
