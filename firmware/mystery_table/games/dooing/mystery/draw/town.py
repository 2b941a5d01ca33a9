"""The middle of the board: the town, or a runner's card and what they may choose."""

import pygame
from pygame import Rect

from mystery_table.art.palette import GREEN, INK, PURPLE, TAN, YELLOW, tint
from mystery_table.draw.layout import columns, grid, inset, left, right, rows, shaped, top
from mystery_table.draw.pen import Pen
from mystery_table.games.dooing.acting import words_on
from mystery_table.games.dooing.draw.cards import art_of
from mystery_table.games.dooing.mystery.draw.marks import in_a_row, paint_tiles
from mystery_table.games.dooing.mystery.views import RunView, TownView

_GROUNDS = tint(GREEN, 0.55, INK), tint(PURPLE, 0.5, INK)


def paint_town(pen: Pen, town: TownView, rect: Rect) -> None:
    """The road runs along the top row and back along the bottom, round the things."""
    m, half = pen.m, len(town.ring) // 2
    rect = inset(rect, 0, max(0, rect.h - rect.w * 0.8) / 2)
    upper, middle, lower = rows(rect, 1, 0.95 if rect.h > m.least * 15 else 0.55, 1, gap=m.gap // 2)
    gap = m.gap * 2 + 1
    cells = columns(upper, *[1] * half, gap=gap) + columns(lower, *[1] * half, gap=gap)[::-1]
    road = Rect(
        rect.x + m.gap,
        upper.centery - m.gap * 2,
        rect.w - 2 * m.gap,
        lower.centery - upper.centery + m.gap * 4,
    )
    pygame.draw.rect(pen.surface, TAN, road, m.gap * 4, m.gap * 4)
    lit = [bool(one.card and one.card.id in town.lit) for one in town.ring]
    grounds = [YELLOW if shown else _GROUNDS[at % 2] for at, shown in enumerate(lit)]
    paint_tiles(pen, town.ring, cells, grounds, touch=True)
    arrow = Rect(0, 0, m.gap * 3.4, m.gap * 3.4)
    for cell in cells[: half - 1]:
        pen.sign("right", arrow.move_to(center=(cell.right + gap // 2, upper.centery)), INK)
    for cell in cells[half:-1]:
        pen.sign("left", arrow.move_to(center=(cell.left - gap // 2 - 1, lower.centery)), INK)
    pen.sign("down", arrow.move_to(center=(road.right - m.gap * 2, middle.centery)), INK)
    pen.sign("up", arrow.move_to(center=(road.left + m.gap * 2, middle.centery)), INK)
    purse, things = right(inset(middle, m.gap * 6, 0), middle.w / 7, m.gap)
    paint_tiles(pen, town.things, in_a_row(pen, things, len(town.things)), [""] * half, touch=True)
    purse = shaped(purse, 1.7)
    pen.box(purse, INK)
    bribe, count = columns(inset(purse, 1), 1.3, 1)
    pen.picture("bribe", bribe)
    pen.write(town.bribes, count, m.title, YELLOW)


def paint_run(pen: Pen, run: RunView, rect: Rect) -> None:
    m, words = pen.m, words_on(run.card)
    down = 1 if len(run.choices) <= 6 else 2
    acting, choices = top(rect, rect.h * (0.46 if down == 1 else 0.32), m.gap)
    pen.box(acting, YELLOW)
    picture, cue = left(acting, min(acting.h, acting.w / 4))
    pen.picture(art_of(pen, run.card), shaped(picture, share=0.9))
    pen.write(words.cue or words.line, inset(cue, m.gap, 1), m.text * 1.1, INK, plain=True)
    cells = grid(choices, -(-len(run.choices) // down), down, m.gap // 2 + 1)[: len(run.choices)]
    paint_tiles(pen, run.choices, cells, touch=True)
