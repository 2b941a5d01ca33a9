"""Whatever is tapped or pressed among known hands and ghosts, the game can be played to its end."""

from contextlib import closing
from random import Random

import pytest

from mystery_engine.dominoes.hands import size
from mystery_engine.dominoes.tiles import TILES
from mystery_engine.game import Player
from mystery_hardware.events import Button, Hold, Press, Tap
from mystery_table.games.catalog import GAMES
from mystery_table.store.games import Origin
from mystery_table.store.store import Store
from mystery_table.table.flow import Flow
from mystery_table.table.table import Table
from mystery_table.views import Menu, Pick
from mystery_table.virtual.box import tag_box, tag_on

MENDS = ("check", "wrong-player", "adjust", "leave", "pictures", "missing", "pause", "choose-piece")


def tile_that_helps(table, dice):
    position = table.game.position
    free = [tile for tile in TILES if tile not in position.played and not position.holder(tile)]
    held = [tile for tile in position.hand(position.turn or 1) if tile in TILES]
    return dice.choice(dice.choice([free, held]) or list(TILES))


def blunder_to_the_end(data, seed):
    dice = Random(seed)
    people, ghosts, hands = dice.choice(
        [(1, 1, "trusted"), (2, 2, "trusted"), (1, 1, "known"), (3, 0, "known"), (4, 1, "known")]
    )
    players = [*map(Player, "ABCD"[:people]), *(Player(n, ghost="normal") for n in "YZ"[:ghosts])]
    with closing(Store(data)) as store:
        tag_box(store)
        store.games.begin(GAMES["dominoes"].set_up(players, {"hands": hands}), Origin.VIRTUAL)
        table = Table(Flow(store, Origin.VIRTUAL, dice, GAMES), 0)
        game = table.game
        for step in range(1, 4000):
            table.tick(step * 2.0)
            view, chance = table.screen.view, dice.random()
            if isinstance(view, Menu):
                keys = [item.key for item in view.items]
                keys = [key for key in keys if key in MENDS] if "resume" in keys else keys
                table.handle(Pick(dice.choice(keys)) if chance < 0.5 else Press(Button.UNDO))
            elif chance < 0.8:
                tile = tile_that_helps(table, dice) if chance < 0.7 else dice.choice(list(TILES))
                table.handle(Tap(tag_on("dominoes", tile).uid))
            elif chance < 0.99:
                table.handle(Press(dice.choice([Button.RIGHT, Button.OK, Button.UNDO])))
            else:
                table.handle(Hold(Button.UNDO))
            position = game.position
            held = [tile for hand in position.hands for tile in hand if tile in TILES]
            assert len({*held, *position.played}) == len(held) + len(position.played)
            counts = [position.tiles[seat - 1] for seat in position.seated]
            assert counts == [size(position.hand(seat)) for seat in position.seated]
            assert position.missing.isdisjoint(held)
            # With the pile empty, a lost tile can only have been in a hand that is on trust.
            unplayed = TILES.keys() - position.played - position.missing
            over = sum(counts) + position.pile - len(unplayed)
            assert over == 0 or (over > 0 and position.missing and hands == "trusted")
            if position.over:
                break
        assert position.over
        assert Flow(store, Origin.VIRTUAL, dice, GAMES).first().game.position == position
        # The hands can be looked through, all the way round.
        for button in [Button.RIGHT] * 60:
            table.handle(Press(button))
            assert table.screen.buttons


@pytest.mark.parametrize("seed", range(3))
def test_the_tiles_always_add_up(tmp_path, seed):
    blunder_to_the_end(tmp_path, seed)
