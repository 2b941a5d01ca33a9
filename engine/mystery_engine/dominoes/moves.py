"""The moves of dominoes, and their spelling in a record."""

from collections.abc import Sequence
from dataclasses import dataclass

from mystery_engine.dominoes.tiles import PICTURES
from mystery_engine.game import Malformed, Setup
from mystery_engine.moves import Move, Seat, SeatMove


@dataclass(frozen=True, slots=True)
class Play(SeatMove):
    verb = "play"
    tile: str
    # The picture that joins the row; needed only where both would.
    on: str | None = None

    @property
    def pieces(self) -> tuple[str, ...]:
        return (self.tile,)

    @property
    def words(self) -> tuple[object, ...]:
        return (self.tile, "on", self.on) if self.on else (self.tile,)


@dataclass(frozen=True, slots=True)
class Draw(SeatMove):
    verb = "draw"


@dataclass(frozen=True, slots=True)
class Pass(SeatMove):
    verb = "pass"


@dataclass(frozen=True, slots=True)
class Return(SeatMove):
    verb = "return"


@dataclass(frozen=True, slots=True)
class Keep(SeatMove):
    verb = "keep"


_BY_BUTTON = {move.verb: move for move in (Draw, Pass, Return, Keep)}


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
    return None
