"""Cards and tiles, as they are printed."""

from pygame import Rect

from mystery_engine.dominoes.tiles import Tile
from mystery_engine.dooing.cards import CHARACTER_KINDS, Card, Kind
from mystery_engine.game import Piece
from mystery_engine.phrase import Text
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


def paint_back(pen: Pen, rect: Rect, word: Text = "") -> None:
    frame = shaped(rect, TILE_SHAPE)
    pen.box(frame, NIGHT, MIST, radius=frame.h // 5)
    block = pen.measure(word, inset(frame, pen.line, 1), pen.m.text)
    if block.lines and not block.broken:
        pen.write(word, inset(frame, pen.line, 1), pen.m.text)
    else:
        pen.picture("gang", shaped(frame, share=0.7))


def paint_card(pen: Pen, card: Card, rect: Rect) -> None:
    m, colour = pen.m, KIND_COLOURS[card.kind]
    pen.box(rect, WHITE)
    inner = inset(rect, max(2, rect.w // 32))
    # Who may play it matters more than the size of its picture.
    names = "" if card.kind in CHARACTER_KINDS else card.foot
    size = max(m.least, min(m.small, rect.w / 14))
    block = pen.measure(names, inset(top(inner, inner.h * 0.33)[0], 2, 0), size, plain=True)
    if block.lines and not block.cut:
        foot, inner = bottom(inner, block.height + 4)
        pen.box(foot, tint(colour, 0.62))
        pen.write(names, inset(foot, 2), size, INK, plain=True)
    lines = 2.5 if card.kind is not Kind.LOCATION else 3.7
    window, name = top(inner, min(inner.w * 0.8, inner.h - m.least * lines))
    pen.write(card.name, inset(name, 1, 0), min(m.text, rect.w / 7), INK)
    pen.sunburst(window, tint(colour, 0.45) if card.kind in CHARACTER_KINDS else colour)
    place, monster = pen.art_of(card), pen.art_of(card, monster=True)
    if card.kind is Kind.LOCATION and place != monster:
        for art, half in zip((place, monster), columns(window, 1, 1), strict=True):
            pen.picture(art, half)
    else:
        pen.picture(place, shaped(window, share=0.88))
    _corners(pen, card, rect)


def _corners(pen: Pen, card: Card, rect: Rect) -> None:
    side = max(pen.m.least * 2, rect.w // 4)
    badge = Rect(rect.x + 1, rect.y + 1, side, side)
    if corner := card.letter or card.points:
        pen.disc(badge, CREAM, INK)
        pen.write(corner, inset(badge, side * 0.12), side * 0.65, INK)
    pen.picture(card.kind.value, shaped(badge.move_to(right=rect.right - 1), share=0.85))
