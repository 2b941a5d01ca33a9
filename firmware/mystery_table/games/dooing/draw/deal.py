"""Shows who takes which character cards."""

from pygame import Rect

from mystery_table.art.palette import CREAM, DUSK, YELLOW
from mystery_table.draw.chrome import paint_title
from mystery_table.draw.layout import bottom, columns, grid, inset, left, shaped, top
from mystery_table.draw.pen import Pen
from mystery_table.games.dooing.draw.cards import art_of
from mystery_table.games.dooing.views import Deal


def paint_deal(pen: Pen, deal: Deal, head: Rect, body: Rect) -> None:
    m, count = pen.m, len(deal.hands)
    paint_title(pen, deal.title, head)
    across = 2 if len(deal.hands[0][1]) == 1 and not pen.tall else 1
    cells = grid(body, across, -(-count // across), m.gap // 2 + 1)
    for (who, cards), cell in zip(deal.hands, cells, strict=False):
        pen.box(cell, DUSK)
        room = inset(cell, m.gap, 1)
        stacked = room.h > room.w / len(cards) * 0.7
        name, room = top(room, room.h * 0.27) if stacked else left(room, body.w * 0.17, m.gap)
        pen.write(who, name, m.text, YELLOW)
        for (card, called), place in zip(cards, columns(room, *[1] * len(cards)), strict=True):
            if stacked:
                words, face = bottom(place, min(place.h * 0.55, m.small * 3.7))
            else:
                face, words = left(place, min(place.h, place.w * 0.3), 2)
            pen.picture(art_of(pen, card), shaped(face, share=0.95))
            pen.write(called, words, m.small, CREAM, "centre" if stacked else "left", plain=True)
