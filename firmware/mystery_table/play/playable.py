"""A game as it is played at a table: its referee, and what goes with it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol, TypeAlias, cast

from mystery_engine.game import Game, Piece, Position, Setup
from mystery_engine.moves import Move, Seat
from mystery_engine.phrase import Phrase, Text, say
from mystery_table.decks.piece_set import PieceSet
from mystery_table.words.game_words import Ending, Words
from mystery_table.words.rulebook import Wording


class Clock(Protocol):
    """Times a game. The engine has no clock, so each deadline reaches it as a move."""

    kinds: tuple[type[Move], ...]

    def runs_in(self, setup: Setup) -> bool: ...

    def ends_round(self, before: Position, after: Position) -> bool: ...

    def time_left(self, position: Position, played: float) -> Text:
        """Says what the clock will do next, and when."""

    def moves(self, position: Position, played: float, rounds: int) -> tuple[Move, ...]:
        """Returns the moves that are due after `played` seconds and `rounds` whole rounds."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Playable(Game):
    """A game with all that the table needs to run it. `setup.game` is always one of these."""

    words: Words
    piece_set: PieceSet
    # This names the way to play, in a game that has several.
    mode_name: Text = ""
    # With this set, the table fills the seats that one person lacks.
    plays_alone: bool = False
    # This gives the reason why that many people cannot start with those pieces, if there is one.
    obstacle: Callable[[int, Mapping[str, Piece]], Phrase | None] = lambda people, pieces: None
    clock: Clock | None = None
    # If rematches make a match, this many wins take it.
    wins_in_a_match: int = 0
    figure_holder: Callable[[Position], Seat | None] = lambda _: None
    # This says whether everybody wins or loses together, so that `winners` is every seat or none.
    cooperative: bool = False
    # This gives the seats that did best. They are the winners, unless the game is co-operative.
    best: Callable[[Position], tuple[Seat, ...]] = lambda position: position.winners
    # This gives the seats that are only another player's second hand.
    spare_hands: Callable[[Position], tuple[Seat, ...]] = lambda _: ()
    # These moves end a turn with no piece played, so players forget to report them.
    ends_of_turn: tuple[type[Move], ...] = ()
    # This is the move that only ends the turn, if the game has one.
    plain_end: type[Move] | None = None
    # These can come along with a player's move. UNDO names the player's move instead of them.
    incidental: tuple[type[Move], ...] = ()

    @property
    def people(self) -> range:
        """Says how many people may play this mode."""
        return range(1 if self.plays_alone else self.seats.start, self.seats.stop)

    @property
    def ways_to_play(self) -> tuple["Playable", ...]:
        """Lists the modes in which a new game can start, and then the game as it is printed."""
        modes = dict.fromkeys(self.mode(mode.chosen_by) for mode in self.modes)
        return *modes, self

    def wording(self, switch: str) -> Wording:
        """Returns the words for a switch, which a mode may have added or given more choices."""
        known = (mode.words.switches.get(switch) for mode in self.ways_to_play)
        return next(filter(None, known), Wording(switch, {}))

    def ending(self, ending: str) -> Ending:
        """Returns the words for the way that a stored game ended, whichever mode it was."""
        modes = cast(tuple[Playable, ...], self.modes)
        return next((m for m in modes if ending in m.words.endings), self).words.ending(ending)

    def why_not(self, people: int, pieces: Mapping[str, Piece]) -> Phrase | None:
        """Gives the reason why this mode cannot start, or None if it can."""
        if people not in self.people:
            return say("This game is not for a table of {count}.", count=people)
        return self.obstacle(people, pieces)


# This maps ids to games, in the order in which they are offered.
Catalog: TypeAlias = Mapping[str, Playable]


def playable(setup: Setup) -> Playable:
    return cast(Playable, setup.game)


def game_of(piece: Piece, games: Catalog) -> Playable:
    return next(game for game in games.values() if isinstance(piece, game.piece_set.kind))


def code_of(position: Position) -> str:
    """Returns the code that carries a finished game on, or else plays it again, if it has one."""
    facts = position.summary()
    return str(facts.get("next") or facts.get("code") or "")
