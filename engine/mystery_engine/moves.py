"""What every game's moves share, and the corrections that every game accepts."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, TypeAlias

if TYPE_CHECKING:
    from mystery_engine.game import Setup

# Seats count from 1, as they do in records and on the screen.
Seat: TypeAlias = int


@dataclass(frozen=True, slots=True)
class Move:
    """Something that the referee is asked to accept. `str(move)` is its line in a record.

    A move that adds no field needs only empty `__slots__`: each dataclass slows the table's start.
    """

    verb: ClassVar[str]
    # This is True for moves that the table makes before play, which cannot be undone.
    permanent: ClassVar[bool] = False

    @property
    def pieces(self) -> tuple[str, ...]:
        """Returns the pieces that leave a hand, in the order in which they are tapped."""
        return ()

    @property
    def words(self) -> tuple[object, ...]:
        """Returns the words that follow the verb in a record."""
        return self.pieces

    def seating(self, setup: "Setup") -> "Setup":
        """Returns the set-up with any seat that this move adds, so that later lines may name it."""
        return setup

    def __str__(self) -> str:
        return " ".join(map(str, (self.verb, *self.words)))


@dataclass(frozen=True, slots=True)
class SeatMove(Move):
    """A move that one player makes."""

    # This is False if the players name the seat, and the order of play does not decide it.
    in_turn: ClassVar[bool] = True

    seat: Seat

    def __str__(self) -> str:
        return " ".join(map(str, (self.seat, self.verb, *self.words)))


@dataclass(frozen=True, slots=True)
class Adjust(SeatMove):
    """Corrects what the game counts for a seat: points or tiles."""

    verb = "adjust"
    in_turn = False
    by: int

    @property
    def words(self) -> tuple[object, ...]:
        return (f"{self.by:+}",)


class Leave(SeatMove):
    """The player goes home: the seat is skipped from now on and cannot win."""

    __slots__ = ()
    verb = "leave"
    in_turn = False


class Finish(Move):
    """Ends the game now, on the scores as they stand."""

    __slots__ = ()
    verb = "finish"


@dataclass(frozen=True, slots=True)
class BoxMove(Move):
    """Reports that a piece is missing from the box, or has been found."""

    piece: str

    @property
    def words(self) -> tuple[object, ...]:
        return (self.piece,)


class Missing(BoxMove):
    __slots__ = ()
    verb = "missing"


class Found(BoxMove):
    __slots__ = ()
    verb = "found"


CORRECTIONS = (Adjust, Leave, Finish)
