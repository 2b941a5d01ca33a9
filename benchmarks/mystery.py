"""The balance of each plot, and how long a case takes to make.

python benchmarks/mystery.py [--games N] [--players N ...] [--plots PLOT ...]

The figures are those of `mystery-table simulate`. Each number of players gets games of its own, and
a row gives the range over them.
"""

import argparse
import time

from mystery_table.balance.report import Report
from mystery_table.balance.tally import Tally
from mystery_table.games.catalog import GAMES
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.games.dooing.mystery.coded import single_case
from mystery_table.games.dooing.mystery.codes import LEVELS, CaseCode
from mystery_table.games.dooing.mystery.plots import PLOTS

POLICIES = ("random-questions", "no-chases", "no-bribes")


def report_of(plot, level, policy, players, games):
    rules = {"ending": "mystery", "level": level, "plot": plot}
    tally = Tally(GAMES["dooing"], players, str(players), rules, policies={1: policy})
    for _ in range(games):
        tally.play_one()
    return Report.of(tally)


def spread(values, form="{:.0%}"):
    return " to ".join(dict.fromkeys(map(form.format, (min(values), max(values)))))


def row_of(plot, sizes, games):
    def reports(level, policy="careful"):
        return [report_of(plot, level, policy, players, games) for players in sizes]

    normal = reports("normal")
    cells = [spread([one.solved for one in normal])]
    for policy in POLICIES:
        pairs = zip(normal, reports("normal", policy), strict=True)
        cells.append(spread([100 * (one.solved - other.solved) for one, other in pairs], "{:.0f}"))
    cells += (spread([one.shares[name] for one in normal]) for name in ("proved", "empty_turns"))
    cells.append(spread([one.chases.get(0, 0) / sum(one.chases.values()) for one in normal]))
    cells.append(spread([one.minutes["median"] for one in normal], "{:.0f}"))
    cells += (spread([one.medians[n] for one in normal], "{:g}") for n in ("turns", "questions"))
    cells += (spread([one.solved for one in reports(level)]) for level in ("easy", "hard"))
    return cells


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
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--players", type=int, nargs="+", default=(1, 2, 4, 6))
    parser.add_argument("--plots", nargs="+", default=list(PLOTS))
    args = parser.parse_args()
    headings = "won", *POLICIES, "proved", "empty turns", "empty chases", "minutes", "turns"
    print("plot", *headings, "questions", "easy", "hard", sep=" | ")
    for plot in args.plots:
        print(plot, *row_of(plot, args.players, args.games), sep=" | ", flush=True)
    print(f"Slowest of 3,600 cases: {slowest_case() * 1000:.1f} ms of CPU")


if __name__ == "__main__":
    main()
