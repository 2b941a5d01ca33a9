"""The parts of the screen that The Dooing paints for itself."""

import typing
from collections.abc import Mapping

from pygame import Rect

from mystery_engine.dooing.cards import Card
from mystery_engine.dooing.phases import ChaseEnded, Chasing
from mystery_engine.dooing.position import DooingPosition
from mystery_engine.game import Piece, Position
from mystery_engine.match import Step
from mystery_engine.moves import Seat
from mystery_table.draw.layout import packed, shaped
from mystery_table.draw.look import Look
from mystery_table.draw.pen import Pen
from mystery_table.draw.players import Cast
from mystery_table.games.dooing.draw.cards import CARD_SHAPE, paint_card
from mystery_table.games.dooing.draw.deal import paint_deal
from mystery_table.games.dooing.draw.show import paint_moment
from mystery_table.games.dooing.draw.stage import paint_stage
from mystery_table.games.dooing.draw.suspects import paint_culprit
from mystery_table.games.dooing.episode import culprit_of
from mystery_table.games.dooing.moments import Moment
from mystery_table.games.dooing.views import Deal
from mystery_table.views import Board


class DooingLook(Look):
    def paint_stage(
        self, pen: Pen, cast: Cast, board: Board, stage: Rect, places: Mapping[Seat, Rect]
    ) -> None:
        paint_stage(pen, cast, typing.cast(DooingPosition, cast.position), board.match, stage)

    def paint_view(self, pen: Pen, content: object, head: Rect, body: Rect) -> None:
        if isinstance(content, Deal):
            paint_deal(pen, content, head, body)
        else:
            paint_moment(pen, typing.cast(Moment, content), head.union(body))

    def paint_piece(self, pen: Pen, piece: Piece, rect: Rect) -> None:
        shape = max(CARD_SHAPE, min(1, pen.m.least * 9 / rect.h))
        paint_card(pen, typing.cast(Card, piece), shaped(rect, shape))

    def paint_face(self, pen: Pen, piece: Piece, rect: Rect) -> None:
        fills = rect.w < rect.h * 0.9 or rect.h < 100
        paint_card(pen, typing.cast(Card, piece), rect if fills else shaped(rect, 0.8))

    def lay_out_hand(self, rack: Rect, count: int) -> list[Rect]:
        return packed(rack, count, CARD_SHAPE + 0.08 if count <= 10 else 1.15, 6)

    def paint_ending(self, pen: Pen, position: Position, rect: Rect) -> bool:
        if (culprit := culprit_of(position)) and rect.h > pen.m.bar * 2:
            paint_culprit(pen, culprit, rect)
            return True
        return False

    def moment(self, step: Step) -> str:
        match step.after.happened[-1:], typing.cast(DooingPosition, step.after).phase:
            case [ChaseEnded(chase)], _:
                return "caught" if chase.by_trap else "escaped"
            case _, Chasing(cards=cards) if len(cards) > 2:
                return "long-chase"
        return step.move.verb
