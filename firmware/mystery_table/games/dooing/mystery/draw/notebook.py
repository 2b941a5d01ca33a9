"""The open notebook: a line for the monster and for each suspect, beside the searches."""

import pygame
from pygame import Rect

from mystery_engine.phrase import Text, say
from mystery_table.art.palette import CREAM, DUSK, INK, LIME, MIST, RED, YELLOW, tint
from mystery_table.draw.layout import bottom, columns, inset, left, right, rows, shaped, top
from mystery_table.draw.pen import Pen
from mystery_table.games.dooing.mystery.draw.marks import paint_picture, paint_veil
from mystery_table.games.dooing.mystery.notebook import Notebook, PlaceNotes, SuspectNotes
from mystery_table.games.dooing.mystery.views import OpenNotebook
from mystery_table.views import Pick

_RULED = tint(CREAM, 0.12, DUSK)
_MONSTER = tint(LIME, 0.45)


def paint_notebook(pen: Pen, view: OpenNotebook, head: Rect, body: Rect) -> None:
    m, book = pen.m, view.notebook
    chosen = book.suspects[view.cursor]
    if view.question:
        question, name = columns(head, 3, 2, gap=m.gap)
        pen.write(view.question, question, m.title * 0.8, YELLOW)
        pen.box(name, YELLOW)
        pen.write(chosen.face.name, inset(name, m.gap, 1), m.text, INK)
    else:
        room = inset(head, m.gap // 2, 0)
        cut = pen.measure(chosen.words, room, m.text, plain=True).cut
        pen.write(chosen.face.name if cut else chosen.words, room, m.text, CREAM, plain=True)
    if body.h > body.w:
        searches, grid = bottom(body, body.h * 0.4, m.gap)
    else:
        searches, grid = right(body, body.w * 0.27, m.gap)
    _suspects(pen, book, view.cursor, grid)
    _searches(pen, book, searches)


def _suspects(pen: Pen, book: Notebook, cursor: int, rect: Rect) -> None:
    pen.box(rect, CREAM)
    first, *lines = rows(inset(rect, 2), *[1] * (len(book.suspects) + 1))
    pen.box(first, _MONSTER)
    face, name, cells, claim = _cells(pen, book, first)
    paint_picture(pen, book.monster, face)
    _name(pen, book.monster.name, name)
    for trace, cell in zip(book.traces, cells, strict=True):
        paint_picture(pen, trace, cell)
        if trace.mark is None:
            paint_veil(pen, cell, _MONSTER, 190)
    pen.picture("alibi", shaped(claim, share=0.85))
    for at, (notes, line) in enumerate(zip(book.suspects, lines, strict=True)):
        ground = YELLOW if at == cursor else _RULED if at % 2 else CREAM
        pen.box(line, ground)
        pen.touch(inset(line, pen.m.gap / 2), Pick(notes.id))
        _suspect(pen, book, notes, line, ground)
    pygame.draw.line(pen.surface, DUSK, (claim.x - 2, rect.y + 2), (claim.x - 2, rect.bottom - 3))


def _suspect(pen: Pen, book: Notebook, notes: SuspectNotes, line: Rect, ground: str) -> None:
    face, name, cells, claim = _cells(pen, book, line)
    paint_picture(pen, notes.face, face)
    _name(pen, notes.face.name, name)
    for thing, cell in zip(notes.evidence, cells, strict=False):
        if thing.mark:
            paint_picture(pen, thing._replace(mark=None), cell)
        else:
            pen.sign("minus", shaped(cell, share=0.3), tint(ground, 0.4, INK))
    if notes.alibi:
        paint_picture(pen, notes.alibi, claim)
    else:
        pen.write("?", cells[0].union(cells[-1]), pen.m.text, DUSK)
    if notes.crossed_off:
        paint_veil(pen, inset(line, 3, 0), ground, 120)
        ends = (line.x + 3, line.centery), (line.right - 4, line.centery)
        pygame.draw.line(pen.surface, RED, *ends, pen.line)


def _cells(pen: Pen, book: Notebook, line: Rect) -> tuple[Rect, Rect, list[Rect], Rect]:
    """The face, any room for a name, the evidence and the alibi."""
    count = len(book.traces)
    side = min(line.h * 1.15, (line.w - 6) / (count + 2))
    face, rest = left(inset(line, 1, 0), side)
    claim, rest = right(rest, side, 4)
    grid, name = right(rest, side * count if rest.w - side * count > pen.m.least * 6 else rest.w)
    return face, name, columns(grid, *[1] * count), claim


def _name(pen: Pen, name: Text, rect: Rect) -> None:
    if rect.w and not pen.measure(name, rect, pen.m.small, plain=True).cut:
        pen.write(name, rect, pen.m.small, INK, "left", plain=True)


def _searches(pen: Pen, book: Notebook, rect: Rect) -> None:
    m = pen.m
    pen.box(rect, DUSK)
    title, rest = top(inset(rect, 2), rect.h / (len(book.suspects) + 1))
    pen.write(say("Seen at nine"), inset(title, m.gap, 0), m.small, MIST, plain=True)
    for notes, line in zip(book.places, rows(rest, *[1] * len(book.places), gap=1), strict=True):
        _place(pen, notes, line)


def _place(pen: Pen, notes: PlaceNotes, line: Rect) -> None:
    m = pen.m
    if notes.searched:
        pen.box(line, CREAM)
    place, found = left(line, min(line.h, line.w / 3))
    paint_picture(pen, notes.place, shaped(place, share=0.92))
    if not notes.searched:
        pen.write("?", found, m.text, MIST)
    elif not notes.found:
        pen.write(say("Nobody"), found, m.small, INK, plain=True)
    cells = columns(found, *[1] * max(2, len(notes.found)))
    for picture, cell in zip(notes.found, cells, strict=False):
        paint_picture(pen, picture, shaped(cell, share=0.92))
