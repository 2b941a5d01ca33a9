"""Spells out a score, with a picture for each of its parts."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from mystery_engine.dooing.cards import Deck, Scoring
from mystery_engine.dooing.phases import Scored
from mystery_engine.phrase import Text, say
from mystery_table.art.palette import CREAM, INK, NIGHT, YELLOW
from mystery_table.draw.layout import bottom, columns, inset, left, right, shaped
from mystery_table.draw.pen import Art, Pen
from mystery_table.draw.players import Cast, figures, signed
from mystery_table.games.dooing.draw.cards import art_of
from mystery_table.games.dooing.names import place_and_monster

# More suspects than this are added up into one part.
_MOST_EFFECTS = 2


class _Part(NamedTuple):
    value: int
    art: Art
    caption: Text


def sums_height(pen: Pen) -> float:
    return pen.m.bar * (1.15 if pen.roomy else 0.9)


def paint_sums(pen: Pen, cast: Cast, deck: Deck, scores: Sequence[Scored], rect: Rect) -> None:
    widths = [2 + 2 * len(_parts(pen, scored, deck)) for scored in scores]
    for scored, cell in zip(scores, columns(rect, *widths, gap=pen.m.gap), strict=True):
        _sum(pen, cast, scored, _parts(pen, scored, deck), cell)


def _parts(pen: Pen, scored: Scored, deck: Deck) -> list[_Part]:
    card, monster = deck[scored.card], scored.how is Scoring.MONSTER
    name = place_and_monster(card.name)[monster]
    parts = [_Part(scored.base, art_of(pen, card, deck, monster), name)]
    if scored.count:
        parts.append(_Part(scored.count, "chase", say("The chase")))
    if len(scored.effects) > _MOST_EFFECTS:
        return [*parts, _Part(sum(by for _, by in scored.effects), "npc", say("The suspects"))]
    return parts + [_Part(by, art_of(pen, deck[npc]), deck[npc].name) for npc, by in scored.effects]


def _sum(pen: Pen, cast: Cast, scored: Scored, parts: Sequence[_Part], rect: Rect) -> None:
    m = pen.m
    pen.box(rect, CREAM)
    inner = inset(rect, pen.line, pen.line)
    emblem, rest = left(inner, min(inner.h, inner.w / 5))
    pen.picture(cast.emblem(scored.seat), emblem)
    if len(parts) == 1:
        total, name = right(rest, min(rest.h * 1.6, rest.w / 3), m.gap)
        if pen.measure(parts[0].caption, name, m.text).broken:
            pen.picture(parts[0].art, name)
        else:
            pen.write(parts[0].caption, name, m.text, NIGHT)
        _total(pen, signed(scored.points), total)
        return
    rest = inset(rest, max(0, rest.w - rest.h * 2.9 * (len(parts) + 0.7)) / 2, 0)
    *cells, total = columns(rest, *[2.6, 0.9] * len(parts), 1.9)
    # A score never falls below zero, and then "=" would be untrue.
    equals = "=" if sum(part.value for part in parts) == scored.points else "→"
    signs = [*(signed(part.value)[0] for part in parts[1:]), equals]
    captioned = pen.roomy and all(_caption_fits(pen, part, cells[0]) for part in parts)
    for part, sign, cell, between in zip(parts, signs, cells[::2], cells[1::2], strict=True):
        if captioned:
            caption, cell = _caption_room(pen, cell)
            pen.write(part.caption, caption, m.small * 0.85, NIGHT, plain=True)
            between = between.move_to(height=cell.h)
        _part(pen, part, cell)
        pen.write(sign, between.inflate(2, 0), m.title * 0.8, INK)
    _total(pen, figures(scored.points), total)


def _caption_room(pen: Pen, cell: Rect) -> tuple[Rect, Rect]:
    caption, rest = bottom(cell, pen.m.least * 1.35)
    return caption.inflate(cell.w * 0.3, 0), rest


def _caption_fits(pen: Pen, part: _Part, cell: Rect) -> bool:
    return not pen.measure(part.caption, _caption_room(pen, cell)[0], 0, plain=True).cut


def _part(pen: Pen, part: _Part, cell: Rect) -> None:
    cell = inset(cell, 1, 0)
    if cell.w > pen.m.text * 2:
        picture, cell = columns(shaped(cell, min(2, max(1.2, cell.w / cell.h))), 1, 1)
        pen.picture(part.art, picture)
    pen.write(abs(part.value), cell, pen.m.title, INK)


def _total(pen: Pen, points: str, cell: Rect) -> None:
    cell = inset(cell, 1, 0)
    pen.box(cell, INK)
    pen.write(points, inset(cell, 1), pen.m.title * 1.2, YELLOW)
