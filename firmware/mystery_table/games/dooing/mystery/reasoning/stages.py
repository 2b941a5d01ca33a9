"""Breaks a long step into stages, each of which rules some answers out by a few of its clues."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

from mystery_engine.dooing.mystery.clues import Clue, Innocent, Trace
from mystery_table.games.dooing.mystery.reasoning.deductions import SUPPOSE
from mystery_table.games.dooing.mystery.reasoning.solver import Solver
from mystery_table.games.dooing.mystery.reasoning.steps import Step
from mystery_table.games.dooing.mystery.reasoning.theories import any_of

# An answer to a lead is one card, or else several of one sort, such as three quiet places.
_Rivals: TypeAlias = dict[tuple[str, ...], int]
# A person can hold this many clues in mind at once, and will listen to this many suppositions.
AT_ONCE = 3


class Stage(NamedTuple):
    clues: tuple[Clue, ...]
    # It rules out each of these cards.
    out: tuple[str, ...] = ()
    # It may begin by supposing that these cards are the answer, which makes one of those guilty.
    supposed: tuple[str, ...] = ()
    guilty: tuple[str, ...] = ()
    # It needs the clues of earlier stages too, and they are too many to repeat.
    builds_on: bool = False


def stages(solver: Solver, step: Step) -> list[Stage]:
    """Returns none for a step that is best told in one go."""
    if len(step.clues) <= AT_ONCE and step.deduction is not SUPPOSE:
        return []
    sort = next(iter(step.lead.finds.values()))
    names = [name for name, its in step.lead.finds.items() if its is sort]
    wrong, rivals = solver.live((), step.wrong), _Rivals()
    for value, theories in solver.logic.leads[step.lead].items():
        answer = tuple(solver.cards[at] for at in value[: len(names)])
        if left := theories & wrong:
            rivals[answer] = rivals.get(answer, 0) | left
    if tuple(step.found.get(name) for name in names) in rivals:
        # The step settles more than these cards, so crossing them off would not prove it.
        return []
    tell = _crossing_off if len(names) == 1 else _supposing
    found = [*tell(solver, step.clues, rivals)]
    return found if len(found) > 1 else []


def _crossing_off(solver: Solver, clues: Sequence[Clue], rivals: _Rivals) -> list[Stage]:
    live, left = cache(solver.live), {card: some for (card,), some in rivals.items()}
    found: list[Stage] = []
    while left:
        told = [clue for stage in found for clue in stage.clues]
        if not (stage := _easiest(live, clues, told, left)):
            untold = [clue for clue in clues if clue not in told]
            new = solver.fewest_more(told, untold, any_of(left.values()))
            stage = Stage(tuple(new), tuple(left), builds_on=True)
        left = {card: some for card, some in left.items() if card not in stage.out}
        match stage:
            case Stage([Innocent(suspect)], [card]) if card != suspect:
                stage = stage._replace(supposed=(card,), guilty=(suspect,))
            case _ if found and _is_short(stage) and _is_short(found[-1]):
                before = found.pop()
                stage = Stage(before.clues + stage.clues, before.out + stage.out)
        found.append(stage)
    return found


def _easiest(
    live: Callable[[tuple[Clue, ...]], int],
    clues: Sequence[Clue],
    told: Sequence[Clue],
    left: Mapping[str, int],
) -> Stage | None:
    """Finds the fewest clues that cross a card off, and of those the ones that cross off most."""
    # A suspect who is cleared stays so, without being mentioned again.
    cleared = tuple(clue for clue in told if isinstance(clue, Innocent))
    others = [clue for clue in clues if clue not in cleared]
    for count in range(1, AT_ONCE + 1):
        tried = (
            Stage(few, tuple(card for card in left if not left[card] & live(cleared + few)))
            for few in combinations(others, count)
        )
        if (best := max(tried, key=lambda one: len(one.out), default=Stage(()))).out:
            return best
    return None


def _is_short(stage: Stage) -> bool:
    return len(stage.clues) == 1 and not (stage.supposed or stage.builds_on)


def _supposing(solver: Solver, clues: Sequence[Clue], rivals: _Rivals) -> Iterator[Stage]:
    """The runs leave a few answers, and each wrong one is then shown to clash with something."""
    runs = tuple(clue for clue in clues if isinstance(clue, Trace))
    live = solver.live(runs)
    left = {cards: some & live for cards, some in rivals.items() if some & live}
    if not runs or len(left) > AT_ONCE:
        return
    yield Stage(runs)
    others = [clue for clue in clues if clue not in runs]
    for cards, some in left.items():
        suspects = enumerate(solver.case.suspects)
        guilty = tuple(suspect for at, suspect in suspects if some & solver.logic.accusing(at))
        yield Stage((*solver.fewest_more(runs, others, some),), supposed=cards, guilty=guilty)
