"""The balance of a mystery at every level and size, and how long a case takes to make.

python benchmarks/mystery.py [--games N] [--players N ...] [LEVEL ...]

The figures are those of `mystery-table simulate`. "guessing" is normal, with the clues ignored.
"""

import argparse
import time
from dataclasses import replace
from random import Random

from mystery_table.balance.report import Report
from mystery_table.balance.tally import Tally
from mystery_table.games.catalog import GAMES
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.games.dooing.mystery.maker import make_case

LEVELS = ("easy", "normal", "hard")


def report_of(level, players, games):
    game, rules = GAMES["dooing"], {"ending": "mystery", "level": level}
    if level == "guessing":
        rules["level"] = "normal"
        game = replace(game, simulation=game.simulation.guessing(rules))
    tally = Tally(game, players, "1", rules)
    for _ in range(games):
        tally.play_one()
    return Report.of(tally)


def slowest_case(level, count=1000):
    deck, slowest = shipped_deck(), 0.0
    for seed in range(count):
        began = time.process_time()
        make_case(deck, level, 4, Random(seed))
        slowest = max(slowest, time.process_time() - began)
    return slowest


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("levels", nargs="*", default=[*LEVELS, "guessing"])
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--players", type=int, nargs="+", default=range(1, 11))
    args = parser.parse_args()
    print("level     players  won  accused  early  empty  minutes  best seat")
    for level in args.levels:
        for players in args.players:
            report = report_of(level, players, args.games)
            shares, best = report.shares, max(report.seats.values(), key=lambda seat: seat.of_fair)
            print(
                f"{level:<9} {players:>7} {report.solved:4.0%} {shares['wins_by_accusation']:8.0%}"
                f" {shares['certain_in_first_third']:6.0%} {shares['empty_turns']:6.0%}"
                f" {report.minutes['median']:8.1f}  {best.of_fair:.2f} +/- {best.margin:.2f}",
                flush=True,
            )
    print(f"Slowest of 3,000 cases: {max(map(slowest_case, LEVELS)) * 1000:.1f} ms of CPU")


if __name__ == "__main__":
    main()
