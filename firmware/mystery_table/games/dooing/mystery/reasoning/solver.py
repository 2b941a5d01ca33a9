"""Works out all that follows from some clues, by crossing off theories and places."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import TypeAlias, assert_never

from mystery_engine.dooing.mystery.case import Case, Solution
from mystery_engine.dooing.mystery.clues import Answer, Clue, Innocent, Known, Trace
from mystery_engine.dooing.mystery.town import Town
from mystery_engine.phrase import say
from mystery_table.games.dooing.mystery.reasoning.deductions import WHIRLWIND
from mystery_table.games.dooing.mystery.reasoning.plot import Lead, Plot
from mystery_table.games.dooing.mystery.reasoning.theories import WIND, Sort, Theories, any_of

# This has the number of each card that a lead finds.
Value: TypeAlias = tuple[int, ...]

WIND_LEAD = Lead(
    {"now": Sort.PLACE},
    say("Where has the wind blown {marker}?"),
    say("So the wind blew {marker} from {before} to {now}."),
    WHIRLWIND,
    where_was="marker",
)


class Logic:
    """A plot's theories in a town of one size, sorted by what each lead would find."""

    def __init__(self, plot: Plot, size: int, before: tuple[int, int] | None) -> None:
        self.plot, self.size, self._before = plot, size, before
        self.theories = Theories(Town(size), plot.unknowns, before)
        plot.state(self.theories)
        self.guilty = tuple(name for name in ("culprit", "partner") if name in plot.unknowns)

    @cached_property
    def leads(self) -> dict[Lead, dict[Value, int]]:
        leads = (WIND_LEAD, *self.plot.leads) if self._before else self.plot.leads
        return {lead: self._values_of(lead) for lead in leads}

    @cached_property
    def solutions(self) -> dict[Value, int]:
        """Sorts the theories by their culprits, thing and place."""
        names, card = (*self.guilty, "thing", "place"), self.theories.card
        return self.theories.split(names, lambda *values: (*sorted(map(card, names, values)),))

    def accusing(self, card: int) -> int:
        """Returns the theories in which a card is part of the answer."""
        sort, value = divmod(card, self.size)
        names = (self.guilty, ("thing",), ("place",))[sort]
        return any_of(self.theories.having(name, value) for name in names)

    def _values_of(self, lead: Lead) -> dict[Value, int]:
        if lead is WIND_LEAD and (before := self._before):
            town = self.theories.town
            blown = self.theories.split((WIND,), lambda wind: town.along(before[1], wind))
            return {(Sort.PLACE * self.size + now,): some for now, some in blown.items()}
        sorts = lead.finds.values()
        found = self.theories.split(lead.unknowns or tuple(lead.finds), lead.value)
        return {
            tuple(sort * self.size + one for sort, one in zip(sorts, value, strict=True)): some
            for value, some in found.items()
        }


logic_for = lru_cache(maxsize=4)(Logic)


@dataclass(frozen=True)
class Knowledge:
    # These are the theories that no clue has ruled out.
    live: int
    # For each suspect and thing, this has the live theories that let it be seen at each place.
    seen: Sequence[Sequence[int]]

    def open_values(self, values: dict[Value, int]) -> dict[Value, int]:
        return {value: left for value, some in values.items() if (left := some & self.live)}


class Solver:
    def __init__(self, case: Case, plot: Plot) -> None:
        self.case, self.size, self.cards = case, case.town.size, case.face_up
        self.number = {card: at for at, card in enumerate(self.cards)}
        before = None
        if case.before:
            before = case.things.index(case.before[0]), case.places.index(case.before[1])
        self.logic = logic_for(plot, self.size, before)

    def live(self, clues: Iterable[Clue], among: int = -1) -> int:
        """Returns those of the theories `among` that fit the clues."""
        live, seen = self._crossed_off(clues, among)
        return _seatings(seen[: self.size], live)[-1]

    def knows(self, clues: Iterable[Clue], among: int = -1) -> Knowledge:
        """This is `live` again, with every place crossed off that a card cannot have been at."""
        live, seen = self._crossed_off(clues, among)
        suspects, everywhere = seen[: self.size], 2**self.size - 1
        first, last = _seatings(suspects, live), _seatings(suspects[::-1], live)
        kept = [[0] * self.size for _ in suspects]
        for taken, theories in enumerate(first[:-1]):
            at = taken.bit_count()
            for place in range(self.size) if theories else ():
                if not taken >> place & 1:
                    kept[at][place] |= theories & last[everywhere ^ taken ^ 1 << place]
        live = first[-1]
        rows = [*map(_both, suspects, kept), *seen[self.size :]]
        return Knowledge(live, [[cell & live for cell in row] for row in rows])

    def fewest_more(self, clues: Sequence[Clue], more: Sequence[Clue], wrong: int) -> list[Clue]:
        """Picks clues from `more`, the earliest that serve, until no `wrong` theory is left."""
        picked: list[Clue] = []
        while self.live((*clues, *picked), wrong):
            # The clue that ends the shortest run that serves cannot be done without.
            enough = bisect_left(
                range(len(more) + 1),
                True,
                key=lambda n: not self.live((*clues, *picked, *more[:n]), wrong),
            )
            picked.append(more[enough - 1])
        return picked[::-1]

    def with_a_lie(self, clues: Iterable[Clue]) -> int:
        """Returns the theories in which any of the answers among the clues is false."""
        lying, number = self.logic.theories.lying, self.number
        answers = (one for one in clues if isinstance(one, Answer))
        return any_of(lying(number[one.witness], number[one.subject]) for one in answers)

    def lies(self, clues: Iterable[Clue], live: int) -> tuple[Clue, ...]:
        """Returns the clues that are false in all of those theories."""
        return tuple(one for one in clues if not live & ~self.with_a_lie([one]))

    def replies(self, witness: str, about: str, bribed: bool) -> tuple[int, tuple[int, ...]]:
        """Gives the card that a question is about, and the places that each reply leaves open."""
        return _replies(self.size, self.number[witness], self.number[about], bribed)

    def solutions(self, live: int) -> dict[Solution, int]:
        """Counts the live theories for each answer that is still possible."""
        found = {}
        for value, some in self.logic.solutions.items():
            if left := some & live:
                *culprits, thing, place = (self.cards[card] for card in value)
                found[Solution(tuple(culprits), thing, place)] = left.bit_count()
        return found

    def proves(self, live: int) -> bool:
        cards = sum(bool(live & self.logic.accusing(card)) for card in range(len(self.cards)))
        return cards == len(self.logic.guilty) + 2

    def _crossed_off(self, clues: Iterable[Clue], among: int) -> tuple[int, list[list[int]]]:
        theories, number = self.logic.theories, self.number
        live, seen = theories.all & among, list(theories.seen)
        for clue in clues:
            match clue:
                case Answer(witness, _, subject, places, there):
                    row = number[subject]
                    lying = theories.lying(number[witness], row)
                    seen[row] = [
                        cell & (~lying if (place in places) == there else lying)
                        for place, cell in zip(self.case.places, seen[row], strict=True)
                    ]
                case Trace(card, found, warm):
                    live &= theories.replies_to_a_run(number[card])[0 if found else 2 - warm]
                case Innocent(suspect):
                    live &= ~self.logic.accusing(number[suspect])
                case Known(ruled_out=cards):
                    live &= ~any_of(self.logic.accusing(number[card]) for card in cards)
                case _:
                    assert_never(clue)
        for row_of_a_thing in seen[self.size :]:
            live &= any_of(row_of_a_thing)
        return live, seen


@cache
def _replies(size: int, witness: int, about: int, bribed: bool) -> tuple[int, tuple[int, ...]]:
    suspects, things, places = (tuple(map(str, range(at * size, at * size + size))) for at in Sort)
    case = Case("", suspects, places, things, (), 0, 0, 0, "")
    replies = case.replies(str(witness), str(about), bribed)
    return int(replies[0].subject), tuple(
        sum(1 << at for at, place in enumerate(places) if (place in one.places) == one.there)
        for one in replies
    )


def _both(one: Sequence[int], other: Sequence[int]) -> list[int]:
    return [first & second for first, second in zip(one, other, strict=True)]


def _seatings(suspects: Sequence[Sequence[int]], live: int) -> list[int]:
    """For each set of places, gives the theories in which the first suspects can just fill it.

    This is the rule that one suspect went to each place. The last set is the whole town.
    """
    filled = [live] + [0] * (2 ** len(suspects) - 1)
    for taken in range(len(filled) - 1):
        if theories := filled[taken]:
            for place, cell in enumerate(suspects[taken.bit_count()]):
                if not taken >> place & 1:
                    filled[taken | 1 << place] |= theories & cell
    return filled
