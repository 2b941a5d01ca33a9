"""What a mystery brings to the screen."""

import typing
from collections.abc import Mapping

from pygame import Rect

from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.game import Position
from mystery_engine.match import Step
from mystery_engine.moves import Seat
from mystery_engine.phrase import say
from mystery_table.art.palette import CREAM, DUSK, INK, LIME, MIST, YELLOW
from mystery_table.draw.layout import bottom, columns, inset, left, rows, shaped, top
from mystery_table.draw.look import Showcase
from mystery_table.draw.pen import Pen
from mystery_table.draw.players import Cast
from mystery_table.games.dooing.draw.look import DooingLook
from mystery_table.games.dooing.mystery import ending
from mystery_table.games.dooing.mystery.draw.marks import in_a_row, paint_picture, paint_tiles
from mystery_table.games.dooing.mystery.draw.notebook import (
    paint_answers,
    paint_cards,
    paint_choosing,
)
from mystery_table.games.dooing.mystery.draw.slide import paint_slide
from mystery_table.games.dooing.mystery.draw.town import paint_run, paint_town
from mystery_table.games.dooing.mystery.pictures import picture_of, pictures_of_code
from mystery_table.games.dooing.mystery.showcase import lost_mystery, solved_mystery
from mystery_table.games.dooing.mystery.story import story_of
from mystery_table.games.dooing.mystery.views import (
    AnswersPage,
    CardsPage,
    ChoosingView,
    RunView,
    Slide,
    TownView,
)
from mystery_table.views import Board


class MysteryLook(DooingLook):
    showcases = (
        Showcase("mystery", 3, "mystery-easy", lost_mystery, "notebook next"),
        Showcase("season", 1, "season hard", solved_mystery),
    )

    def paint_stage(
        self, pen: Pen, cast: Cast, board: Board, stage: Rect, places: Mapping[Seat, Rect]
    ) -> None:
        if isinstance(board.stage, RunView):
            paint_run(pen, board.stage, stage)
        else:
            paint_town(pen, typing.cast(TownView, board.stage), stage)

    def paint_view(self, pen: Pen, content: object, head: Rect, body: Rect) -> None:
        match content:
            case Slide():
                paint_slide(pen, content, head, body)
            case AnswersPage():
                paint_answers(pen, content, head, body)
            case CardsPage():
                paint_cards(pen, content, head, body)
            case ChoosingView():
                paint_choosing(pen, content, head, body)

    def paint_ending(self, pen: Pen, position: Position, rect: Rect) -> bool:
        """Nobody scores, so this has the whole of the result's first page."""
        m, mystery = pen.m, typing.cast(MysteryPosition, position)
        if (secret := mystery.secret) is None:
            return False
        if code := mystery.next_code or secret.code:
            strip, rect = bottom(rect, min(rect.h * 0.45, rect.w / 4.6), m.gap)
            pen.box(strip, CREAM)
            title, pictures = top(inset(strip, 2, 0), max(m.least * 1.3, strip.h * 0.22))
            what = (
                say("The code for your next case") if mystery.next_code else say("This case's code")
            )
            pen.write(what, title, m.small, DUSK, plain=True)
            symbols = [one._replace(name="") for one in pictures_of_code(code)]
            paint_tiles(pen, symbols, columns(pictures, *[1] * len(symbols)), [""] * len(symbols))
        window, figures = (top if pen.tall else left)(
            rect, (rect.h if pen.tall else rect.w) * 0.36, m.gap
        )
        pen.sunburst(window, YELLOW if mystery.winners else LIME)
        story = story_of(mystery)
        for culprit, cell in zip(
            secret.culprits, in_a_row(pen, window, len(secret.culprits), 1), strict=True
        ):
            paint_picture(pen, picture_of(story, culprit), shaped(cell, share=0.92))
        pen.box(figures, INK)
        stars, praise, par, hints = rows(inset(figures, m.gap, 1), 1.4, 1.3, 1, 1)
        for at, cell in enumerate(in_a_row(pen, stars, ending.MOST_STARS, 1.1)):
            if at < ending.stars(mystery):
                pen.picture("star", cell)
            else:
                pen.disc(shaped(cell, share=0.5), DUSK)
        pen.write(ending.praise(mystery), praise, m.title, YELLOW)
        pen.write(ending.against_par(mystery), par, m.text, CREAM, plain=True)
        pen.write(ending.hints_used(mystery), hints, m.text, MIST, plain=True)
        return True

    def moment(self, step: Step) -> str:
        return step.move.verb
