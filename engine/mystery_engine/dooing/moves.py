"""The moves of The Dooing, and their spelling in a record."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mystery_engine.dooing.quoting import quoted, unquoted
from mystery_engine.game import Malformed, Player, Setup
from mystery_engine.moves import Move, Seat, SeatMove


@dataclass(frozen=True, slots=True)
class CardMove(SeatMove):
    card: str

    @property
    def pieces(self) -> tuple[str, ...]:
        return (self.card,)


class Play(CardMove):
    """Plays an NPC, a Bribe alone, or a loose Chase card."""

    __slots__ = ()
    verb = "play"


class Location(CardMove):
    __slots__ = ()
    verb = "location"


class Monster(CardMove):
    __slots__ = ()
    verb = "monster"


class Chase(CardMove):
    __slots__ = ()
    verb = "chase"


@dataclass(frozen=True, slots=True)
class Trap(CardMove):
    verb = "trap"
    bribe: str
    bribed: Seat

    @property
    def pieces(self) -> tuple[str, ...]:
        return self.card, self.bribe

    @property
    def words(self) -> tuple[object, ...]:
        return self.card, self.bribe, self.bribed


@dataclass(frozen=True, slots=True)
class Accuse(CardMove):
    verb = "accuse"
    npc: str

    @property
    def words(self) -> tuple[object, ...]:
        return self.card, self.npc


class Acquit(CardMove):
    __slots__ = ()
    verb = "acquit"
    in_turn = False


class Stop(SeatMove):
    __slots__ = ()
    verb = "stop"


class Unmask(SeatMove):
    __slots__ = ()
    verb = "unmask"


class End(SeatMove):
    __slots__ = ()
    verb = "end"


class Reshuffle(Move):
    __slots__ = ()
    verb = "reshuffle"


class OpenAccusations(Move):
    __slots__ = ()
    verb = "open-accusations"


class LastRound(Move):
    __slots__ = ()
    verb = "last-round"


@dataclass(frozen=True, slots=True)
class Join(Move):
    """Somebody sits down late, in a new last seat."""

    verb = "join"
    name: str
    characters: tuple[str, ...]

    @property
    def words(self) -> tuple[object, ...]:
        return quoted(self.name), *self.characters

    def seating(self, setup: Setup) -> Setup:
        return replace(setup, players=(*setup.players, Player(self.name, self.characters)))


@dataclass(frozen=True, slots=True)
class Inherit(SeatMove):
    """A player takes over a character from somebody who has left."""

    verb = "inherit"
    in_turn = False
    card: str

    @property
    def words(self) -> tuple[object, ...]:
        return (self.card,)


_OF_THE_TABLE = {move.verb: move for move in (Reshuffle, OpenAccusations, LastRound)}
_BY_BUTTON = {move.verb: move for move in (Stop, Unmask, End)}
_OF_ONE_CARD = {move.verb: move for move in (Play, Location, Monster, Chase, Acquit, Inherit)}


def read_move(seat: Seat | None, words: Sequence[str], setup: Setup) -> Move | None:
    piece = setup.read_piece
    match words:
        case [verb] if not seat and verb in _OF_THE_TABLE:
            return _OF_THE_TABLE[verb]()
        case [verb] if seat and verb in _BY_BUTTON:
            return _BY_BUTTON[verb](seat)
        case [verb, card] if seat and verb in _OF_ONE_CARD:
            return _OF_ONE_CARD[verb](seat, piece(card))
        case ["trap", card, bribe, bribed] if seat:
            return Trap(seat, piece(card), piece(bribe), setup.read_seat(bribed))
        case ["accuse", card, npc] if seat:
            return Accuse(seat, piece(card), piece(npc))
        case ["join", *rest] if not seat:
            return read_join(rest, setup)
    return None


def read_join(words: Sequence[str], setup: Setup) -> Join:
    name, characters = unquoted(words, 'join "NAME" CHARACTER ...')
    if not name.strip():
        raise Malformed("the player has no name")
    return Join(name, tuple(map(setup.read_piece, characters)))
