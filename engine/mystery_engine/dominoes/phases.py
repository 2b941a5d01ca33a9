"""The phases of a game of dominoes, and the events that a move can cause."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from mystery_engine.moves import Seat


@dataclass(frozen=True, slots=True)
class Opening:
    """Any seat may lay the first double."""


@dataclass(frozen=True, slots=True)
class Turn:
    seat: Seat
    # This many seats have passed in a row before this one.
    passes: int = 0


@dataclass(frozen=True, slots=True)
class Bonus:
    seat: Seat


class Ending(Enum):
    OUT = auto()
    BLOCKED = auto()
    ALL_PASSED = auto()
    CALLED_OFF = auto()


@dataclass(frozen=True, slots=True)
class Over:
    ending: Ending
    out: Seat | None = None


Phase: TypeAlias = Opening | Turn | Bonus | Over


@dataclass(frozen=True, slots=True)
class Laid:
    seat: Seat
    tile: str
    # This is None for the opening double.
    joined: str | None


@dataclass(frozen=True, slots=True)
class FigureTaken:
    """A special tile was played. `holder_before` may be the same seat."""

    seat: Seat
    holder_before: Seat | None


@dataclass(frozen=True, slots=True)
class TileLost:
    """A tile in a known hand was marked missing. The pile replaces it, unless that is empty."""

    seat: Seat
    replaced: bool


Event: TypeAlias = Laid | FigureTaken | TileLost
