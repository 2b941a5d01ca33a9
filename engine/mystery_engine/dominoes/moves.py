"""The moves of dominoes, and their spelling in a record."""

from collections.abc import Sequence
from dataclasses import dataclass

from mystery_engine.dominoes.hands import EMPTY, HIDDEN, UNTAPPED, Hand, tapped_seats
from mystery_engine.dominoes.tiles import PICTURES
from mystery_engine.game import Malformed, Setup
from mystery_engine.moves import Move, Seat, SeatMove


@dataclass(frozen=True, slots=True)
class Play(SeatMove):
    verb = "play"
    tile: str
    # This names the picture that joins the row. It is needed only if both would fit.
    on: str | None = None

    @property
    def pieces(self) -> tuple[str, ...]:
        return (self.tile,)

    @property
    def words(self) -> tuple[object, ...]:
        return (self.tile, "on", self.on) if self.on else (self.tile,)


@dataclass(frozen=True, slots=True)
class FaceDown(SeatMove):
    """A move of a tile that stays secret. It names the tile only if the hand is known."""

    tile: str | None = None

    @property
    def words(self) -> tuple[object, ...]:
        return (self.tile,) if self.tile else ()


class Hold(FaceDown):
    """Names one of the tiles that a seat was dealt."""

    __slots__ = ()
    verb = "hold"
    in_turn = False


class Draw(FaceDown):
    __slots__ = ()
    verb = "draw"


class Pass(SeatMove):
    __slots__ = ()
    verb = "pass"


class Return(FaceDown):
    __slots__ = ()
    verb = "return"


class Keep(SeatMove):
    __slots__ = ()
    verb = "keep"


class Redeal(Move):
    """Nobody has a double, so every tile goes back."""

    __slots__ = ()
    verb = "redeal"


@dataclass(frozen=True, slots=True)
class SetHand(SeatMove):
    """Corrects a known hand. The pile gains or loses the difference."""

    verb = "hand"
    in_turn = False
    hand: Hand

    @property
    def words(self) -> tuple[object, ...]:
        return self.hand


@dataclass(frozen=True, slots=True)
class Lose(SeatMove):
    """A held tile is missing. A record with hidden hands needs this to say whose it was."""

    verb = "lose"
    in_turn = False
    tile: str

    @property
    def words(self) -> tuple[object, ...]:
        return (self.tile,)


_BY_BUTTON = {move.verb: move for move in (Draw, Pass, Return, Keep)}
_FACE_DOWN = {move.verb: move for move in (Hold, Draw, Return)}


def read_move(seat: Seat | None, words: Sequence[str], setup: Setup) -> Move | None:
    match words:
        case ["play", tile] if seat:
            return Play(seat, setup.read_piece(tile))
        case ["play", tile, on, picture] if seat and on.lower() == "on":
            if picture.lower() not in PICTURES:
                raise Malformed(f"there is no picture '{picture}'; there is {', '.join(PICTURES)}")
            return Play(seat, setup.read_piece(tile), picture.lower())
        case [verb] if seat and verb in _BY_BUTTON:
            return _BY_BUTTON[verb](seat)
        case [verb, tile] if seat and verb in _FACE_DOWN:
            _check_known(seat, verb, setup)
            return _FACE_DOWN[verb](seat, tile if tile == HIDDEN else setup.read_piece(tile))
        case ["hand", *places] if seat and places:
            _check_known(seat, "hand", setup)
            marks = (EMPTY, HIDDEN, UNTAPPED)
            return SetHand(seat, tuple(p if p in marks else setup.read_piece(p) for p in places))
        case ["lose", tile] if seat:
            _check_known(seat, "lose", setup)
            return Lose(seat, setup.read_piece(tile))
        case ["redeal"] if not seat:
            return Redeal()
    return None


def _check_known(seat: Seat, verb: str, setup: Setup) -> None:
    if seat not in tapped_seats(setup):
        raise Malformed(f"'{verb}' names a tile only for a ghost, or under 'rule hands known'")
