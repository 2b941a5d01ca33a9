"""The parts of the screen that dominoes paints for itself."""

import typing
from collections.abc import Callable, Iterator, Mapping

from pygame import Rect

from mystery_engine.dominoes.phases import FigureTaken
from mystery_engine.dominoes.position import FIGURE_WORTH, DominoesPosition
from mystery_engine.dominoes.tiles import TILES
from mystery_engine.game import Piece, Position
from mystery_engine.match import Step
from mystery_engine.moves import Move, Seat
from mystery_engine.phrase import Text
from mystery_table.art.palette import INK
from mystery_table.draw.layout import columns, inset, packed, right, shaped
from mystery_table.draw.look import Look, Showcase
from mystery_table.draw.pen import Pen
from mystery_table.draw.players import Cast
from mystery_table.games.dominoes.bots import DominoesSimulation
from mystery_table.games.dominoes.draw.hands import paint_hands
from mystery_table.games.dominoes.draw.lessons import paint_lesson
from mystery_table.games.dominoes.draw.stage import paint_stage
from mystery_table.games.dominoes.draw.tiles import TILE_SHAPE, paint_back, paint_tile
from mystery_table.games.dominoes.stages import Pictured
from mystery_table.views import Board, Label

_PILE_DEEDS = {"draw": "plus", "pile": "plus", "return": "minus"}
_DEEDS = {
    "help": "question",
    "hint": "lantern",
    "check": "eye",
    "recheck": "eye",
    "check-mat": "ghost",
    "hands": "eye",
}


def _whole_game(position: Callable[[], Position]) -> Iterator[Move]:
    bots = DominoesSimulation().bots(position().setup, "gallery", {})
    while not position().over:
        yield (move := bots.choose(position())[-1])
        bots.dealer.follow(move, position())


class DominoesLook(Look):
    showcases = (Showcase("ghost", 1, "hands known", _whole_game),)

    def paint_stage(
        self, pen: Pen, cast: Cast, board: Board, stage: Rect, places: Mapping[Seat, Rect]
    ) -> None:
        position = typing.cast(DominoesPosition, cast.position)
        if board.stage is None:
            paint_stage(pen, cast, position, board.match, stage, places)
            return
        paint_hands(pen, cast, board.stage, stage)
        if position.figure:
            pen.picture("figure", places[position.figure])

    def paint_view(self, pen: Pen, content: object, head: Rect, body: Rect) -> None:
        paint_lesson(pen, typing.cast(Pictured, content), head, body)

    def paint_back(self, pen: Pen, rect: Rect, word: Text = "") -> None:
        paint_back(pen, rect, word)

    def paint_face(self, pen: Pen, piece: Piece, rect: Rect) -> None:
        paint_tile(pen, TILES[piece.id], rect)

    def lay_out_hand(self, rack: Rect, count: int) -> list[Rect]:
        return packed(
            inset(rack, 0, 40 if count <= 5 and rack.w > rack.h * 5 else 4),
            count,
            TILE_SHAPE * 0.95,
            10,
        )

    def paint_button(self, pen: Pen, label: Label, cell: Rect) -> bool:
        verb = label.key.rpartition(" ")[2]
        if verb in _PILE_DEEDS:
            sign, tile = columns(shaped(cell, 3, 0.85), 1, 2)
            pen.sign(_PILE_DEEDS[verb], sign, INK)
            paint_back(pen, tile)
        elif label.emblem:
            emblem, tile = columns(shaped(cell, 2.4, 0.9), 1, 1.4)
            pen.picture(label.emblem, emblem)
            paint_back(pen, tile)
        elif verb in _DEEDS:
            pen.picture(_DEEDS[verb], shaped(cell, share=0.9))
        elif verb == "redeal":
            sign, tile = columns(shaped(cell, 3, 0.85), 1, 2)
            pen.sign("cross", sign, INK)
            paint_tile(pen, TILES["van-van"], tile)
        else:
            return False
        return True

    def paint_sum(self, pen: Pen, cast: Cast, seat: Seat, rect: Rect, colour: str) -> Rect:
        position = typing.cast(DominoesPosition, cast.position)
        if position.figure != seat:
            return rect
        working, rest = right(rect, rect.w * 0.62)
        sum_, figure, equals = columns(working, 3, 1.4, 0.9)
        size, tiles = pen.m.text * 1.2, position.tiles[seat - 1]
        pen.write(f"{tiles}\N{MINUS SIGN}{FIGURE_WORTH}", sum_, size, colour, "right")
        pen.picture("figure", figure)
        pen.write("=", equals, size, colour)
        return rest

    def moment(self, step: Step) -> str:
        match step.after.happened[-1:]:
            case [FigureTaken(seat, holder)]:
                return "figure" if holder in (None, seat) else "figure-passes"
        return step.move.verb
