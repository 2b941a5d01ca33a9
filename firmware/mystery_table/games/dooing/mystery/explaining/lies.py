"""Arguments about who is lying."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from mystery_engine.dooing.mystery.clues import Answer
from mystery_engine.phrase import say
from mystery_table.games.dooing.mystery.explaining.arguments import Argument, Cards, Lines, Remark
from mystery_table.games.dooing.mystery.explaining.situation import Situation
from mystery_table.games.dooing.mystery.explaining.whereabouts import AGREE, Whereabouts
from mystery_table.games.dooing.mystery.reasoning.theories import any_of

_FALSE = Remark(say("That cannot be true."))
_TRUE, _ALL_TRUE = Remark(say("So that answer is true.")), Remark(say("So those answers are true."))
_CLASH = {2: Remark(say("Those cannot both be true.")), 3: Remark(say("Those cannot all be true."))}
_ALONE = Remark(say("They come from just one witness, who has lied."))
_IMPLIED = Remark(say("If the second of those were a lie, the first would be one too."), effort=1)
_BACKED_UP = Remark(say("Any two of those prove the third."), effort=1)


def about_lies(at: Situation, where: Whereabouts) -> Iterator[Argument]:
    doubtful = [answer for answer in at.answers if at.lying(answer)]
    for card in dict.fromkeys(answer.subject for answer in doubtful):
        answers = [answer for answer in doubtful if answer.subject == card]
        for count in 1, 2, 3:
            for few in combinations(answers, count):
                yield from _lies(at, where, few)
                yield from _truths(at, where, few)
        for one, other in permutations(answers, 2):
            first, second = map(where.allowed_by, (one, other))
            if first <= second and at.hold_one_lie_at_most((one, other)):
                if first == second:
                    yield Argument(_left_if_true(at, one, other), (one, other, AGREE))
                else:
                    yield Argument(_left_if_true(at, other), (one, other, _IMPLIED, _who_lies(at)))


def _lies(at: Situation, where: Whereabouts, few: Sequence[Answer]) -> Iterator[Argument]:
    """Shows that one of these answers about a card is false."""
    places, liars = frozenset(at.case.places), at.rivals(any_of(map(at.lying, few)))
    allowed = places.intersection(*map(where.allowed_by, few))
    if len(few) == 1:
        if lines := _placing(where, few, places - allowed):
            yield Argument(liars, (*lines, *few, _FALSE, _who_lies(at)), len(liars) == 1)
    elif not allowed:
        is_alone = len({one.witness for one in few}) == len(liars) == 1
        why = _ALONE if is_alone else _who_lies(at)
        yield Argument(liars, (*few, _CLASH[len(few)], why), is_alone)


def _truths(at: Situation, where: Whereabouts, few: Sequence[Answer]) -> Iterator[Argument]:
    """Shows that all of these answers about a card are true."""
    if not at.hold_one_lie_at_most(few):
        return
    each = [*map(where.allowed_by, few)]
    allowed, left = frozenset.intersection(*each), _left_if_true(at, *few)
    if lines := _placing(where, few, allowed):
        yield Argument(left, (*lines, *few, _ALL_TRUE if few[1:] else _TRUE))
    if (
        len(few) == 3
        and allowed
        and all(one & other == allowed for one, other in combinations(each, 2))
    ):
        yield Argument(left, (*few, _BACKED_UP, _who_lies(at), _ALL_TRUE))


def _placing(where: Whereabouts, answers: Sequence[Answer], places: Cards) -> Lines:
    """An argument that cited the answers themselves would sound like a circle."""
    lines = where.placing(answers[0].subject, places)
    return () if any(answer in lines for answer in answers) else lines


def _left_if_true(at: Situation, *answers: Answer) -> Cards:
    """Returns the suspects who are left once those answers are known to be true."""
    return at.rivals(at.live & ~any_of(map(at.lying, answers)))


def _who_lies(at: Situation) -> Remark:
    return Remark(at.solver.logic.plot.who_lies)
