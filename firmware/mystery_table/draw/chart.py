"""Charts every player's score from the first move to the last."""

from itertools import pairwise

import pygame
from pygame import Rect

from mystery_engine.phrase import say
from mystery_table.art.palette import CREAM, DUSK, INK, MIST, YELLOW
from mystery_table.draw.easing import slowing
from mystery_table.draw.layout import bottom, inset, left, right, rows
from mystery_table.draw.pen import Pen
from mystery_table.draw.players import Cast, figures
from mystery_table.words.episode import Episode

_MOST_POINTS = 80


def paint_chart(pen: Pen, cast: Cast, episode: Episode, rect: Rect) -> None:
    m, series = pen.m, episode.series
    pen.box(rect, INK)
    rect = inset(rect, m.gap)
    key, rect = right(rect, m.text * (3.4 if m.width < 480 else 7.5), m.gap)
    foot, rect = bottom(rect, m.small * 1.3)
    axis, plot = left(rect, m.least * 2.3, m.gap)
    plot = inset(plot, 0, m.least * 0.7)
    low = min(0, *map(min, series))
    high = max(low + 2, *map(max, series))

    def spot(at: int, score: int) -> tuple[float, float]:
        x = plot.x + (plot.w - m.gap) * at / max(1, len(series) - 1)
        return x, plot.bottom - plot.h * (score - low) / (high - low)

    for score in (low, (low + high) // 2, high) if plot.h > m.least * 5 else (low, high):
        y = spot(0, score)[1]
        pen.surface.fill(DUSK, (plot.x, y, plot.w, 1))
        label = axis.move_to(height=m.least + 2).move_to(centery=y)
        pen.write(figures(score), label, m.small, MIST, "right")
    if turn := episode.turning_point:
        _turning_point(pen, cast, spot(turn.at, 0)[0], plot, foot)
    moments = [*range(0, len(series) - 1, 1 + len(series) // _MOST_POINTS), len(series) - 1]
    # The key is in the order in which the lines end.
    seats = sorted(cast.position.setup.seats, key=lambda seat: -series[-1][seat - 1])
    for seat, cell in zip(seats[::-1], rows(key, *[1] * len(seats))[::-1], strict=True):
        points = [spot(at, series[at][seat - 1]) for at in moments]
        thickness = pen.line + (seat in cast.position.winners) * (1 + pen.roomy)
        _line(pen, points, cast.colour(seat), thickness)
        pygame.draw.aacircle(pen.surface, cast.colour(seat), points[-1], thickness + 1)
        emblem, words = left(cell, min(cell.h, m.text * 1.7), m.gap // 2)
        pen.picture(cast.emblem(seat), emblem)
        score_room, name = right(words, m.text * 1.7)
        pen.write(figures(series[-1][seat - 1]), score_room, m.text, CREAM, "right")
        if name.w > m.text * 2 and name.h >= m.least * 1.2:
            pen.write(cast.name(seat), name, m.small, cast.colour(seat), "left")
    area = plot.inflate(m.gap, m.gap * 2).move_to(right=key.x)

    def unroll(share: float) -> None:
        pen.box(right(area, area.w * (1 - slowing(share)))[0], INK, radius=0)

    pen.animate(area, 1.5, unroll)


def _line(pen: Pen, points: list[tuple[float, float]], colour: str, thickness: int) -> None:
    for start, end in pairwise(points):
        pygame.draw.line(pen.surface, colour, start, end, thickness)
        pygame.draw.circle(pen.surface, colour, end, thickness / 2)


def _turning_point(pen: Pen, cast: Cast, x: float, plot: Rect, foot: Rect) -> None:
    for y in range(plot.y, plot.bottom, pen.line * 4):
        pen.surface.fill(YELLOW, (x, y, 1, pen.line * 2))
    star = Rect(0, foot.y, foot.h, foot.h).move_to(centerx=x)
    pen.picture("card-shiny-gold-star", star)
    before, after = left(foot, star.left - foot.x)[0], right(foot, foot.right - star.right)[0]
    text = "" if cast.wordless else say("The turning point")
    if before.w > after.w:
        pen.write(text, before, pen.m.small, YELLOW, "right", plain=True)
    else:
        pen.write(text, after, pen.m.small, YELLOW, "left", plain=True)
