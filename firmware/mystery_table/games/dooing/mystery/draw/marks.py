"""A case's pictures, with their ticks and crosses."""

import pygame
from pygame import Rect

from mystery_table.art.palette import INK, LIME, RED, WHITE
from mystery_table.draw.layout import inset, shaped
from mystery_table.draw.pen import Art, Pen
from mystery_table.games.dooing.draw.cards import art_of
from mystery_table.games.dooing.mystery.pictures import Picture


def art_for(pen: Pen, picture: Picture) -> Art:
    own = art_of(pen, picture.card) if picture.card else ""
    return picture.emblem if isinstance(own, str) else own


def paint_picture(pen: Pen, picture: Picture, rect: Rect) -> None:
    rect = shaped(rect)
    pen.picture(art_for(pen, picture), rect)
    if picture.mark is False:
        paint_cross(pen, rect)
    elif picture.mark:
        side = max(pen.m.least, rect.w * 0.36)
        badge = Rect(0, 0, side, side).move_to(bottomright=rect.bottomright)
        pen.disc(badge.inflate(2, 2), INK)
        pen.disc(badge, LIME)
        pen.sign("ok", shaped(badge, share=0.7), INK)


def paint_cross(pen: Pen, rect: Rect) -> None:
    """Thin enough that the picture under it can still be told."""
    rect = inset(shaped(rect), min(rect.size) * 0.1)
    width = max(2, rect.w // 10)
    for colour, thick in (WHITE, width + 2), (RED, width):
        pygame.draw.aaline(pen.surface, colour, rect.topleft, rect.bottomright, thick)
        pygame.draw.aaline(pen.surface, colour, rect.topright, rect.bottomleft, thick)


def paint_veil(pen: Pen, rect: Rect, colour: str, alpha: int = 165) -> None:
    veil = pygame.Surface(rect.size)
    veil.fill(colour)
    veil.set_alpha(alpha)
    pen.surface.blit(veil, rect)
