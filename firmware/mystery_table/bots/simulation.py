"""What a game brings in order to be played by bots."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from mystery_engine.game import Game, Position, Setup
from mystery_engine.moves import Move, Seat
from mystery_engine.phrase import Text
from mystery_table.bots import Bots


class Part(NamedTuple):
    """One game's contribution to a share that is reported over all games."""

    of: int
    out_of: int


class FaceDown(NamedTuple):
    """Pieces that anybody may pick up and tap, unseen: each place's label, and its piece."""

    title: Text
    places: tuple[tuple[str, str | None], ...]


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

    def counts(self, game: Game, rules: Mapping[str, str]) -> range:
        """How many may play by these rules."""
        return game.seats

    def settled(self, setup: Setup, seed: str) -> Sequence[Move]:
        """What the table decides before the first move."""
        return ()

    def guessing(self, rules: Mapping[str, str]) -> "Simulation | None":
        """With bots that ignore the clues, if these rules give any."""
        return None

    def pauses(self, end: Position) -> int:
        """The time that a game took beyond its moves, counted in moves."""
        return 0

    def parts(self, played: Sequence[tuple[Move, Position]]) -> Mapping[str, Part]:
        """The game's own figures, by their keys in the report."""
        return {}

    def with_ghosts(self, levels: Mapping[Seat, str]) -> "Simulation":
        """With these seats playing as the game's ghost does."""
        return self

    def face_down(self, bots: Bots, position: Position) -> Iterable[FaceDown]:
        return ()

    def ending(self, position: Position) -> str:
        return str(position.ending).replace("_", " ")

    def chases(self, position: Position) -> Iterable[int]:
        """The length of each chase that the last move ended."""
        return ()

    def characters(self, setup: Setup, seat: Seat) -> Iterable[str]:
        """Whose wins are counted, besides the seat's."""
        return ()
