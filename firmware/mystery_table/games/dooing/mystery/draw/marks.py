"""A case's pictures, with their names and their marks."""

from collections.abc import Sequence
from itertools import compress

import pygame
from pygame import Rect

from mystery_table.art.palette import CREAM, DUSK, INK, LIME, NIGHT, RED, WHITE, YELLOW
from mystery_table.draw.layout import bottom, columns, inset, left, shaped
from mystery_table.draw.pen import Art, Pen
from mystery_table.games.dooing.deck.in_use import art_path
from mystery_table.games.dooing.mystery.pictures import Mark, Picture
from mystery_table.views import Pick

_BADGES: dict[Mark | None, str] = {Mark.TRACKS: "trace", Mark.QUIET: "moon", Mark.WARM: "question"}


def art_for(pen: Pen, picture: Picture) -> Art:
    return (picture.card and art_path(pen.data, picture.card)) or picture.emblem


def paint_picture(pen: Pen, picture: Picture, rect: Rect) -> None:
    rect = shaped(rect)
    pen.picture(art_for(pen, picture), rect)
    side = max(pen.m.least * 1.2, rect.w * 0.42)
    badge = Rect(0, 0, side, side).move_to(bottomright=rect.move(side // 4, 0).bottomright)
    if picture.mark is Mark.CROSSED:
        paint_cross(pen, rect)
    elif picture.mark is Mark.TICKED:
        pen.disc(badge.inflate(2, 2), INK)
        pen.disc(badge, LIME)
        pen.sign("ok", shaped(badge, share=0.7), INK)
        badge.left = rect.left - int(side // 4)
    if emblem := picture.badge or _BADGES.get(picture.mark):
        pen.disc(badge.inflate(4, 4), NIGHT if emblem == "moon" else WHITE, WHITE)
        pen.picture(emblem, badge.inflate(2, 2))


def paint_cross(pen: Pen, rect: Rect) -> None:
    """It is thin enough that the picture under it can still be told."""
    rect = inset(shaped(rect), min(rect.size) * 0.1)
    width = max(2, rect.w // 10)
    for colour, thick in (WHITE, width + 2), (RED, width):
        pygame.draw.aaline(pen.surface, colour, rect.topleft, rect.bottomright, thick)
        pygame.draw.aaline(pen.surface, colour, rect.topright, rect.bottomleft, thick)


def paint_tiles(
    pen: Pen,
    pictures: Sequence[Picture],
    cells: Sequence[Rect],
    grounds: Sequence[str] = (),
    *,
    touch: bool = False,
) -> None:
    """Paints each picture with its name, in cells of one size."""
    m, first = pen.m, cells[0]
    size = max(m.least, min(m.text, first.h * 0.17, first.w / 6.5))
    beside = first.w > first.h * 1.9
    room = Rect(0, 0, first.w - (first.h + 2 if beside else 2), min(first.h, size * 2.6))
    names = [one.name for one in pictures]
    if any(len(pen.measure(name, room, size, plain=True).lines) > 1 for name in names):
        names = [one.brief or one.name for one in pictures]
    blocks = [pen.measure(name, room, size, plain=True) for name in names]
    whole = [not (block.cut or block.broken) for block in blocks]
    height = max((block.height for block in compress(blocks, whole)), default=0) + 1
    for at, (picture, cell) in enumerate(zip(pictures, cells, strict=True)):
        ground = grounds[at] if grounds else DUSK
        if ground:
            pen.box(cell, ground)
        name, face = bottom(inset(cell, 1, 0), height)
        if beside:
            face, name = left(inset(cell, 1), cell.h - 2, 1)
        # A name that is cut short, or that leaves no room for the picture, is left out.
        cut = not whole[at] or pen.measure(names[at], name, size, plain=True).cut
        if cut or min(face.size) < m.least * 1.7:
            face = cell
        else:
            pen.write(
                names[at], name, size, INK if ground in (YELLOW, CREAM) else WHITE, plain=True
            )
        paint_picture(pen, picture, shaped(face, share=0.96))
        if touch and picture.card:
            pen.touch(inset(cell, m.gap / 2), Pick(picture.card.id))


def in_a_row(pen: Pen, rect: Rect, count: int, widest: float = 1.5) -> list[Rect]:
    """Gives cells side by side, in the middle of a space that is too wide for them."""
    room = inset(rect, max(0, rect.w - count * rect.h * widest) / 2, 0)
    return columns(room, *[1] * count, gap=pen.m.gap // 2)
