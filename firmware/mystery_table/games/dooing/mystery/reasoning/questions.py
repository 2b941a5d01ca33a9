"""Chooses the question that is worth most, as a careful detective would."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import log2
from typing import NamedTuple

from mystery_engine.dooing.mystery.clues import Answer, Clue
from mystery_engine.dooing.mystery.moves import Run
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_table.games.dooing.mystery.reasoning.plot import Lead
from mystery_table.games.dooing.mystery.reasoning.solver import Knowledge, Solver

# A Bribe is spent once it tells this many more bits than a plain question, or near the end.
_BRIBE_WORTH = 0.75
# With nothing to compare an answer with, a question is worth this much for each earlier answer
# about the same card.
_GROUNDWORK = 0.02


class Question(NamedTuple):
    # This is empty for what a runner chooses in a chase.
    witness: str
    about: str
    bribed: bool = False


class Weighed(NamedTuple):
    lead: Lead
    is_last: bool
    # This says how many bits each question should tell about the lead.
    worth: dict[Question, float]


def questions(position: MysteryPosition, chases: bool, bribes: bool) -> Iterator[Question]:
    """Lists all that can still be asked, if need be after starting or ending a chase."""
    case = position.case
    found = {turn.about for turn in position.turns if isinstance(turn, Run)}
    if chases and position.may_chase:
        yield from (Question("", card) for card in case.chased if card not in found)
    if position.runners and not position.offers():
        return
    asked = [clue for clue in position.heard if isinstance(clue, Answer)]
    spent = {Question(one.witness, one.about, b) for one in asked for b in {False, one.bribed}}
    for bribed in (False, True) if bribes and position.bribes_left else (False,):
        for witness in case.suspects:
            for about in case.face_up:
                if about != witness and (one := Question(witness, about, bribed)) not in spent:
                    yield one


def weigh(solver: Solver, clues: Sequence[Clue], offered: Sequence[Question]) -> Weighed:
    """Takes the first lead that is open and that one of the questions bears on."""
    knowledge, leads = solver.knows(clues), solver.logic.leads
    answered = [clue.subject for clue in clues if isinstance(clue, Answer)]
    weighed = Weighed(next(iter(leads)), False, dict.fromkeys(offered, 0.0))
    for lead, values in leads.items():
        if len(parts := [*knowledge.open_values(values).values()]) > 1:
            scales = _Scales(solver, knowledge, parts)
            worth = {one: scales.worth(one, answered) for one in offered}
            weighed = Weighed(lead, lead is [*leads][-1], worth)
            if max(weighed.worth.values(), default=0) > 0:
                break
    return weighed


def best_of(weighed: Weighed, position: MysteryPosition, share: float = 1) -> list[Question]:
    """Lists the questions that tell at least this share of what the best one would."""
    worth = {
        # A chase that has not begun costs a turn for its Trap.
        one: bits if one.witness or position.runners else bits * 0.7
        for one, bits in weighed.worth.items()
    }
    most = max((bits for one, bits in worth.items() if not one.bribed), default=0)
    late = weighed.is_last or position.turns_left <= 2 * position.bribes_left + 1
    enough = 0.01 if late else _BRIBE_WORTH
    if (bribed := max(worth.values())) < most + enough:
        worth = {one: bits for one, bits in worth.items() if not one.bribed} or worth
    else:
        most = bribed
    return [one for one, bits in worth.items() if bits > most * share - 1e-6]


class _Scales:
    """It takes a lead's open values as equally likely, and so too a card's open places."""

    def __init__(self, solver: Solver, knowledge: Knowledge, parts: Sequence[int]) -> None:
        self._solver, self._seen, self._parts = solver, knowledge.seen, parts
        self._places: dict[tuple[int, int], tuple[tuple[int, int], ...]] = {}

    def worth(self, question: Question, answered: Sequence[str]) -> float:
        solver, theories = self._solver, self._solver.logic.theories
        if not question.witness:
            found = theories.replies_to_a_run(solver.number[question.about])
            return _information(
                [
                    [(part & one).bit_count() / part.bit_count() for one in found]
                    for part in self._parts
                ]
            )[0]
        subject, replies = solver.replies(*question)
        lying = theories.lying(solver.number[question.witness], subject)
        bits, surprise = _worth(self._open_places(subject, lying), replies)
        if any(theories.liar):
            # No answer can catch the liar until there is another to hold it against.
            asked = answered.count(solver.cards[subject])
            bits += _GROUNDWORK * surprise * (1 + asked + (subject < solver.size) + (not lying))
        return bits

    def _open_places(self, subject: int, lying: int) -> tuple[tuple[int, int], ...]:
        """For each value, gives where the card can be if the witness is honest, and if not."""
        if (key := (subject, lying)) not in self._places:
            row = [*enumerate(self._seen[subject])]
            self._places[key] = tuple(
                (
                    sum(1 << place for place, cell in row if cell & honest),
                    sum(1 << place for place, cell in row if cell & false) if false else 0,
                )
                for part in self._parts
                for honest, false in [(part & ~lying, part & lying)]
            )
        return self._places[key]


@lru_cache(maxsize=2048)
def _worth(places: tuple[tuple[int, int], ...], replies: tuple[int, ...]) -> tuple[float, float]:
    def chances(honest: int, false: int) -> tuple[float, ...]:
        # A witness who may or may not be lying is more likely to be honest.
        lie = 0.25 if honest else 1
        counts = [
            (honest & reply).bit_count() + lie * (false & ~reply).bit_count() / (len(replies) - 1)
            for reply in replies
        ]
        return tuple(count / sum(counts) for count in counts)

    return _information(tuple(chances(*both) for both in places))


def _information(chances: Sequence[Sequence[float]]) -> tuple[float, float]:
    """Takes each value's chance of each reply. Gives the bits about the value, and in all."""
    surprise = _entropy([sum(column) / len(chances) for column in zip(*chances, strict=True)])
    return round(surprise - sum(map(_entropy, chances)) / len(chances), 9), surprise


def _entropy(chances: Sequence[float]) -> float:
    return -sum(chance * log2(chance) for chance in chances if chance)
