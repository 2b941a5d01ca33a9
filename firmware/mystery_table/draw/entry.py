"""The screens that take in more than a choice: a ring to touch, and a keyboard."""

import pygame
from pygame import Rect

from mystery_table.art.emblems import GANG
from mystery_table.art.palette import CREAM, DUSK, INK, LIME, MIST, ORANGE, WHITE, YELLOW
from mystery_table.draw.chrome import paint_title
from mystery_table.draw.layout import grid, inset, packed, rows, top
from mystery_table.draw.notices import paint_lines
from mystery_table.draw.pen import Pen
from mystery_table.views import Keys, Pick, Target

_ACROSS, _DOWN = 10, 4
_SHOWN = 24


def paint_target(pen: Pen, target: Target, whole: Rect) -> None:
    m = pen.m
    pen.touch(whole, Pick("touch"))
    if target.ring is None:
        title, gang, words = rows(inset(whole, m.gap * 3), 1, 1.3, 1.3, gap=m.gap)
        pen.write(target.title, title, m.title * 1.8, YELLOW)
        for emblem, cell in zip(GANG, packed(gang, len(GANG), gap=m.gap), strict=True):
            pen.picture(emblem, cell)
        paint_lines(pen, target.lines, words)
        return
    title, words = rows(inset(whole, m.gap * 3, whole.h * 0.32), 1, 1)
    pen.write(target.title, title, m.title, YELLOW)
    paint_lines(pen, target.lines, words)
    centre, radius = (target.ring[0] * whole.w, target.ring[1] * whole.h), min(whole.size) // 11
    for colour, share in (ORANGE, 1), (INK, 0.72), (WHITE, 0.2):
        pygame.draw.aacircle(pen.surface, colour, centre, radius * share)


def paint_keys(pen: Pen, keys: Keys, head: Rect, body: Rect) -> None:
    m = pen.m
    paint_title(pen, keys.title, head)
    field, pad = top(body, body.h / (_DOWN + 1), m.gap)
    pen.box(field, INK, MIST)
    tail = keys.text if len(keys.text) <= _SHOWN else "…" + keys.text[-_SHOWN:]
    # A space must be seen to be counted.
    shown = tail.replace(" ", "·") + "|"
    pen.write(shown, inset(field, m.gap * 2, 0), m.text * 1.2, YELLOW, "left", plain=True)
    cells = iter(grid(pad, _ACROSS, _DOWN, max(2, m.gap // 2)))
    words = [key for key in keys.keys if len(pen.translator(key.text)) > 1]
    for at, key in enumerate(keys.keys):
        cell = next(cells)
        if key in words:
            cell = cell.union(next(cells))
        chosen = at == keys.cursor
        pen.box(cell, LIME if chosen else DUSK, WHITE if chosen else "")
        size = m.text if key in words else m.text * 1.3
        pen.write(key.text, cell, size, INK if chosen else CREAM, plain=True)
        pen.touch(cell, Pick(key.key))
