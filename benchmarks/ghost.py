"""How often each level of the ghost wins a game for two, and how long it thinks.

Every deal is played twice, with the seats swapped. A shared win counts as half. The shares are
exact for a seed; the times are CPU time on this computer. Exits with 1 if a target is missed.
"""

import sys
from argparse import ArgumentParser
from random import Random
from statistics import median
from time import process_time

from mystery_engine.dominoes.moves import Play
from mystery_engine.dominoes.position import DominoesPosition
from mystery_engine.game import Player, Position, Reading
from mystery_engine.moves import Seat
from mystery_table.bots import Bots, Hand, Strategy
from mystery_table.games.dominoes import bots
from mystery_table.games.dominoes.dealer import TileDealer
from mystery_table.games.dominoes.game import DOMINOES
from mystery_table.games.dominoes.ghost.ghosts import LEVELS

TARGETS = {("easy", "a child"): (0.45, 0.55), ("hard", "the plain bot"): (0.57, 1.0)}
LONGEST_THOUGHT = 0.150


def child(dice: Random) -> Strategy:
    """Lays any tile that fits, at any end."""

    def choose(position: Position, seat: Seat, hand: Hand) -> Reading | None:
        assert isinstance(position, DominoesPosition)
        if position.turn is None:
            return bots.choose(position, seat, hand)
        plays = [Play(seat, tile, on) for tile in hand.pieces for on in position.fits(tile)]
        return (dice.choice(plays),) if plays else None

    return choose


def share_won(level: str, rival: Strategy, games: int, seed: str, thoughts: list[float]) -> float:
    def ghost(position: Position, seat: Seat, hand: Hand) -> Reading | None:
        began = process_time()
        reading = bots.as_a_ghost(level, position, seat, hand)
        if reading:
            thoughts.append(process_time() - began)
        return reading

    setup, won = DOMINOES.set_up([Player("Ann"), Player("Ben")]), 0.0
    for game in range(games):
        deal, seat = game // 2, game % 2 + 1
        table = Bots(TileDealer(setup, f"{seed}/{deal}"), rival, {seat: ghost})
        position = DOMINOES.start(setup)
        while not position.over:
            for move in table.choose(position):
                position = position.after(move)
                table.dealer.follow(move, position)
        won += (seat in position.winners) / len(position.winners)
    return won / games


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4000, help="against each rival")
    parser.add_argument("--seed", default="1")
    args, met = parser.parse_args(), True
    for level in LEVELS:
        thoughts: list[float] = []
        for name, rival in ("a child", child(Random(args.seed))), ("the plain bot", bots.choose):
            share = share_won(level, rival, args.games, args.seed, thoughts)
            least, most = TARGETS.get((level, name), (0, 1))
            met &= least <= share <= most
            print(f"{level:7} wins {share:.1%} against {name}", flush=True)
        met &= max(thoughts) <= LONGEST_THOUGHT
        usual, worst = median(thoughts) * 1000, max(thoughts) * 1000
        print(f"{level:7} thinks for {usual:.1f} ms as a median, and {worst:.0f} ms at most")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
