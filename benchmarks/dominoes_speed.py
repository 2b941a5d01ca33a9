"""Moves a second of `simulate dominoes`, beside random games in the `dominoes` package.

Both deal and play whole four-player games, in alternating rounds of one run, timed in CPU seconds.
A move is whatever the library is told: the package passes by itself and has no draws.
"""

import argparse
import io
import json
import random
from contextlib import redirect_stdout
from time import process_time

import dominoes

from mystery_table.cli import simulate

ROUNDS, GAMES = 9, 1000


def ours(seed: int) -> float:
    parser = argparse.ArgumentParser()
    simulate.configure(parser)
    args = parser.parse_args(["dominoes", f"--games={GAMES}", f"--seed={seed}", "--json"])
    start = process_time()
    with redirect_stdout(io.StringIO()) as output:
        simulate.run(args)
    return float(json.loads(output.getvalue())["moves"]) / (process_time() - start)


def theirs(seed: int) -> float:
    random.seed(seed)
    moves, start = 0, process_time()
    for _ in range(GAMES):
        game = dominoes.Game.new()
        while game.result is None:
            game.make_move(*random.choice(game.valid_moves))
            moves += 1
    return moves / (process_time() - start)


def rounds() -> list[tuple[float, float]]:
    return [(ours(seed), theirs(seed)) for seed in range(ROUNDS)]
