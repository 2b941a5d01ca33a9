"""The board of a mystery: what is known of the monster, the meter, the clock and the suspects."""

import pygame
from pygame import Rect

from mystery_table.art.palette import CREAM, DUSK, INK, LIME, MIST, NIGHT, RED, tint
from mystery_table.draw.layout import bottom, columns, inset, left, packed, right, shaped
from mystery_table.draw.pen import Pen
from mystery_table.games.dooing.mystery.draw.marks import paint_cross, paint_picture, paint_veil
from mystery_table.games.dooing.mystery.notebook import Notebook, SuspectNotes


def paint_progress(pen: Pen, book: Notebook, strip: Rect) -> None:
    m = pen.m
    clock, rest = right(strip, strip.h * 1.9, m.gap)
    torch, rest = right(rest, strip.h * 1.05, m.gap)
    known, meter = left(rest, min(rest.w * 0.68, rest.h * (len(book.traces) + 1)), m.gap)
    _monster(pen, book, known)
    _meter(pen, book, meter)
    pen.box(torch, INK)
    pen.picture("search", shaped(torch, share=0.9))
    if not book.searches_left:
        paint_veil(pen, shaped(torch, share=0.9), INK, 190)
    pen.box(clock, RED if book.rounds_left <= 1 else INK)
    face, count = columns(clock, 1.1, 1)
    pen.picture("midnight", shaped(face, share=0.92))
    pen.write(book.rounds_left, count, m.title, INK if book.rounds_left <= 1 else CREAM)


def _monster(pen: Pen, book: Notebook, rect: Rect) -> None:
    pen.box(rect, tint(LIME, 0.45))
    face, *cells = columns(inset(rect, 1), *[1] * (len(book.traces) + 1))
    paint_picture(pen, book.monster, face)
    for trace, cell in zip(book.traces, cells, strict=True):
        paint_picture(pen, trace, cell)
        if trace.mark is None:
            paint_veil(pen, inset(shaped(cell), 0), tint(LIME, 0.45), 200)


def _meter(pen: Pen, book: Notebook, rect: Rect) -> None:
    pen.box(rect, INK)
    prize, bar = right(inset(rect, 2), rect.h - 4)
    pen.picture("trace", prize)
    bar = inset(bar, 2, bar.h * 0.18)
    gap = 1 if bar.w >= book.meter_full * 3 else 0
    for at, notch in enumerate(columns(bar, *[1] * book.meter_full, gap=gap)):
        pygame.draw.rect(pen.surface, LIME if at < book.meter else DUSK, notch)


def paint_suspects(pen: Pen, book: Notebook, rect: Rect) -> None:
    count, gap = len(book.suspects), pen.m.gap // 2 + 1
    cells = packed(rect, count, 0.72, gap)
    if len({cell.y for cell in cells}) == 1:
        cells = columns(rect, *[1] * count, gap=gap)
    for notes, cell in zip(book.suspects, cells, strict=True):
        _suspect(pen, notes, cell)


def _suspect(pen: Pen, notes: SuspectNotes, cell: Rect) -> None:
    m, ground = pen.m, DUSK if notes.alibi else tint(NIGHT, 0.4, DUSK)
    pen.box(cell, ground)
    owned = [thing._replace(mark=None) for thing in notes.evidence if thing.mark]
    shelf, face = bottom(inset(cell, 1), min(cell.w / 3 + 2, cell.h * 0.3))
    name, above = bottom(face, m.least * 2.5)
    block = pen.measure(notes.face.name, name, m.least + 1, plain=True)
    if above.h >= face.w * 0.7 and not (block.broken or block.cut):
        face = above
        pen.write(notes.face.name, name, m.least + 1, CREAM, plain=True)
    paint_picture(pen, notes.face, shaped(face, share=0.96))
    if notes.alibi:
        pen.box(shelf, CREAM)
        for thing, spot in zip(owned, columns(shelf, *[1] * len(owned)), strict=True):
            paint_picture(pen, thing, spot)
        corner = Rect(0, 0, shelf.h * 1.1, shelf.h * 1.1).move_to(topright=face.topright)
        pen.disc(corner, CREAM)
        paint_picture(pen, notes.alibi, corner)
    else:
        paint_veil(pen, shaped(face, share=0.96), ground, 70)
        if not pen.measure("?", shelf, m.text).cut:
            pen.write("?", shelf, m.text, MIST)
    if notes.crossed_off:
        paint_veil(pen, inset(cell, 1), NIGHT, 130)
        paint_cross(pen, face)
