"""Paints the line of the card that was just played, and under it what to act."""

from pygame import Rect

from mystery_engine.dooing.cards import Card
from mystery_table.art.palette import CREAM, INK, NIGHT, YELLOW
from mystery_table.draw.layout import inset, top
from mystery_table.draw.pen import Pen
from mystery_table.games.dooing.acting import words_on


def words_height(pen: Pen, card: Card, width: int, size: int) -> int:
    return sum(_heights(pen, card, width, size))


def words_size(pen: Pen, card: Card, rect: Rect) -> int:
    """Returns the largest type in which the card's words fit, or 0."""
    sizes = range(pen.m.text, pen.m.least - 1, -1) if card.text else ()
    return next((size for size in sizes if words_height(pen, card, rect.w, size) <= rect.h), 0)


def paint_words(pen: Pen, card: Card, rect: Rect) -> None:
    size, words = words_size(pen, card, rect), words_on(card)
    first, second = _heights(pen, card, rect.w, size)
    line, cue = top(rect, rect.h * first / (first + second) if second else rect.h)
    pen.box(rect, CREAM)
    pen.write(words.line, inset(line, pen.m.gap, 0), size, NIGHT, plain=True)
    if second:
        pen.box(cue, YELLOW)
        pen.write(words.cue, inset(cue, pen.m.gap, 0), size, INK, plain=True)


def _heights(pen: Pen, card: Card, width: int, size: int) -> tuple[int, int]:
    room, margin = Rect(0, 0, width - 2 * pen.m.gap, 10_000), pen.m.gap - 2
    line, cue = (pen.measure(words, room, size, plain=True).height for words in words_on(card))
    return line + margin, cue and cue + margin
