"""The stage of dominoes: the open ends, the last tile, the pile and the figure."""

from collections.abc import Mapping

from pygame import Rect, Vector2

from mystery_engine.dominoes.phases import Bonus, FigureTaken, Laid
from mystery_engine.dominoes.position import DominoesPosition
from mystery_engine.dominoes.tiles import PICTURES, TILES, picture_name
from mystery_engine.match import Match
from mystery_engine.moves import Seat
from mystery_engine.phrase import say
from mystery_table.art.palette import CREAM, DUSK, INK, MIST, YELLOW
from mystery_table.draw.easing import between, hopping, slowing
from mystery_table.draw.layout import bottom, columns, inset, left, packed, right, rows, shaped, top
from mystery_table.draw.pen import Pen
from mystery_table.draw.players import Cast
from mystery_table.games.dominoes.draw.tiles import TILE_SHAPE, paint_back, paint_end, paint_tile
from mystery_table.words.narration import narrate

_MOST_PIPS = 6


def paint_stage(
    pen: Pen,
    cast: Cast,
    position: DominoesPosition,
    match: Match,
    stage: Rect,
    places: Mapping[Seat, Rect],
) -> None:
    """`places` are where the figure stands in each seat."""
    m = pen.m
    whole = stage.unionall(list(places.values())).inflate(m.gap * 2, m.gap * 2)
    if pen.roomy and not cast.wordless and (step := match.last_step) and stage.h > m.bar * 2.5:
        line, stage = top(stage, m.small * 1.3, m.gap // 2)
        if not pen.measure(news := narrate(step)[-1], line, m.small, plain=True).cut:
            pen.write(news, line, m.small, MIST, plain=True)
    side, table = right(stage, stage.w * 0.24, m.gap)
    bonus = isinstance(position.phase, Bonus)
    pen.sunburst(table, YELLOW if bonus else DUSK)
    if position.open:
        _ends(pen, position.open, inset(table, m.gap), cast.wordless)
    else:
        _doubles(pen, inset(table, m.gap))
    stand = _side(pen, cast, position, match, side)
    _figure(pen, position, stand, places, whole)


def _doubles(pen: Pen, rect: Rect) -> None:
    cells = packed(rect, len(PICTURES), TILE_SHAPE * 0.95, pen.m.gap)
    for picture, cell in zip(PICTURES, cells, strict=True):
        paint_tile(pen, TILES[f"{picture}-{picture}"], cell)


def _ends(pen: Pen, ends: Mapping[str, int], rect: Rect, wordless: bool) -> None:
    m, pictures = pen.m, [picture for picture in PICTURES if picture in ends]
    cells = packed(rect, len(ends), 0.84, m.gap)
    room = Rect(0, 0, cells[0].w * 0.64 - 2 * pen.line - 2, max(m.least, cells[0].h * 0.19) - 1)
    named = not any(pen.measure(picture_name(one), room, m.text).broken for one in pictures)
    for picture, cell in zip(pictures, cells, strict=True):
        pen.box(cell, CREAM, INK)
        foot, face = bottom(inset(cell, pen.line + 1), max(m.least, cell.h * 0.19))
        paint_end(pen, picture, face)
        count = ends[picture]
        if wordless and count <= _MOST_PIPS:
            for pip in packed(inset(foot, 0, 1), count):
                pen.disc(shaped(pip, share=0.75), INK)
            continue
        number, name = right(foot, foot.w * 0.33)
        if wordless or not named:
            number = foot
        else:
            pen.write(picture_name(picture), name, m.text, INK)
        pen.write(f"\N{MULTIPLICATION SIGN}{count}", number, m.text, INK)


def _side(pen: Pen, cast: Cast, position: DominoesPosition, match: Match, rect: Rect) -> Rect:
    """Paints the side of the stage, and returns the place of the figure's stand."""
    m = pen.m
    cells = rows(rect, *[1] * (3 if position.played and rect.h > m.bar * 2.9 else 2), gap=m.gap)
    for cell in cells:
        pen.box(cell, DUSK)
    pile, holder, *last = (inset(cell, pen.line) for cell in cells)
    count, backs = right(pile, pile.w * 0.4)
    paint_back(pen, shaped(backs, TILE_SHAPE, 0.95), "" if cast.wordless else say("Pile"))
    pen.write(position.pile, count, m.title)
    stand, owner = columns(holder, 1, 1.3)
    if position.figure:
        pen.picture(cast.emblem(position.figure), shaped(owner, share=0.85))
    elif cast.wordless or pen.measure(free := say("On its stand"), owner, m.small, True).broken:
        stand = holder
    else:
        pen.write(free, owner, m.small, MIST, plain=True)
    pen.picture("figure", stand)
    events = (event for step in match.recent_steps() for event in step.after.happened)
    if last and (laid := next((one for one in events if isinstance(one, Laid)), None)):
        emblem, tile = left(last[0], last[0].w * 0.28)
        pen.picture(cast.emblem(laid.seat), emblem)
        paint_tile(pen, TILES[laid.tile], inset(tile, pen.line))
    return shaped(stand)


def _figure(
    pen: Pen, position: DominoesPosition, stand: Rect, places: Mapping[Seat, Rect], whole: Rect
) -> None:
    """Paints the figure in its holder's seat. It leaps there from wherever it was."""
    if not position.figure:
        return
    home = places[position.figure]
    taken = next((one for one in position.happened if isinstance(one, FigureTaken)), None)
    if taken is None:
        pen.picture("figure", home)
        return
    start = places[taken.holder_before] if taken.holder_before else stand
    peak = shaped(whole, share=0.6)

    def leap(share: float) -> None:
        if share >= 1:
            pen.picture("figure", home)
            return
        out, back = slowing(between(share, 0, 0.35)), between(share, 0.65, 1) ** 2
        spot = Vector2(start.center).lerp(peak.center, out).lerp(home.center, back)
        spot.y -= hopping(between(share, 0.35, 0.65), 2) * peak.h * 0.1
        small = home.h / max(1, peak.h)
        pen.picture("figure", peak.move_to(center=spot), small + (1 - small) * (out - back))

    pen.animate(whole, 1.6, leap)
