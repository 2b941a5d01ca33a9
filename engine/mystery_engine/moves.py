"""What every game's moves share, and the corrections that every game accepts."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, TypeAlias

if TYPE_CHECKING:
    from mystery_engine.game import Setup

# Seats count from 1, as they do in records and on the screen.
Seat: TypeAlias = int


@dataclass(frozen=True, slots=True)
class Move:
    """Something told to the referee. `str(move)` is its line in a record.

    A move that adds no field needs only empty `__slots__`: each dataclass slows the table's start.
    """

    verb: ClassVar[str]
    # True for what the table settles before play, which no undo may take back.
    permanent: ClassVar[bool] = False

    @property
    def pieces(self) -> tuple[str, ...]:
        """The pieces that leave a hand, in the order in which they are tapped."""
        return ()

    @property
    def words(self) -> tuple[object, ...]:
        """What follows the verb in a record."""
        return self.pieces

    def seating(self, setup: "Setup") -> "Setup":
        """The set-up with any seat that this move adds, so that later lines may name it."""
        return setup

    def __str__(self) -> str:
        return " ".join(map(str, (self.verb, *self.words)))


@dataclass(frozen=True, slots=True)
class SeatMove(Move):
    """A move that one player makes."""

    # False where the players name the seat, rather than the order of play.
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
    """News about which pieces the box holds."""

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
