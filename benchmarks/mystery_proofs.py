"""The shortest proof of each case, and whether hints alone always finish one in time.

python benchmarks/mystery_proofs.py [--cases N]
"""

import argparse

from mystery_engine.dooing.game import DOOING
from mystery_engine.game import Player
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.games.dooing.mystery.coded import single_case
from mystery_table.games.dooing.mystery.codes import LEVELS, CaseCode
from mystery_table.games.dooing.mystery.detective import move_for
from mystery_table.games.dooing.mystery.hints import best_question
from mystery_table.games.dooing.mystery.maker import all_clues
from mystery_table.games.dooing.mystery.plots import PLOTS, solver_of
from mystery_table.games.dooing.mystery.reasoning.shortest import shortest_proof
from mystery_table.games.dooing.mystery.reasoning.steps import steps


def measure(code):
    """Returns the proof's length and deductions, and the turns that hints leave, or else -1."""
    deck = shipped_deck()
    setup = DOOING.set_up([Player("Owl")], {"ending": "mystery", "level": code.level}, deck)
    case, secret = single_case(deck, code)
    position = setup.game.start(setup).after(case).after(secret)
    solver, clues = solver_of(position), all_clues(case, secret)
    proof = [clues[at] for at in shortest_proof(solver, secret, clues)]
    while not (proved := solver.proves(solver.live(position.clues))) and position.turns_left:
        for move in position.reading_of(move_for(best_question(position), position, [*deck])):
            position = position.after(move)
    named = {step.deduction for step in steps(solver, proof)}
    return len(proof), named, position.turns_left if proved else -1


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cases", type=int, default=100)
    count = parser.parse_args().cases
    print("level | plot | clues | fewest turns to spare with hints | deductions")
    for level in LEVELS:
        for plot in PLOTS:
            cases = (measure(CaseCode(level, plot, seed)) for seed in range(count))
            lengths, names, spare = zip(*cases, strict=True)
            clues, named = f"{min(lengths)} to {max(lengths)}", sorted(set().union(*names))
            print(level, plot, clues, min(spare), " ".join(named), sep=" | ", flush=True)


if __name__ == "__main__":
    main()
