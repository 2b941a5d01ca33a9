"""Where a game of The Dooing can be, and what a move can bring about."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from mystery_engine.dooing.cards import Scoring
from mystery_engine.moves import Seat


@dataclass(frozen=True, slots=True)
class Turn:
    seat: Seat


@dataclass(frozen=True, slots=True)
class AfterTrap(Turn):
    """The one moment of a turn at which its player may accuse."""


@dataclass(frozen=True, slots=True)
class Chasing:
    # It is this seat's turn in the chase.
    seat: Seat
    starter: Seat
    # This is the Monster, or the Trap and its Bribe.
    opened_by: tuple[str, ...]
    cards: tuple[str, ...] = ()

    @property
    def count(self) -> int:
        return len(self.opened_by) + len(self.cards)

    @property
    def by_trap(self) -> bool:
        return len(self.opened_by) == 2


@dataclass(frozen=True, slots=True)
class Accused:
    """An Acquittal is awaited. `seat` is the accuser."""

    seat: Seat
    accusation: str
    npc: str


@dataclass(frozen=True, slots=True)
class OwnPhase:
    """A mode subclasses this for a phase that the printed game lacks."""

    seat: Seat


class Ending(Enum):
    UNMASKED = auto()
    TIME_UP = auto()
    CALLED_OFF = auto()


@dataclass(frozen=True, slots=True)
class Over:
    # A mode may have endings of its own.
    ending: Enum
    culprit: str | None = None


Phase: TypeAlias = Turn | Chasing | Accused | OwnPhase | Over


class Act(Enum):
    """Says how far a timed game has run. A game that is not timed is OPEN throughout."""

    EARLY = auto()
    OPEN = auto()
    LAST_ROUND = auto()


@dataclass(frozen=True, slots=True)
class Scored:
    """Points, with their parts: the card's own, the chase's count, and each NPC's effect."""

    seat: Seat
    card: str
    how: Scoring
    base: int
    count: int = 0
    effects: tuple[tuple[str, int], ...] = ()

    @property
    def points(self) -> int:
        return max(0, self.base + self.count + sum(by for _, by in self.effects))


@dataclass(frozen=True, slots=True)
class ChaseEnded:
    """`chase` is how it stood at the end; its `seat` is the one who was up."""

    chase: Chasing
    lap_complete: bool = False


@dataclass(frozen=True, slots=True)
class Acquitted:
    npc: str
