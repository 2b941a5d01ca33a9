"""Paints the lessons that have no words. Each reads from left to right, like a comic strip."""

from typing import assert_never

from pygame import Rect

from mystery_engine.dominoes.position import HAND
from mystery_engine.dominoes.tiles import SPECIAL, TILES, Tile, spell
from mystery_table.art.palette import CREAM, DUSK, INK, LIME, MIST, PLAYER_COLOURS, RED, YELLOW
from mystery_table.draw.layout import (
    bottom,
    columns,
    grid,
    inset,
    left,
    packed,
    right,
    rows,
    shaped,
)
from mystery_table.draw.pen import Pen
from mystery_table.games.dominoes.draw.tiles import (
    TILE_SHAPE,
    paint_back,
    paint_pile,
    paint_reader,
    paint_tile,
)
from mystery_table.games.dominoes.stages import Pictured, Topic

# These place the tiles that are being mixed, across and down from 0 to 1.
_SCATTERED = (
    (0, 0.1),
    (0.38, 0),
    (0.8, 0.04),
    (1, 0.4),
    (0.92, 0.9),
    (0.45, 1),
    (0.05, 0.93),
    (0, 0.52),
)


def paint_lesson(pen: Pen, lesson: Pictured, head: Rect, body: Rect) -> None:
    dots, panel = rows(head.union(body), 1, 12, gap=pen.m.gap)
    at, pages = lesson.page
    for page, cell in enumerate(packed(dots, pages, 1.6) if pages > 1 else ()):
        pen.disc(shaped(cell, share=0.8), YELLOW if page == at else DUSK, MIST)
    pen.sunburst(panel, DUSK)
    rect = inset(panel, pen.m.gap * 3)
    match lesson.topic:
        case Topic.MIX:
            _mixing(pen, rect)
        case Topic.DEAL:
            _dealing(pen, lesson, rect)
        case Topic.DOUBLE:
            right_one, wrong_one = rows(rect, 1, 1, gap=pen.m.gap * 3)
            tile, last = _steps(pen, right_one)
            paint_tile(pen, _tile("van-van"), tile)
            paint_reader(pen, last)
            tile, last = _steps(pen, wrong_one)
            paint_tile(pen, _tile("van-ghost"), tile)
            _verdict(pen, last, fits=False)
        case Topic.MATCH:
            fitting, other = rows(rect, 1, 1, gap=pen.m.gap * 3)
            _joining(pen, "van-ghost", fitting)
            _joining(pen, "velma-fred", other)
        case Topic.DRAW:
            stuck, drawing = rows(rect, 1, 1, gap=pen.m.gap * 3)
            _joining(pen, "velma-fred", stuck)
            pile, last = _steps(pen, drawing)
            paint_pile(pen, shaped(pile, 1.3))
            (paint_reader if lesson.known else _ok_button)(pen, last)
        case Topic.FIGURE:
            tile, last = _steps(pen, rect)
            paint_tile(pen, _tile(f"{SPECIAL}-van"), tile)
            figure, again = rows(shaped(last, 0.55), 2, 1)
            pen.picture("figure", figure)
            pen.sign("again", shaped(again, share=0.9), LIME)
        case Topic.WIN:
            _going_out(pen, lesson.emblems[0], rect)
        case _:
            assert_never(lesson.topic)


def _tile(name: str) -> Tile:
    return TILES[spell(name)]


def _steps(pen: Pen, rect: Rect) -> tuple[Rect, Rect]:
    """Paints an arrow, and returns the places before and after it."""
    before, arrow, after = columns(rect, 2, 0.7, 1.3, gap=pen.m.gap)
    pen.sign("right", shaped(arrow, share=0.8), CREAM)
    return before, after


def _verdict(pen: Pen, rect: Rect, *, fits: bool) -> None:
    pen.disc(shaped(rect, share=0.9), LIME if fits else RED, INK)
    pen.sign("ok" if fits else "cross", shaped(rect, share=0.55), INK)


def _ok_button(pen: Pen, rect: Rect) -> None:
    button = shaped(rect, 1.8)
    pen.box(button, LIME)
    pen.sign("ok", shaped(button, share=0.7), INK)


def _mixing(pen: Pen, rect: Rect) -> None:
    tile = shaped(rect, TILE_SHAPE, 0.25)
    for across, down in _SCATTERED:
        corner = rect.x + (rect.w - tile.w) * across, rect.y + (rect.h - tile.h) * down
        paint_back(pen, tile.move_to(topleft=corner))
    pen.sign("again", shaped(rect, share=0.45), YELLOW)


def _dealing(pen: Pen, lesson: Pictured, rect: Rect) -> None:
    m = pen.m
    side, hands = bottom(rect, rect.h * 0.24, m.gap)
    pile, figure = columns(shaped(side, 2.6), 1.6, 1)
    paint_pile(pen, shaped(pile, 1.3))
    pen.picture("figure", figure)
    lines = grid(hands, 1, len(lesson.emblems), m.gap)
    for emblem, row in zip(lesson.emblems, lines, strict=True):
        pen.box(row, PLAYER_COLOURS.get(emblem, MIST))
        who, tiles = left(inset(row, m.gap, 1), min(row.h, row.w / 6), m.gap)
        pen.picture(emblem, who)
        for number, cell in enumerate(grid(tiles, HAND, 1, m.gap), 1):
            paint_back(pen, cell, str(number))


def _joining(pen: Pen, name: str, rect: Rect) -> None:
    """Paints a tile against the end of the row, and whether it fits there."""
    verdict, tiles = right(rect, min(rect.h, rect.w / 5), pen.m.gap * 3)
    laid, next_one = columns(shaped(tiles, TILE_SHAPE * 2.05), 1, 1, gap=pen.m.gap)
    fits = "van" in _tile(name).pictures
    meeting = Rect(laid.centerx, laid.y, next_one.centerx - laid.centerx, laid.h)
    pen.box(meeting.inflate(0, pen.m.gap * 4), LIME if fits else RED)
    paint_tile(pen, _tile("fred-van"), laid)
    paint_tile(pen, _tile(name), next_one)
    _verdict(pen, verdict, fits=fits)


def _going_out(pen: Pen, emblem: str, rect: Rect) -> None:
    for held, row in zip((2, 1, 0), rows(rect, 1, 1, 1, gap=pen.m.gap), strict=True):
        who, rest = left(shaped(row, 4.6), shaped(row, 4.6).h, pen.m.gap * 2)
        pen.picture(emblem, who)
        cells = columns(rest, 1, 1, gap=pen.m.gap)
        for cell in cells[:held]:
            paint_back(pen, cell)
        if not held:
            pen.picture("trophy", cells[0])
