"""Every way in which a plot can have happened.

A theory gives a value to each of a plot's unknowns, such as the culprit and the thing. A set of
theories is an integer with one bit for each, so a single `&` tests a clue against all of them.
Cards are numbered as in `Case.face_up`: the suspects, then the things, then the places.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from enum import IntEnum
from functools import reduce
from math import prod
from operator import or_
from typing import TypeVar

from mystery_engine.dooing.mystery.town import Town

_Value = TypeVar("_Value", bound=Hashable)
# This unknown says how many places a whirlwind has moved everything along.
WIND = "wind"


class Sort(IntEnum):
    SUSPECT = 0
    THING = 1
    PLACE = 2


def any_of(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


class Theories:
    """A plot states its rule by calling the methods from `require` to `lie_about_each_other`."""

    def __init__(
        self, town: Town, unknowns: Mapping[str, Sort], before: tuple[int, int] | None
    ) -> None:
        """`before` is a thing and the place where it was before a whirlwind, if there was one."""
        self.town, self.unknowns, size = town, unknowns, town.size
        sizes = {**dict.fromkeys(unknowns, size), WIND: size if before else 1}
        self.all = (1 << prod(sizes.values())) - 1
        self._with_value, stride = {}, 1
        for name, count in sizes.items():
            repeats = self.all // ((1 << stride * count) - 1)
            block = (1 << stride) - 1
            self._with_value[name] = [repeats * block << value * stride for value in range(count)]
            stride *= count
        # For each suspect and thing, this has the theories that let it be seen at each place.
        self.seen = [[self.all] * size for _ in range(2 * size)]
        # For each card, this has the theories in which a runner finds a trace of it.
        self.traces = [0] * 3 * size
        self.liar = [0] * size
        self.partners: dict[tuple[int, ...], int] = {}
        self._before = before
        if before:
            self.require((WIND,), bool)
            for wind, theories in enumerate(self._with_value[WIND]):
                self._seen_at(size + before[0], town.along(before[1], wind), theories)

    def card(self, name: str, value: int) -> int:
        return self.unknowns[name] * self.town.size + value

    def having(self, name: str, value: int) -> int:
        return self._with_value[name][value]

    def split(self, names: Sequence[str], key: Callable[..., _Value]) -> dict[_Value, int]:
        """Sorts the theories by what `key` makes of the values of those unknowns."""
        parts: dict[tuple[int, ...], int] = {(): self.all}
        for name in names:
            parts = {
                (*values, value): both
                for values, theories in parts.items()
                for value, others in enumerate(self._with_value[name])
                if (both := theories & others)
            }
        found: dict[_Value, int] = {}
        for values, theories in parts.items():
            made = key(*values)
            found[made] = found.get(made, 0) | theories
        return found

    def lying(self, witness: int, subject: int) -> int:
        pair = self.partners.get((witness, subject), 0) | self.partners.get((subject, witness), 0)
        return self.liar[witness] | pair

    def replies_to_a_run(self, card: int) -> tuple[int, int, int]:
        """Sorts the theories by whether a runner finds that card, is warm, or is cold."""
        size, found = self.town.size, self.traces[card]
        row = range(size, 2 * size)
        near = any_of(
            self.traces[one] for one in (card - 1, card + 1) if card in row and one in row
        )
        return found, near & ~found, ~near & ~found

    def require(self, names: Sequence[str], holds: Callable[..., bool]) -> None:
        self.all = self.split(names, holds).get(True, 0)

    def was_at(self, who: str, where: str) -> None:
        for (value, place, wind), theories in self.split((who, where, WIND), _values).items():
            self._seen_at(self.card(who, value), self.town.along(place, wind), theories)

    def never_went(self, suspect: int, place: int, theories: int) -> None:
        for wind, blown in enumerate(self._with_value[WIND]):
            self.seen[suspect][self.town.along(place, wind)] &= ~(theories & blown)

    def monster_had(self, thing: str) -> None:
        """The thing that shows how far a whirlwind blew is never the monster's."""
        if before := self._before:
            self.require((thing,), lambda value: value != before[0])
        for value in range(self.town.size):
            self.traces[self.card(thing, value)] |= self.having(thing, value)

    def monster_passed(self, names: Sequence[str], places: Callable[..., tuple[int, ...]]) -> None:
        first = Sort.PLACE * self.town.size
        for passed, theories in self.split(names, places).items():
            for wind, blown in enumerate(self._with_value[WIND]):
                for place in passed:
                    self.traces[first + self.town.along(place, wind)] |= theories & blown

    def always_lies(self, who: str) -> None:
        self.liar = list(self._with_value[who])

    def lie_about_each_other(self, one: str, other: str) -> None:
        self.partners = self.split((one, other), _values)

    def _seen_at(self, card: int, place: int, theories: int) -> None:
        for other in range(self.town.size):
            if other != place:
                self.seen[card][other] &= ~theories


def _values(*values: int) -> tuple[int, ...]:
    return values
