"""Simulated players. Hands are data, a strategy chooses from one, and a dealer keeps them all."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, TypeAlias

from mystery_engine.game import Position, Reading
from mystery_engine.moves import Move, Seat


class Hand(NamedTuple):
    """All that one player can see beyond the screen."""

    pieces: Sequence[str]
    # These lie face up on the table, for anybody to take.
    face_up: Sequence[str] = ()
    # The player has sat through this many moves.
    moves: int = 0


# A strategy returns what a seat plays from its hand, or None. It sees no other hand.
Strategy: TypeAlias = Callable[[Position, Seat, Hand], Reading | None]


class Dealer(Protocol):
    """Tracks where the pieces are, which the referee never sees.

    They follow from a seed and the moves alone, so they can be rebuilt after an undo or a restart.
    """

    def held_by(self, seat: Seat) -> list[str]: ...

    def hands_up(self, position: Position) -> Iterable[tuple[Seat, Hand]]:
        """Yields the seats that may play now, in the order in which they would."""

    def follow(self, move: Move, after: Position) -> None:
        """Moves the pieces as an accepted move did."""


@dataclass(frozen=True)
class Bots:
    """A dealt table, and how its seats play."""

    dealer: Dealer
    strategy: Strategy
    # These seats play by another strategy.
    by_seat: Mapping[Seat, Strategy] = field(default_factory=dict)

    def choose(self, position: Position) -> Reading:
        """Returns the next honest move that anybody at the table makes. It changes nothing."""
        for seat, hand in self.dealer.hands_up(position):
            if reading := self.by_seat.get(seat, self.strategy)(position, seat, hand):
                return reading
        return position.offers()[:1]
