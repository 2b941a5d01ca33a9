"""Turns what the solver knows into steps that a person can follow."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from mystery_engine.dooing.mystery.clues import Answer, Clue, Innocent, Known, Trace
from mystery_engine.phrase import Phrase, say
from mystery_table.games.dooing.mystery.reasoning import deductions
from mystery_table.games.dooing.mystery.reasoning.plot import SO_THE_HIDEOUT, THING, Lead
from mystery_table.games.dooing.mystery.reasoning.solver import Solver, Value

# These serve a part of the answer that was found while an earlier lead was still open.
_PLAINLY = {
    "culprit": say("So {culprit} is guilty."),
    "partner": say("So {partner} is guilty too."),
    "thing": THING.conclusion,
    "place": SO_THE_HIDEOUT,
}


@dataclass(frozen=True)
class Step:
    """With the steps before it, these clues settle a lead, and none of them could be spared."""

    lead: Lead
    deduction: str
    clues: tuple[Clue, ...]
    conclusions: tuple[Phrase, ...]
    # This has the card for each blank, from this step and those before it.
    found: Mapping[str, str]
    # These are the theories that the steps before it left, and those of them that it rules out.
    among: int
    wrong: int
    # If the steps before it left only a few cards open, these are they.
    rivals: tuple[str, ...] = ()

    @property
    def answer(self) -> str:
        """Returns the first card that it finds."""
        return self.found[next(iter(self.lead.finds))]


def steps(solver: Solver, clues: Sequence[Clue]) -> Iterator[Step]:
    """Yields a step for each lead that the clues settle, in the plot's order."""
    live, among, in_order = solver.live(clues), -1, True
    found = _given(solver)
    for lead, values in solver.logic.leads.items():
        left = [(value, some) for value, some in values.items() if some & live]
        if len(left) != 1:
            in_order = False
            continue
        [(value, theories)] = left
        found = found | _cards(solver, lead, value)
        conclusions: tuple[Phrase, ...] = (lead.conclusion,)
        if not in_order:
            conclusions = tuple(_PLAINLY[name] for name in lead.finds if name in _PLAINLY)
        if conclusions:
            wrong = among & ~theories
            support = _support(solver, clues, lead, found, wrong)
            deduction = _by_shape(solver, support, lead, found, among & live, among)
            rivals = _rivals(solver, lead, among) if in_order and support else ()
            if lead.catches_a_lie and not solver.lies(support, live):
                deduction = deductions.NO_LIE
            elif lead.deduction and (in_order or deduction != deductions.CAUGHT):
                deduction = lead.deduction
            yield Step(lead, deduction, support, conclusions, found, among, wrong, rivals)
            among &= theories
    if solver.proves(live) and not solver.proves(solver.live((), among)):
        # The culprits can be known while it is still open where they went.
        [solution] = solver.solutions(live)
        *_, last = (one for one in solver.logic.leads if one.finds.keys() & solver.logic.guilty)
        found = found | dict(zip(solver.logic.guilty, solution.culprits, strict=True))
        found |= {"thing": solution.thing, "place": solution.place}
        [right] = (some for some in solver.logic.solutions.values() if some & live)
        wrong = among & ~right
        support = _support(solver, clues, last, found, wrong)
        conclusions = tuple(_PLAINLY[name] for name in solver.logic.guilty)
        is_apt = last.deduction and (not last.catches_a_lie or solver.lies(support, live))
        deduction = last.deduction if is_apt else deductions.SUPPOSE
        yield Step(last, deduction, support, conclusions, found, among, wrong)


def completed(solver: Solver, heard: Sequence[Clue], unheard: Sequence[Clue]) -> list[Clue]:
    """Adds to the clues that were heard the few that a person would have needed for a proof."""
    clues, truth = list(heard), solver.live((*heard, *unheard))
    found = _given(solver)
    for lead, values in solver.logic.leads.items():
        if solver.proves(solver.live(clues)):
            break
        [(value, right)] = ((value, some) for value, some in values.items() if some & truth)
        found |= _cards(solver, lead, value)
        ranked = sorted(
            unheard, key=lambda one: (-_is_expected(solver, one, lead, found), _weakness(one))
        )
        clues += solver.fewest_more(clues, ranked, ~right)
    return clues


def _weakness(clue: Clue) -> tuple[bool, ...]:
    """A clue that says yes explains most, and a plain one could always have been had."""
    if isinstance(clue, Answer):
        return clue.bribed, not clue.there, len(clue.places) > 2
    return False, not (isinstance(clue, Trace) and clue.found)


def open_lead(solver: Solver, clues: Sequence[Clue]) -> tuple[Lead, dict[str, str]] | None:
    """Returns the first lead that is not settled, with the cards that its question names."""
    live = solver.live(clues)
    found = _given(solver)
    for lead, values in solver.logic.leads.items() if not solver.proves(live) else ():
        first, *others = (value for value, some in values.items() if some & live)
        if others:
            return lead, found
        found |= _cards(solver, lead, first)
    return None


def settled(solver: Solver, live: int) -> dict[str, str]:
    """Returns the cards of every lead on which those theories agree."""
    found = _given(solver)
    for lead, values in solver.logic.leads.items():
        first, *others = (value for value, some in values.items() if some & live)
        found |= {} if others else _cards(solver, lead, first)
    return found


def _given(solver: Solver) -> dict[str, str]:
    return dict(zip(("marker", "before"), solver.case.before, strict=False))


def _cards(solver: Solver, lead: Lead, value: Value) -> dict[str, str]:
    return dict(zip(lead.finds, (solver.cards[at] for at in value), strict=True))


def _support(
    solver: Solver, clues: Sequence[Clue], lead: Lead, found: Mapping[str, str], others: int
) -> tuple[Clue, ...]:
    """Drops each clue that can be spared, beginning with those that a person would not expect."""
    kept = list(clues)
    for clue in sorted(clues, key=lambda one: _is_expected(solver, one, lead, found)):
        without = [other for other in kept if other is not clue]
        if not solver.live(without, others):
            kept = without
    return tuple(kept)


def _is_expected(solver: Solver, clue: Clue, lead: Lead, found: Mapping[str, str]) -> int:
    """Returns 2 for a clue about the lead's own card, 1 for one about its rivals, or else 0."""
    own = {found[name] for name in (*lead.finds, lead.where_was) if name in found}
    suspects = solver.case.suspects
    match clue:
        case Answer(subject=subject) if subject in own:
            return 2
        case Answer(subject=card) | Innocent(card):
            return int(card in suspects and not own.isdisjoint(suspects))
        case Trace(card):
            kind = solver.case.things if card in solver.case.things else solver.case.places
            return int(not own.isdisjoint(kind)) + (card in own and not lead.where_was)
    return int(isinstance(clue, Known))


def _rivals(solver: Solver, lead: Lead, among: int) -> tuple[str, ...]:
    left = solver.live((), among)
    cards = sorted({value[0] for value, some in solver.logic.leads[lead].items() if some & left})
    few = lead.deduction and 1 < len(cards) <= solver.size - 2
    return tuple(solver.cards[card] for card in cards if few)


def _by_shape(
    solver: Solver,
    support: Sequence[Clue],
    lead: Lead,
    found: Mapping[str, str],
    live: int,
    before: int,
) -> str:
    """`live` has the theories that fit every clue, and `before` those that earlier steps left."""
    answers = [clue for clue in support if isinstance(clue, Answer)]
    lies = solver.with_a_lie(answers)
    if live & lies:
        return deductions.REVERSE if lead.where_was else deductions.SUPPOSE
    if before & lies and not solver.live(support, before & lies):
        if any(Innocent(one.witness) in support for one in answers):
            return deductions.TRUSTED
        if len({one.witness for one in answers}) > len({one.subject for one in answers}):
            return deductions.CROSS_CHECK
    if not support or 0 in (_is_expected(solver, clue, lead, found) for clue in support):
        return deductions.SUPPOSE
    if answers:
        return _by_answers(solver, support, answers, lead, found)
    traces = [clue for clue in support if isinstance(clue, Trace)]
    named = {one.card for one in traces} == {found.get(name) for name in lead.finds}
    if (named or all(one.found for one in traces)) and len(traces) == len(support):
        return deductions.CAUGHT
    if any(one.warm for one in traces):
        return deductions.WARM
    places = [one.found for one in traces if one.card in solver.case.places]
    all_known = solver.size - len(lead.finds) in (places.count(True), places.count(False))
    return deductions.RULED_IN if places and not all_known else deductions.LAST_ONE


def _by_answers(
    solver: Solver,
    support: Sequence[Clue],
    answers: Sequence[Answer],
    lead: Lead,
    found: Mapping[str, str],
) -> str:
    of_rivals = [one for one in support if _is_expected(solver, one, lead, found) == 1]
    seen_there = any(one.there and one not in of_rivals for one in answers)
    if of_rivals and lead.who_went_to and not seen_there:
        return deductions.NOBODY_ELSE
    if any(one in answers for one in of_rivals):
        return deductions.ONE_TO_A_PLACE
    left = [
        place
        for place in solver.case.places
        if all((place in one.places) == one.there for one in answers)
    ]
    if len(left) > 1:
        is_suspect = answers[0].subject in solver.case.suspects and len(support) == len(answers)
        return deductions.ONE_TO_A_PLACE if is_suspect else deductions.RULED_IN
    if len(support) == 1:
        return deductions.TOLD
    return deductions.OVERLAP if all(one.there for one in answers) else deductions.ELIMINATION
