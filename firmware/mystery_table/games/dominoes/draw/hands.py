"""Stages that show hands: the deal, a ghost's mat, a hint, and tiles laid open."""

from collections.abc import Sequence

from pygame import Rect

from mystery_engine.dominoes.hands import EMPTY, HIDDEN, UNTAPPED, Hand
from mystery_engine.dominoes.tiles import TILES
from mystery_engine.phrase import say
from mystery_table.art.palette import CREAM, DUSK, INK, LIME, MIST, NIGHT, RED, WHITE, YELLOW
from mystery_table.draw.layout import columns, grid, inset, left, packed, right, rows, shaped
from mystery_table.draw.pen import Pen
from mystery_table.draw.players import Cast
from mystery_table.games.dominoes.draw.tiles import (
    TILE_SHAPE,
    paint_back,
    paint_end,
    paint_pile,
    paint_reader,
    paint_tile,
)
from mystery_table.games.dominoes.ghost.ghosts import PLACES_ACROSS
from mystery_table.games.dominoes.stages import (
    MIDDLE,
    PILE,
    READER,
    Dealt,
    Hint,
    LaidTiles,
    Mat,
    OpenHands,
)


def paint_hands(pen: Pen, cast: Cast, shown: object, stage: Rect) -> None:
    pen.sunburst(stage, DUSK)
    stage = inset(stage, pen.m.gap)
    match shown:
        case Dealt(hand):
            _dealt(pen, [place for place in hand if place != EMPTY], stage)
        case Mat():
            _mat(pen, cast, shown, stage)
        case Hint():
            _hint(pen, shown, stage)
        case LaidTiles(tiles):
            if cast.wordless:
                eye, stage = left(stage, min(stage.h, stage.w / 6), pen.m.gap)
                pen.picture("eye", eye)
            _tiles(pen, tiles, stage)
        case OpenHands():
            _open_hands(pen, cast, shown, stage)


def _dealt(pen: Pen, hand: Sequence[str], rect: Rect) -> None:
    reader, rect = left(rect, min(rect.h, rect.w / 5), pen.m.gap)
    paint_reader(pen, reader)
    for place, cell in zip(hand, packed(rect, len(hand), TILE_SHAPE, pen.m.gap), strict=True):
        frame = shaped(cell, TILE_SHAPE)
        if place == UNTAPPED:
            pen.box(frame, DUSK, MIST, radius=frame.h // 5)
        else:
            pen.box(frame, NIGHT, LIME, radius=frame.h // 5)
            pen.sign("ok", shaped(frame, share=0.6), LIME)


def _mat(pen: Pen, cast: Cast, mat: Mat, rect: Rect) -> None:
    """Paints a ghost's mat, with its places laid out as on paper."""
    m, used = pen.m, max(at for at, place in enumerate(mat.hand, 1) if place != EMPTY)
    down = max(2, -(-used // PLACES_ACROSS))
    if rect.h > rect.w * 0.62:
        way, places = rows(rect, 1, 1, gap=m.gap)
    else:
        places, way = columns(rect, 1, 1.35, gap=m.gap * 2)
    if places.h / down < m.least * 1.7:
        # There are too many places to read, so the one number that matters gets all the room.
        way = rect
    else:
        # Each is wider than it is high, like the tile on it.
        shape = places.w / PLACES_ACROSS / (places.h / down)
        cells = grid(
            shaped(places, min(2, max(1.25, shape)) * PLACES_ACROSS / down),
            PLACES_ACROSS,
            down,
            m.gap,
        )
        for number, cell in enumerate(cells, 1):
            _place(pen, mat, number, cell)
    if mat.source is None or mat.goal is None:
        pen.picture(cast.emblem(cast.up or 1), shaped(way, share=0.9))
        return
    source, arrow, goal = columns(shaped(way, 2.45), 1, 0.45, 1)
    _stop(pen, cast, mat.source, source)
    pen.sign("right", shaped(arrow, share=0.9), CREAM)
    _stop(pen, cast, mat.goal, goal)


def _place(pen: Pen, mat: Mat, number: int, cell: Rect) -> None:
    place = mat.hand[number - 1] if number <= len(mat.hand) else EMPTY
    if number in (mat.source, mat.goal):
        pen.box(cell, YELLOW, WHITE)
    elif place == HIDDEN:
        pen.box(cell, INK, MIST)
    else:
        pen.box(cell, NIGHT)
        return
    pen.write(number, cell, pen.m.text * 1.2, INK if number in (mat.source, mat.goal) else CREAM)


def _stop(pen: Pen, cast: Cast, stop: int | str, rect: Rect) -> None:
    """Paints where a tile comes from, or where it goes."""
    square = shaped(rect)
    if isinstance(stop, int):
        pen.disc(square, YELLOW, INK)
        pen.write(stop, shaped(square, share=0.78), square.h * 0.7, INK)
    elif stop == READER:
        paint_reader(pen, square)
    elif stop == PILE:
        paint_pile(pen, square, "" if cast.wordless else say("Pile"))
    elif stop == MIDDLE:
        pen.picture("star", square)
    else:
        pen.box(square, CREAM)
        paint_end(pen, stop, inset(square, pen.line))


def _hint(pen: Pen, hint: Hint, rect: Rect) -> None:
    verdict, rect = left(rect, min(rect.h, rect.w / 3), pen.m.gap * 2)
    if hint.fits is None:
        paint_reader(pen, verdict)
    else:
        pen.disc(shaped(verdict), LIME if hint.fits else RED, INK)
        pen.sign("ok" if hint.fits else "cross", shaped(verdict, share=0.6), INK)
    _pictures(pen, hint.ends, rect)


def _pictures(pen: Pen, pictures: Sequence[str], rect: Rect) -> None:
    for picture, cell in zip(pictures, packed(rect, len(pictures), 1, pen.m.gap), strict=True):
        paint_end(pen, picture, cell)


def _tiles(pen: Pen, tiles: Hand, rect: Rect, marked: str | None = None) -> None:
    cells = packed(rect, len(tiles), TILE_SHAPE, pen.line + 1)
    for tile, cell in zip(tiles, cells, strict=True):
        if tile == marked:
            pen.box(shaped(cell, TILE_SHAPE).inflate(pen.line * 3, pen.line * 3), RED)
        if tile in TILES:
            paint_tile(pen, TILES[tile], cell)
        else:
            paint_back(pen, cell)


def _open_hands(pen: Pen, cast: Cast, shown: OpenHands, rect: Rect) -> None:
    m, seats = pen.m, cast.position.seated
    ends, rect = right(rect, rect.w * 0.16, m.gap)
    pen.box(ends, INK)
    _pictures(pen, shown.ends, inset(ends, pen.line))
    for seat, row in zip(seats, rows(rect, *[1] * len(seats), gap=m.gap), strict=True):
        emblem, row = left(row, min(row.h, row.w / 8), m.gap)
        pen.picture(cast.emblem(seat), shaped(emblem))
        hand = shown.hands[seat - 1]
        _tiles(pen, hand, left(row, row.w * min(1, len(hand) / 5))[0], shown.moved)
