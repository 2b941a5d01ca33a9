"""Paints cards as they are printed."""

from pygame import Rect

from mystery_engine.dooing.cards import CHARACTER_KINDS, Card, Deck, Kind
from mystery_table.art.palette import (
    CREAM,
    INK,
    KIND_COLOURS,
    WHITE,
    tint,
)
from mystery_table.draw.layout import bottom, columns, inset, shaped, top
from mystery_table.draw.pen import Art, Pen
from mystery_table.games.dooing.deck.in_use import art_path, installed_deck
from mystery_table.games.dooing.emblems import illustration_of, needs_its_deck

CARD_SHAPE = 0.72


def art_of(pen: Pen, card: Card, deck: Deck | None = None, monster: bool = False) -> Art:
    if deck is None and needs_its_deck(card):
        deck = installed_deck(pen.data)
    return art_path(pen.data, card) or illustration_of(card, deck, monster)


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
    place, monster = art_of(pen, card), art_of(pen, card, monster=True)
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
