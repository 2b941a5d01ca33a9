"""The shortest proof of each case, whether hints always finish one, and how it is explained.

python benchmarks/mystery_proofs.py [--cases N]
"""

import argparse
from random import Random

from mystery_engine.dooing.game import DOOING
from mystery_engine.dooing.mystery.moves import Unmask
from mystery_engine.game import Player
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.games.dooing.mystery.coded import single_case
from mystery_table.games.dooing.mystery.codes import LEVELS, CaseCode
from mystery_table.games.dooing.mystery.detective import choose, move_for
from mystery_table.games.dooing.mystery.ending import explanations
from mystery_table.games.dooing.mystery.explaining.proofs import ALL_TOGETHER, BY_THE_SOLVER
from mystery_table.games.dooing.mystery.hints import best_question
from mystery_table.games.dooing.mystery.maker import all_clues
from mystery_table.games.dooing.mystery.plots import PLOTS, solver_of
from mystery_table.games.dooing.mystery.reasoning.shortest import shortest_proof
from mystery_table.games.dooing.mystery.reasoning.steps import steps

PILES = ("trap-1", "chase-1", "bribe-1")


def opened(code):
    deck = shipped_deck()
    setup = DOOING.set_up([Player("Owl")], {"ending": "mystery", "level": code.level}, deck)
    case, secret = single_case(deck, code)
    return setup.game.start(setup).after(case).after(secret)


def measure(code):
    """Returns the proof's length and deductions, and the turns that hints leave, or else -1."""
    position = opened(code)
    solver, secret = solver_of(position), position.secret
    clues = all_clues(position.case, secret)
    proof = [clues[at] for at in shortest_proof(solver, secret, clues)]
    while not (proved := solver.proves(solver.live(position.clues))) and position.turns_left:
        for move in position.reading_of(move_for(best_question(position), position, PILES)):
            position = position.after(move)
    named = {step.deduction for step in steps(solver, proof)}
    return len(proof), named, position.turns_left if proved else -1


def without_a_reason(code):
    """Says of each step in a careful bot's ending whether it rests on the solver's word alone."""
    position, dice = opened(code), Random(code.seed)
    while not isinstance((moves := choose(position, "careful", PILES, dice))[-1], Unmask):
        for move in moves:
            position = position.after(move)
    for why, _ in explanations(position, position.secret):
        yield BY_THE_SOLVER in why.lines or ALL_TOGETHER in why.lines


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cases", type=int, default=100)
    count = parser.parse_args().cases
    print("level | plot | clues | turns to spare with hints | steps with no reason | deductions")
    for level in LEVELS:
        for plot in PLOTS:
            codes = [CaseCode(level, plot, seed) for seed in range(count)]
            lengths, names, spare = zip(*map(measure, codes), strict=True)
            vague = [step for code in codes for step in without_a_reason(code)]
            share = f"{sum(vague)} of {len(vague)}"
            clues, named = f"{min(lengths)} to {max(lengths)}", sorted(set().union(*names))
            print(level, plot, clues, min(spare), share, " ".join(named), sep=" | ", flush=True)


if __name__ == "__main__":
    main()
