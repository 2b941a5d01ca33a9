"""The moves of The Dooing, and their spelling in a record."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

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
        # A record's words are split at white space, which keeps only a single plain space.
        quoted = json.dumps(self.name, ensure_ascii=False)
        spelled = re.sub(r"[^\S ]| (?= )", lambda space: f"\\u{ord(space[0]):04x}", quoted)
        return spelled, *self.characters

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
            return _read_join(" ".join(rest), setup)
    return None


def _read_join(text: str, setup: Setup) -> Join:
    try:
        name, end = json.JSONDecoder().raw_decode(text if text.startswith('"') else "")
        # An escape can spell half a surrogate pair, which could never be saved or printed.
        name.encode()
    except ValueError:
        raise Malformed('a late player\'s line is: join "NAME" CHARACTER ...') from None
    if not name.strip():
        raise Malformed("the player has no name")
    return Join(name, tuple(map(setup.read_piece, text[end:].split())))
