"""The Dooing on the screen, with what a mystery adds."""

import typing
from collections.abc import Mapping

from pygame import Rect

from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.dooing.phases import Accused, Chasing, Scored
from mystery_engine.game import Position
from mystery_engine.moves import Seat
from mystery_table.art.palette import LIME, YELLOW
from mystery_table.draw.layout import bottom, shaped, top
from mystery_table.draw.look import Showcase
from mystery_table.draw.pen import Pen
from mystery_table.draw.players import Cast
from mystery_table.games.dooing.draw.look import DooingLook
from mystery_table.games.dooing.mystery.draw.marks import paint_picture
from mystery_table.games.dooing.mystery.draw.notebook import paint_notebook
from mystery_table.games.dooing.mystery.draw.slide import paint_slide
from mystery_table.games.dooing.mystery.draw.stage import paint_progress, paint_suspects
from mystery_table.games.dooing.mystery.ending import solution_of
from mystery_table.games.dooing.mystery.notebook import notebook_of
from mystery_table.games.dooing.mystery.pictures import monster_of, picture_of
from mystery_table.games.dooing.mystery.showcase import lost_mystery
from mystery_table.games.dooing.mystery.views import OpenNotebook, Slide
from mystery_table.views import Board


class MysteryLook(DooingLook):
    # An easy one, lost by a wrong Accusation and a wrong answer, shows every screen.
    showcases = (Showcase("mystery", 3, "mystery-easy", lost_mystery),)

    def paint_stage(
        self, pen: Pen, cast: Cast, board: Board, stage: Rect, places: Mapping[Seat, Rect]
    ) -> None:
        position, m = typing.cast(MysteryPosition, cast.position), pen.m
        book = notebook_of(position)
        if stage.h >= m.bar * 2:
            strip, stage = top(stage, min(m.bar * 0.8, stage.w / 12), m.gap)
            paint_progress(pen, book, strip)
        busy = isinstance(position.phase, (Chasing, Accused))
        if busy or any(isinstance(event, Scored) for event in position.happened):
            super().paint_stage(pen, cast, board, stage, places)
        else:
            paint_suspects(pen, book, stage)

    def paint_view(self, pen: Pen, content: object, head: Rect, body: Rect) -> None:
        if isinstance(content, Slide):
            paint_slide(pen, content, head, body)
        elif isinstance(content, OpenNotebook):
            paint_notebook(pen, content, head, body)
        else:
            super().paint_view(pen, content, head, body)

    def paint_ending(self, pen: Pen, position: Position, rect: Rect) -> bool:
        """The mask has come off already, on a screen of its own."""
        if not (solution := solution_of(typing.cast(MysteryPosition, position))):
            return super().paint_ending(pen, position, rect)
        story = solution.story
        pen.sunburst(rect, YELLOW if position.winners else LIME)
        face, mask = bottom(shaped(rect, 0.7, 0.95), shaped(rect, 0.7, 0.95).w)
        paint_picture(pen, picture_of(story, solution.secret.culprit), face)
        paint_picture(pen, monster_of(story), mask)
        return True
