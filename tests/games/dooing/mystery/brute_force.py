"""A second solver, written from the words that players are given. It tries every seating.

python -m tests.games.dooing.mystery.brute_force [CASES]
"""

import sys
from itertools import permutations, product
from random import Random

from mystery_engine.dooing.mystery.clues import Answer, Innocent, Known, Trace
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.games.dooing.mystery.codes import LEVELS
from mystery_table.games.dooing.mystery.maker import Recipe, all_clues, make_case
from mystery_table.games.dooing.mystery.plots import PLOTS, plot_for
from mystery_table.games.dooing.mystery.reasoning.solver import Solver


def accounts(plot, short, n):
    """Each way that the rule allows, as numbers: all that is not mentioned is free."""
    every = range(n)

    def beside(home):
        return {home, (home + 1) % n}

    for culprit, thing, place in product(every, repeat=3):
        base = {
            "culprits": (culprit,),
            "thing": thing,
            "place": place,
            "had": {thing},
            "passed": set(),
        }
        base |= {"went": {culprit: place}, "kept": {thing: place}}
        if plot == "trail" and short:
            yield base
        elif plot == "trail":
            for way in 1, -1:
                trail = [(place + way * step) % n for step in range(3)]
                yield base | {"kept": {thing: trail[-1]}, "passed": set(trail)}
        elif plot == "liar":
            for way in 1, -1:
                went = {culprit: (place + way) % n}
                yield base | {"went": went, "kept": {}, "passed": {place}, "liar": culprit}
        elif plot == "handed-on":
            for kept in set(every) - {place}:
                went = {culprit: place, (culprit - 1) % n: kept}
                yield base | {"went": went, "kept": {thing: kept}}
        elif plot == "two-in-the-suit":
            for partner in set(every) - {culprit}:
                yield base | {"culprits": (culprit, partner)}
        elif plot == "frame":
            for planted, kept in product(set(every) - {thing}, beside(culprit) - {place}):
                never = [(one, kept) for one in every if place in beside(one)]
                yield base | {
                    "had": {thing, planted},
                    "kept": {thing: place, planted: kept},
                    "never": never,
                }
        else:
            for went in set(every) - beside(culprit):
                passed = set(every) - beside(culprit) - {went}
                fit = product(set(every) - {culprit}, every)
                never = [(one, at) for one, at in fit if {at, *beside(one), *passed} == set(every)]
                yield base | {"passed": passed, "went": {culprit: went}, "never": never}


def solve(case, short, clues):
    """Returns every possible answer, and every place where each card can have been seen."""
    n, answers, seen = len(case.places), set(), set()
    seatings, things = {}, {}

    def allowed(card, liar, pair):
        about = [one for one in clues if isinstance(one, Answer) and one.subject == card]
        return [
            at
            for at, place in enumerate(case.places)
            if all(
                ((place in one.places) == one.there)
                != (one.witness == liar or {one.witness, card} == pair)
                for one in about
            )
        ]

    for account, wind in product(
        accounts(case.plot, short, n), range(1, n) if case.before else [0]
    ):
        culprits = {case.suspects[one] for one in account["culprits"]}
        thing, place = case.things[account["thing"]], case.places[account["place"]]
        had = {case.things[one] for one in account["had"]}
        traces = had | {case.places[(one + wind) % n] for one in account["passed"]}
        if had & set(case.before) or not all(
            fits(clue, {*culprits, thing, place}, traces, case.things) for clue in clues
        ):
            continue
        liar = case.suspects[account["liar"]] if "liar" in account else None
        pair = culprits if len(culprits) == 2 else None
        if (key := (liar, frozenset(pair or ()))) not in seatings:
            rows = [allowed(card, liar, pair) for card in case.suspects]
            seatings[key] = [
                one for one in permutations(range(n)) if all(map(list.__contains__, rows, one))
            ]
            things[key] = [allowed(card, liar, pair) for card in case.things]
        kept = {one: (at + wind) % n for one, at in account["kept"].items()}
        if case.before:
            kept[case.things.index(case.before[0])] = (case.places.index(case.before[1]) + wind) % n
        rows = [
            [at for at in row if at == kept.get(one, at)] for one, row in enumerate(things[key])
        ]
        went = tuple((who, (at + wind) % n) for who, at in account["went"].items())
        never = tuple((who, (at + wind) % n) for who, at in account.get("never", ()))
        if (key, went, never) not in seatings:
            fitting = [one for one in seatings[key] if all(one[who] == at for who, at in went)]
            fitting = [one for one in fitting if all(one[who] != at for who, at in never)]
            seatings[key, went, never] = {cell for one in fitting for cell in enumerate(one)}
        if seatings[key, went, never] and all(rows):
            answers.add((frozenset(culprits), thing, place))
            seen |= seatings[key, went, never]
            seen |= {(n + one, at) for one, row in enumerate(rows) for at in row}
    return answers, seen


def fits(clue, answer, traces, row):
    match clue:
        case Trace(card, found, warm):
            apart = {
                abs(row.index(card) - row.index(one)) for one in traces if {card, one} <= {*row}
            }
            return (card in traces) == found and (found or warm == (1 in apart))
        case Innocent(suspect):
            return suspect not in answer
        case Known(ruled_out=cards):
            return answer.isdisjoint(cards)
    return True


def compare(seed, deck):
    """Both solvers get a handful of a case's clues. Returns how many answers those leave."""
    dice, plot = Random(seed), list(PLOTS)[seed % len(PLOTS)]
    level = LEVELS[seed // len(PLOTS) % len(LEVELS)]
    case, secret = make_case(deck, Recipe(plot, level, str(seed)))
    rule, clues = plot_for(plot, level, len(case.places)), all_clues(case, secret)
    chased = [one for one in clues if not isinstance(one, Answer)]
    some = dice.sample(chased, dice.randrange(len(chased))) + dice.sample(clues, dice.randrange(30))
    solver, short = Solver(case, rule), rule is not PLOTS[plot]
    knowledge = solver.knows(some)
    answers = {(frozenset(one.culprits), *one[1:]) for one in solver.solutions(knowledge.live)}
    seen = {
        (card, at) for card, row in enumerate(knowledge.seen) for at, cell in enumerate(row) if cell
    }
    assert (answers, seen) == solve(case, short, some), seed
    assert solver.proves(solver.live(some)) == (len(answers) == 1), seed
    truth = frozenset(secret.culprits), secret.thing, secret.place
    assert truth in answers and solver.proves(solver.live(clues)), seed
    return len(answers)


if __name__ == "__main__":
    left = [compare(seed, shipped_deck()) for seed in range(int([*sys.argv, 10_000][1]))]
    print(f"The solvers agree on {len(left):,} cases. The clues proved {left.count(1):,} of them.")
