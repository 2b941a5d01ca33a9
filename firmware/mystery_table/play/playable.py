"""A game as it is played at a table: its referee, and what goes with it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol, TypeAlias, cast

from mystery_engine.game import Game, Piece, Position, Setup
from mystery_engine.moves import Move, Seat
from mystery_table.decks.piece_set import PieceSet
from mystery_table.words.game_words import Words


class Clock(Protocol):
    """The moments of a timed game. The engine has no clock, so they are told as moves."""

    kinds: tuple[type[Move], ...]

    def runs_in(self, setup: Setup) -> bool: ...

    def ends_round(self, before: Position, after: Position) -> bool: ...

    def moves(self, position: Position, played: float, rounds: int) -> tuple[Move, ...]:
        """What it has to say after `played` seconds and `rounds` whole rounds."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Playable(Game):
    """`setup.game` is one of these, so whoever has a position can ask its game."""

    words: Words
    piece_set: PieceSet
    clock: Clock | None = None
    # If rematches make a match, how many games take it.
    wins_in_a_match: int = 0
    figure_holder: Callable[[Position], Seat | None] = lambda _: None
    # Whether everybody wins or loses together, so that `winners` is every seat or none.
    cooperative: Callable[[Setup], bool] = lambda _: False
    # Who did best. They are the winners, unless the game is co-operative.
    best: Callable[[Position], tuple[Seat, ...]] = lambda position: position.winners
    # The seats that are only a second hand of somebody else's.
    spare_hands: Callable[[Position], tuple[Seat, ...]] = lambda _: ()
    # The moves by which a turn can end with no piece played, which players forget to tell.
    ends_of_turn: tuple[type[Move], ...] = ()
    # The one of those, if any, that does nothing else.
    plain_end: type[Move] | None = None
    # These can come along with the move that the players made, which is what UNDO then names.
    incidental: tuple[type[Move], ...] = ()


# By id, in the order in which they are offered.
Catalog: TypeAlias = Mapping[str, Playable]


def playable(setup: Setup) -> Playable:
    return cast(Playable, setup.game)


def game_of(piece: Piece, games: Catalog) -> Playable:
    return next(game for game in games.values() if isinstance(piece, game.piece_set.kind))
