"""The notebook's pages: the answers under the places, and the cards with their marks."""

import pygame
from pygame import Rect

from mystery_engine.phrase import Text, say
from mystery_table.art.palette import CREAM, DUSK, INK, RED, YELLOW, tint
from mystery_table.draw.layout import columns, grid, inset, left, rows, shaped, top
from mystery_table.draw.pen import Pen
from mystery_table.games.dooing.mystery.draw.marks import paint_picture, paint_tiles
from mystery_table.games.dooing.mystery.draw.slide import paint_heading
from mystery_table.games.dooing.mystery.notebook import LINES
from mystery_table.games.dooing.mystery.pictures import Picture
from mystery_table.games.dooing.mystery.views import AnswersPage, CardsPage, ChoosingView, NoteLine

_RULED = tint(CREAM, 0.14, DUSK)


def paint_answers(pen: Pen, page: AnswersPage, head: Rect, body: Rect) -> None:
    m, sheet = pen.m, head.union(body)
    sheet = top(sheet, min(sheet.h, sheet.w * 1.1))[0]
    pen.box(sheet, CREAM)
    heading, lines = top(inset(sheet, 2), sheet.h * 0.35)
    corner, places = _cells(heading, len(page.places))
    pen.write(page.title, inset(corner, m.gap, 0), m.text, DUSK)
    # Names take turns above and below the pictures, so that each has twice a column's width.
    above, pictures, below = rows(heading, 1, 1.25, 1)
    for at, (place, cell) in enumerate(zip(page.places, places, strict=True)):
        paint_picture(pen, place, cell.clip(pictures))
        line = below if at % 2 else above
        name = Rect(cell.x, line.y, cell.w, line.h).inflate(cell.w * 0.9, 0).clip(heading)
        name = name.inflate(-2 * max(0, cell.centerx - name.centerx), 0).move_to(
            centerx=cell.centerx
        )
        pen.write(_name(pen, place, name), name, m.small * 0.9, INK, plain=True)
    shaded, cells = False, rows(lines, *[1] * LINES)
    for at, (note, line) in enumerate(zip(page.lines, cells, strict=False)):
        shaded ^= not at or note.subject != page.lines[at - 1].subject
        pygame.draw.rect(pen.surface, _RULED if shaded else CREAM, line)
        _answer(pen, note, line)


def _answer(pen: Pen, note: NoteLine, line: Rect) -> None:
    m = pen.m
    label, cells = _cells(line, len(note.cells))
    face, words = left(label, min(line.h * 0.8, label.w / 4.5), 1)
    subject, witness = rows(words, 1, 1)
    paint_picture(pen, note.subject, face)
    pen.write(_name(pen, note.subject, subject), subject, m.small, INK, "left", plain=True)
    says = say("says {who}", who=note.witness.name)
    if pen.measure(says, witness, m.small * 0.85, plain=True).cut:
        says = say("says {who}", who=note.witness.brief)
    pen.write(says, witness, m.small * 0.85, DUSK, "left", plain=True)
    for fits, cell in zip(note.cells, cells, strict=True):
        spot = shaped(cell, share=0.8)
        if fits:
            pen.disc(spot, YELLOW)
            pen.write("?", spot, m.text, INK)
        else:
            pen.sign("cross", shaped(spot, share=0.75), RED)


def _name(pen: Pen, picture: Picture, room: Rect) -> Text:
    is_cut = pen.measure(picture.name, room, pen.m.small, plain=True).cut
    return picture.brief if is_cut else picture.name


def _cells(line: Rect, count: int) -> tuple[Rect, list[Rect]]:
    """The last column keeps clear of the edge, for the sake of its name."""
    label, *cells, _ = columns(line, 3.1, *[6 / count] * count, 0.3)
    return label, cells


def paint_cards(pen: Pen, page: CardsPage, head: Rect, body: Rect) -> None:
    paint_heading(pen, page.title, head, CREAM)
    for cards, line in zip(
        page.rows, rows(body, *[1] * len(page.rows), gap=pen.m.gap), strict=True
    ):
        paint_tiles(pen, cards, columns(line, *[1] * len(cards), gap=1), touch=True)


def paint_choosing(pen: Pen, view: ChoosingView, head: Rect, body: Rect) -> None:
    paint_heading(pen, view.title, head, YELLOW)
    across = 2 if pen.tall else 3
    cells = grid(body, across, -(-len(view.choices) // across), pen.m.gap)[: len(view.choices)]
    grounds = [YELLOW if at == view.cursor else DUSK for at in range(len(cells))]
    paint_tiles(pen, view.choices, cells, grounds, touch=True)
