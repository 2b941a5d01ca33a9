from random import Random

import pytest

from mystery_engine.dooing.game import DOOING
from mystery_table.games.dooing.dealing import deal_characters
from tests.examples import DECK


def dealt(players, seed, lost=()):
    seated = deal_characters(DECK, ["P"] * players, Random(seed), lost)
    assert DOOING.start(DOOING.set_up(seated, deck=DECK)).turn == 1
    return seated


@pytest.mark.parametrize("players", DOOING.seats)
def test_c1_the_table_never_deals_a_character_with_its_copy(players):
    for seed in range(20):
        for player in dealt(players, seed):
            assert len({DECK[card].character for card in player.characters}) == len(
                player.characters
            )


@pytest.mark.parametrize("players", [2, 3, 4, 6, 10])
def test_a_lost_character_card_is_dealt_around(players):
    lost = {"velma", "extra-3"}
    for seed in range(20):
        assert all(lost.isdisjoint(player.characters) for player in dealt(players, seed, lost))
