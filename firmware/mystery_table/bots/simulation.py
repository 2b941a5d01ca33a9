"""What a game brings in order to be played by bots."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple, Protocol, TypeAlias, cast

from mystery_engine.game import Game, Malformed, Position, Setup
from mystery_engine.moves import Move, Seat
from mystery_engine.phrase import Text
from mystery_table.bots import Bots

# This lists each move of a game with the position after it.
Played: TypeAlias = Sequence[tuple[Move, Position]]
# This names the policy of each seat that does not play in the usual way.
Policies: TypeAlias = Mapping[Seat, str]


class Part(NamedTuple):
    """One game's contribution to a share that is reported over all games."""

    of: int
    out_of: int


@dataclass(frozen=True)
class Figures:
    """What the report on many games takes from one of them."""

    ending: str
    # This is the time that the game took beyond its moves, counted in moves.
    pauses: int = 0
    # This has the number of cards in each chase.
    chases: Sequence[int] = ()
    # Wins are counted for each seat's characters as well as for the seat.
    characters: Mapping[Seat, Iterable[str]] = field(default_factory=dict)
    # These are the game's own shares, by their keys in the report.
    parts: Mapping[str, Part] = field(default_factory=dict)
    # The report gives the median of each of these.
    counts: Mapping[str, int] = field(default_factory=dict)


class Gestures(NamedTuple):
    """What a player does at the table to make a move."""

    taps: Sequence[str]
    # These are the keys of the answers that say yes to a question on the way.
    confirmations: Sequence[str] = ()
    # These pieces are tapped to answer a question on one of the game's own screens.
    pointed_at: Sequence[str] = ()


class FaceDown(NamedTuple):
    """Pieces that anybody may pick up and tap, unseen. Each place has a label and a piece."""

    title: Text
    places: tuple[tuple[str, str | None], ...]


class Simulation(ABC):
    # These are the house rules of `simulate`, where they are not the defaults.
    rules: Mapping[str, str] = {}
    # A seat can be asked to play by one of these, in place of the usual way.
    policies: Sequence[str] = ()

    @abstractmethod
    def bots(self, setup: Setup, seed: str, policies: Policies) -> Bots: ...

    def seat(self, table: Setup, dice: Random) -> Setup:
        """Gives the players, who have only their names, whatever else they start with."""
        return table

    def way_in(self, season: bool, code: str) -> Sequence[str]:
        """Returns the keys that lead from "Ready?" to a new season, or to a code's game."""
        raise Malformed("only The Dooing's mysteries have seasons and codes")

    def gestures(self, move: Move) -> Gestures:
        return Gestures(move.pieces)

    def face_down(self, bots: Bots, position: Position) -> Iterable[FaceDown]:
        return ()

    def figures(self, played: Played) -> Figures:
        return Figures(str(played[-1][1].ending).replace("_", " "))


class _HasSimulation(Protocol):
    simulation: Simulation


def simulation_of(game: Game) -> Simulation:
    return cast(_HasSimulation, game).simulation
