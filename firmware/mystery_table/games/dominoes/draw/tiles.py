"""Paints tiles as they are printed, their pile, and the reader that they are tapped on."""

from pygame import Rect

from mystery_engine.dominoes.tiles import Tile
from mystery_engine.phrase import Text
from mystery_table.art.palette import CREAM, INK, MIST, NIGHT, PICTURE_COLOURS, TEAL
from mystery_table.draw.layout import columns, inset, shaped
from mystery_table.draw.pen import Pen
from mystery_table.views import own_picture

TILE_SHAPE = 2.0


def paint_tile(pen: Pen, tile: Tile, rect: Rect) -> None:
    frame = shaped(rect, TILE_SHAPE)
    edge = max(2, frame.h // 16)
    pen.box(frame, CREAM)
    halves = columns(inset(frame, edge), 1, 1, gap=edge)
    for picture, half in zip(tile.pictures, halves, strict=True):
        paint_end(pen, picture, half)


def paint_end(pen: Pen, picture: str, rect: Rect) -> None:
    """Paints one half of a tile."""
    pen.sunburst(rect, PICTURE_COLOURS[picture])
    pen.picture(own_picture(picture), shaped(rect, share=0.88))


def paint_back(pen: Pen, rect: Rect, word: Text = "") -> None:
    frame = shaped(rect, TILE_SHAPE)
    pen.box(frame, NIGHT, MIST, radius=frame.h // 5)
    block = pen.measure(word, inset(frame, pen.line, 1), pen.m.text)
    if block.lines and not block.broken:
        pen.write(word, inset(frame, pen.line, 1), pen.m.text)
    else:
        pen.picture("gang", shaped(frame, share=0.7))


def paint_pile(pen: Pen, rect: Rect, word: Text = "") -> None:
    for step in (2, 1, 0):
        back = shaped(rect, TILE_SHAPE).move(0, (step - 1) * min(rect.size) // 6)
        paint_back(pen, back, "" if step else word)


def paint_reader(pen: Pen, rect: Rect) -> None:
    pen.disc(shaped(rect), INK, TEAL)
    pen.sign("waves", shaped(rect, share=0.55), TEAL)
