"""The quick way through a game ends exactly where the referee does."""

from itertools import product
from random import Random

import pytest

from mystery_engine.game import Player
from mystery_table.games.dominoes.game import DOMINOES
from mystery_table.games.dominoes.ghost.quick_play import play_to_the_end
from mystery_table.virtual.bot_games import play_out

NAMES = [switch.name for switch in DOMINOES.switches]
RULES = list(product(*(switch.choices for switch in DOMINOES.switches)))


def test_whole_games_under_every_house_rule():
    endings = set()
    for players, choices, seed in product(DOMINOES.seats, RULES, range(25)):
        setup = DOMINOES.set_up(
            map(Player, "ABCDE"[:players]), dict(zip(NAMES, choices, strict=True))
        )
        deal = f"{choices} {seed}"
        (opening, opened), *later = play_out(setup, deal)
        _, end = later[-1]
        dealer = DOMINOES.simulation.bots(setup, deal, {}).dealer
        dealer.follow(opening, opened)
        assert play_to_the_end(opened, dealer._hands, dealer._pile, dealer._put_back) == (
            len(later),
            end._replace(happened=()),
        )
        endings.add(end.ending)
    assert endings >= {"out", "blocked"}


@pytest.mark.parametrize("seed", range(3))
def test_from_any_move_on(seed):
    setup = DOMINOES.set_up(map(Player, "ABCDE"), {"branching": "none"})
    for deal in range(20):
        bots = DOMINOES.simulation.bots(setup, f"{seed} {deal}", {})
        *_, (_, end) = played = list(play_out(setup, f"{seed} {deal}"))
        for move, position in played[: Random(deal).randrange(1, len(played))]:
            bots.dealer.follow(move, position)
        dealer = bots.dealer
        _, quick = play_to_the_end(position, dealer._hands, dealer._pile, dealer._put_back)
        assert quick == end._replace(happened=())
