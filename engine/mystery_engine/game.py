"""What a game must provide in order to be refereed."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, Self, TypeAlias, cast

from mystery_engine.moves import Move, Seat
from mystery_engine.phrase import Phrase, Text, say

# A reading is one meaning of a tap. It is usually one move, but "stop, then play this" is two.
Reading: TypeAlias = tuple[Move, ...]
# An id is one word of a record, so it holds nothing that a record gives a meaning to.
PIECE_ID = re.compile(r'[^\s#,:"]+')


class Malformed(ValueError):
    """Input that cannot be understood, as opposed to a move that is against the rules."""

    def __init__(self, cause: str, line: int | None = None, file: str | None = None) -> None:
        super().__init__(cause)
        self.cause, self.line, self.file = cause, line, file

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        return f"{place}: {self.cause}" if place else self.cause


class Refusal(Exception):
    """A move that the rules forbid: which rule, why, and what would work."""

    def __init__(self, rule: str, why: Phrase, instead: Phrase) -> None:
        super().__init__(rule, why, instead)
        self.rule, self.why, self.instead = rule, why, instead

    def __str__(self) -> str:
        return f"{self.why} {self.instead}"


class SeatingRefusal(Refusal):
    """A set-up that may not start. `seat` is the one at fault, or the last if no one is."""

    def __init__(self, rule: str, why: Phrase, instead: Phrase, seat: Seat) -> None:
        super().__init__(rule, why, instead)
        self.seat = seat


class Piece(Protocol):
    """A card or a tile."""

    @property
    def id(self) -> str: ...

    @property
    def name(self) -> Text: ...


class Position(Protocol):
    """The state of a game. It is immutable, so a refused move cannot have changed it."""

    @property
    def setup(self) -> "Setup": ...

    @property
    def turn(self) -> Seat | None:
        """Returns the seat to move, or None while any seat may open and after the end."""

    @property
    def over(self) -> bool: ...

    @property
    def ending(self) -> str | None:
        """Returns how the game ended, in a word that is safe to store, or None until it has."""

    @property
    def scores(self) -> tuple[int, ...]: ...

    @property
    def winners(self) -> tuple[Seat, ...]: ...

    @property
    def seated(self) -> tuple[Seat, ...]:
        """Returns the seats whose players have not left."""

    @property
    def missing(self) -> frozenset[str]:
        """Returns the pieces that are known to be lost."""

    @property
    def happened(self) -> tuple[object, ...]:
        """Returns what the last move did, and why, as the game's own event values."""

    def after(self, move: Move) -> "Position":
        """Returns the next position, or raises a `Refusal`. Nothing else judges a move."""

    def readings(self, piece: str) -> tuple[Reading, ...]:
        """Returns every legal meaning of tapping a piece, or raises why there is none."""

    def offers(self) -> tuple[Move, ...]:
        """Returns the legal moves that need no piece, and so need a button."""

    def advice(self) -> Phrase:
        """Says what the players could do now."""

    def summary(self) -> dict[str, object]:
        """Returns the game's own facts, beyond scores and turn, ready for JSON."""


@dataclass(frozen=True)
class Switch:
    """A house rule. The first choice is the default."""

    name: str
    rule: str
    choices: tuple[str, ...]


@dataclass(frozen=True)
class Player:
    name: str
    characters: tuple[str, ...] = ()
    # If nobody sits in this seat, this says how well the table plays it.
    ghost: str | None = None


@dataclass(frozen=True)
class DeckFormat:
    """Writes a game's deck into a record, and reads it back."""

    write: Callable[[Piece], dict[str, object]]
    read: Callable[[Mapping[str, object]], Piece]
    # An owner's deck is stored under this name, so no two games may share it.
    name: str


@dataclass(frozen=True)
class Secrets:
    """Says what a game keeps from onlookers until it is over. `Match.public` applies it."""

    # This says whether a game with this set-up has any secrets.
    kept: Callable[["Setup"], bool]
    # This removes every secret from a position, including its `happened`.
    public_position: Callable[[Position], Position]
    # This gives what onlookers may know of a move that led to this position, or None.
    public_move: Callable[[Move, Position], Move | None]
    # This says whether a move that led to this position showed a secret that no undo can hide.
    gives_away: Callable[[Move, Position], bool] = lambda move, position: False


@dataclass(frozen=True, eq=False)
class Game:
    """One line of the catalog."""

    id: str
    title: str
    seats: range
    highest_wins: bool
    switches: tuple[Switch, ...]
    # This is the fixed set of pieces, or the format of a deck that each game brings along.
    pieces: Mapping[str, Piece] | DeckFormat
    start: Callable[["Setup"], Position]
    # This parses a record's words into a move, or gives None if the game has no such move.
    read_move: Callable[[Seat | None, Sequence[str], "Setup"], Move | None]
    # This gives a piece's own id for any accepted spelling of it.
    spell: Callable[[str], str] = str
    secrets: Secrets | None = None
    # A party chooses these at the start, unlike house rules. A set-up and its record name one only
    # if it was chosen, so a game without it is written as it always was.
    options: tuple[Switch, ...] = ()
    # The table can play a seat itself at these levels.
    ghost_levels: tuple[str, ...] = ()
    # These are other ways to play with the same pieces. Each is a whole game with the same id.
    modes: tuple["Game", ...] = ()
    # A mode is played when the rules include all of these.
    chosen_by: Mapping[str, str] = field(default_factory=dict)
    # A new game of this mode always names these options, which tells its record from those of
    # an earlier mode that the same rules chose.
    marks: Mapping[str, str] = field(default_factory=dict)

    def mode(self, rules: Mapping[str, str], *, recorded: bool = False) -> Self:
        """Returns the way to play that these rules choose, for a new game or for a record."""
        for mode in self.modes:
            marked = not recorded or mode.marks.keys() <= rules.keys()
            if marked and mode.chosen_by.items() <= rules.items():
                return cast(Self, mode)
        return self

    def check_switch(self, name: str, choice: str) -> None:
        choices = {switch.name: switch.choices for switch in (*self.switches, *self.options)}
        if name not in choices:
            raise Malformed(f"{self.id} has no rule '{name}'; it has {', '.join(choices)}")
        if choice not in choices[name]:
            raise Malformed(f"rule {name} is {' or '.join(choices[name])}, not '{choice}'")

    def check_ghost(self, level: str) -> None:
        if not self.ghost_levels:
            raise Malformed(f"{self.id} has no ghost")
        if level not in self.ghost_levels:
            raise Malformed(f"a ghost is {' or '.join(self.ghost_levels)}, not '{level}'")

    def set_up(
        self,
        players: Iterable[Player],
        rules: Mapping[str, str] | None = None,
        deck: Mapping[str, Piece] | None = None,
        *,
        recorded: bool = False,
    ) -> "Setup":
        """Picks the mode, and fills in the switches left out and the pieces if they are fixed."""
        chosen = {switch.name: switch.choices[0] for switch in self.switches} | dict(rules or {})
        for name, choice in chosen.items():
            self.check_switch(name, choice)
        pieces = deck if isinstance(self.pieces, DeckFormat) else self.pieces
        if pieces is None:
            raise Malformed(f"{self.id} needs a deck")
        mode = self.mode(chosen, recorded=recorded)
        marks = {name: choice for name, choice in mode.marks.items() if name not in chosen}
        return Setup(mode, tuple(players), chosen | marks, pieces)


@dataclass(frozen=True)
class Setup:
    """Everything that is settled before the first move."""

    # This is the mode that the rules chose.
    game: Game
    players: tuple[Player, ...]
    rules: Mapping[str, str] = field(hash=False)
    pieces: Mapping[str, Piece] = field(hash=False, repr=False)

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(range(1, len(self.players) + 1))

    def name(self, seat: Seat) -> str:
        return self.players[seat - 1].name

    def read_seat(self, word: str) -> Seat:
        if word not in map(str, self.seats):
            raise Malformed(f"there is no seat '{word}': seats run from 1 to {len(self.players)}")
        return int(word)

    def read_piece(self, word: str) -> str:
        piece = self.game.spell(word)
        if piece not in self.pieces:
            raise Malformed(f"this game has no piece '{word}'")
        return piece

    def check_size(self, rule: str) -> None:
        seats = self.game.seats
        if len(self.players) not in seats:
            raise SeatingRefusal(
                rule,
                say("This game is not for a table of {count}.", count=len(self.players)),
                say("Seat {least} to {most} players.", least=seats[0], most=seats[-1]),
                len(self.players),
            )


def left_of(seat: Seat, seated: Sequence[Seat]) -> Seat:
    """Returns the next seat in play. `seat` itself may have left."""
    for other in seated:
        if other > seat:
            return other
    return seated[0]


def add_to(counts: tuple[int, ...], seat: Seat, amount: int) -> tuple[int, ...]:
    changed = list(counts)
    changed[seat - 1] += amount
    return tuple(changed)


def check_seated(seat: Seat, seated: Collection[Seat], setup: Setup, rule: str) -> None:
    if seat not in seated:
        who = setup.name(seat) if seat in setup.seats else say("Seat {seat}", seat=seat)
        raise Refusal(
            rule, say("{who} is not in the game.", who=who), say("Choose another player.")
        )


def legal_readings(position: Position, candidates: Iterable[Reading]) -> tuple[Reading, ...]:
    """Returns the candidates that `after` accepts, or raises the first one's refusal."""
    legal, refusals = [], []
    for reading in candidates:
        trial = position
        try:
            for move in reading:
                trial = trial.after(move)
        except Refusal as refusal:
            # Advice about a position halfway through the reading would be about one nobody sees.
            if trial.turn != position.turn:
                refusal.instead = position.advice()
            # Its traceback would tie every caller's variables into a cycle with this list.
            refusals.append(refusal.with_traceback(None))
        else:
            legal.append(reading)
    if not legal:
        raise refusals[0]
    return tuple(legal)
