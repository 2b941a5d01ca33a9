"""The balance of each plot, and how long a case takes to make.

python benchmarks/mystery.py [--games N] [--players N ...] [--plots PLOT ...]

The figures are those of `mystery-table simulate`. Each number of players gets games of its own. It
changes only whose turn it is, so a row gives the mean over them.
"""

import argparse
import time
from statistics import mean

from mystery_table.balance.report import Report
from mystery_table.balance.tally import Tally
from mystery_table.games.catalog import GAMES
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.games.dooing.mystery.coded import single_case
from mystery_table.games.dooing.mystery.codes import LEVELS, CaseCode
from mystery_table.games.dooing.mystery.plots import PLOTS

POLICIES = ("random-questions", "no-chases", "no-bribes", "sharpest")


def report_of(plot, level, policy, players, games):
    rules = {"ending": "mystery", "level": level, "plot": plot}
    tally = Tally(GAMES["dooing"], players, str(players), rules, policies={1: policy})
    for _ in range(games):
        tally.play_one()
    return Report.of(tally)


def row_of(plot, sizes, games):
    def reports(level, policy="careful"):
        return [report_of(plot, level, policy, players, games) for players in sizes]

    def won(some):
        return mean(one.solved for one in some)

    normal = reports("normal")
    shares = [won(normal), *(won(reports("normal", policy)) for policy in POLICIES)]
    shares += (mean(one.shares[name] for one in normal) for name in ("proved", "empty_turns"))
    shares += [mean(one.chases.get(0, 0) / sum(one.chases.values()) for one in normal)]
    shares += (won(reports(level)) for level in ("easy", "hard"))
    medians = [[one.minutes["median"] for one in normal]]
    medians += ([one.medians[name] for one in normal] for name in ("turns", "questions"))
    ranges = (dict.fromkeys(f"{x:.0f}" for x in (min(one), max(one))) for one in medians)
    return [*(f"{share:.0%}" for share in shares), *map(" to ".join, ranges)]


def slowest_case(count=200):
    """The first case of each plot is included, although it has more to work out."""
    deck, slowest = shipped_deck(), 0.0
    for code in (CaseCode(a, b, seed) for seed in range(count) for a in LEVELS for b in PLOTS):
        began = time.process_time()
        single_case(deck, code)
        slowest = max(slowest, time.process_time() - began)
    return slowest


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=250)
    parser.add_argument("--players", type=int, nargs="+", default=(1, 2, 4, 6))
    parser.add_argument("--plots", nargs="+", default=list(PLOTS))
    args = parser.parse_args()
    headings = "won", *POLICIES, "proved", "empty turns", "empty chases", "easy", "hard"
    print("plot", *headings, "minutes", "turns", "questions", sep=" | ")
    for plot in args.plots:
        print(plot, *row_of(plot, args.players, args.games), sep=" | ", flush=True)
    print(f"Slowest of 3,600 cases: {slowest_case() * 1000:.1f} ms of CPU")


if __name__ == "__main__":
    main()
