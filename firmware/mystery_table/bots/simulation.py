"""What a game brings in order to be played by bots."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from random import Random

from mystery_engine.game import Position, Setup
from mystery_engine.moves import Seat
from mystery_table.bots import Bots


class Simulation(ABC):
    # The house rules of `simulate`, where they are not the defaults.
    rules: Mapping[str, str] = {}
    # Whether `seat` gives other players each time.
    deals_players = False

    @abstractmethod
    def bots(self, setup: Setup, seed: str) -> Bots: ...

    def seat(self, table: Setup, dice: Random) -> Setup:
        """Gives the players, who have only their names, whatever else they start with."""
        return table

    def ending(self, position: Position) -> str:
        return str(position.ending).replace("_", " ")

    def chases(self, position: Position) -> Iterable[int]:
        """The length of each chase that the last move ended."""
        return ()

    def characters(self, setup: Setup, seat: Seat) -> Iterable[str]:
        """Whose wins are counted, besides the seat's."""
        return ()
