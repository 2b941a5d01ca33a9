"""An argument crosses some cards off. The simplest few that leave the answer make a proof."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from mystery_engine.dooing.mystery.clues import Clue
from mystery_engine.phrase import Text
from mystery_table.games.dooing.mystery.pictures import Picture

Cards: TypeAlias = frozenset[str]


class Remark(NamedTuple):
    """Something that the host says between the clues."""

    words: Text
    # A remark with pictures sums up, so a slide may end on it.
    row: tuple[Picture, ...] = ()
    # It is this hard to follow, where a clue counts as 1.
    effort: float = 0.3


Lines: TypeAlias = tuple[Clue | Remark, ...]


class Argument(NamedTuple):
    leaves: Cards
    lines: Lines
    # Its own lines say which cards it leaves.
    names_them: bool = False
    # Its own lines say which it crosses off. It is told first, since it would interrupt the rest.
    is_an_aside: bool = False


def clues_in(lines: Lines) -> tuple[Clue, ...]:
    return tuple(dict.fromkeys(one for one in lines if not isinstance(one, Remark)))


class Choices:
    """For each set of cards that some arguments can leave, finds the simplest that do."""

    def __init__(
        self, cards: Sequence[str], arguments: Iterable[Argument], effort: Callable[[Lines], float]
    ) -> None:
        self.cards = cards
        simplest: dict[Cards, tuple[float, Argument]] = {}
        for argument in arguments:
            cost = effort(argument.lines)
            if argument.leaves not in simplest or cost < simplest[argument.leaves][0]:
                simplest[argument.leaves] = cost, argument
        self._best: dict[Cards, tuple[float, tuple[Argument, ...]]] = {frozenset(cards): (0, ())}
        for cost, argument in simplest.values():
            for left, (spent, used) in [*self._best.items()]:
                known = self._best.get(fewer := left & argument.leaves)
                if known is None or spent + cost < known[0]:
                    self._best[fewer] = spent + cost, (*used, argument)

    def leaving(self, wanted: Iterable[str]) -> list[Argument]:
        """Lists the arguments that leave no card but these, as they are told, or else none."""
        goal = frozenset(wanted)
        ways = (way for left, way in self._best.items() if left and left <= goal)
        _, used = min(ways, key=lambda way: way[0], default=(0, ()))
        return sorted(
            used, key=lambda one: (not one.is_an_aside, len(one.leaves), not one.names_them)
        )
