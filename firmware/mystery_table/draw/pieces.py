"""Cards and tiles, as they are printed."""

from pygame import Rect

from mystery_engine.dominoes.tiles import Tile
from mystery_engine.dooing.cards import CHARACTER_KINDS, Card, Deck, Kind
from mystery_engine.game import Piece
from mystery_table.art.palette import (
    CREAM,
    INK,
    KIND_COLOURS,
    MIST,
    NIGHT,
    PICTURE_COLOURS,
    WHITE,
    tint,
)
from mystery_table.draw.layout import bottom, columns, inset, shaped, top
from mystery_table.draw.pen import Pen

CARD_SHAPE, TILE_SHAPE = 0.72, 2.0


def paint_piece(pen: Pen, piece: Piece, rect: Rect) -> None:
    """With its name, since somebody has to find it in the box."""
    if isinstance(piece, Card):
        paint_card(pen, piece, shaped(rect, max(CARD_SHAPE, min(1, pen.m.least * 9 / rect.h))))
        return
    name, face = bottom(shaped(rect, 1.15), min(rect.w, rect.h) * 0.36)
    if isinstance(piece, Tile):
        paint_tile(pen, piece, face)
    else:
        pen.picture("figure", face)
    pen.write(piece.name, name, pen.m.text)


def paint_tile(pen: Pen, tile: Tile, rect: Rect) -> None:
    frame = shaped(rect, TILE_SHAPE)
    edge = max(2, frame.h // 16)
    pen.box(frame, CREAM)
    halves = columns(inset(frame, edge), 1, 1, gap=edge)
    for picture, half in zip(tile.pictures, halves, strict=True):
        paint_end(pen, picture, half)


def paint_end(pen: Pen, picture: str, rect: Rect) -> None:
    """One half of a tile."""
    pen.sunburst(rect, PICTURE_COLOURS[picture])
    pen.picture(picture, shaped(rect, share=0.88))


def paint_back(pen: Pen, rect: Rect) -> None:
    frame = shaped(rect, TILE_SHAPE)
    pen.box(frame, NIGHT, MIST, radius=frame.h // 5)
    pen.picture("gang", shaped(frame, share=0.7))


def paint_card(pen: Pen, card: Card, rect: Rect, deck: Deck | None = None) -> None:
    colour, edge = KIND_COLOURS[card.kind], max(2, rect.w // 32)
    pen.box(rect, WHITE)
    inner = inset(rect, edge)
    window, words = top(inner, min(inner.w * 0.8, inner.h - pen.m.least * 3.7))
    pen.sunburst(window, tint(colour, 0.45) if card.kind in CHARACTER_KINDS else colour)
    place, monster = pen.art_of(card, deck), pen.art_of(card, deck, monster=True)
    if card.kind is Kind.LOCATION and place != monster:
        for art, half in zip((place, monster), columns(window, 1, 1), strict=True):
            pen.picture(art, half)
    else:
        pen.picture(place, shaped(window, share=0.88))
    side = max(pen.m.least * 2, rect.w // 4)
    if corner := card.letter or card.points:
        badge = Rect(rect.x + 1, rect.y + 1, side, side)
        pen.disc(badge, CREAM, INK)
        pen.write(corner, inset(badge, side * 0.12), side * 0.65, INK)
    kind = Rect(rect.right - side - 1, rect.y + 1, side, side)
    pen.picture(card.kind.value, shaped(kind, share=0.85))
    if pen.voice(card.foot) and card.kind not in CHARACTER_KINDS and words.h > pen.m.least * 5.5:
        foot, words = bottom(words, words.h * 0.55)
        if not pen.measure(card.foot, inset(foot, 2, 0), pen.m.least, plain=True).cut:
            pen.box(foot, tint(colour, 0.62))
            pen.write(card.foot, inset(foot, 2, 0), pen.m.small * 0.85, INK, plain=True)
        else:
            words = words.union(foot)
    pen.write(card.name, inset(words, 1, 0), min(pen.m.text, rect.w / 7), INK)
