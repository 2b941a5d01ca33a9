"""Simulated players. They hold real shuffled hands, which the referee never sees."""

from collections.abc import Callable
from typing import Protocol

from mystery_engine.game import Position, Reading, Setup
from mystery_engine.moves import Move, Seat
from mystery_table.bots.dominoes import DominoesHands
from mystery_table.bots.dooing import DooingHands


class Hands(Protocol):
    """The physical side of a game: who holds what, and what a sensible player would do.

    The hands follow from the seed and the moves alone, so they can be rebuilt after an undo
    or a restart.
    """

    def held_by(self, seat: Seat) -> list[str]: ...

    def choose(self, position: Position) -> Reading:
        """The next honest thing that anybody at the table does. Changes nothing."""

    def follow(self, move: Move, after: Position) -> None:
        """Moves the pieces as an accepted move did."""


_DEALERS: dict[str, Callable[[Setup, str], Hands]] = {
    "dominoes": DominoesHands,
    "dooing": DooingHands,
}


def deal_hands(setup: Setup, seed: str) -> Hands:
    return _DEALERS[setup.game.id](setup, seed)
