"""Paints whose move it is, and every player's count."""

from collections.abc import Sequence
from dataclasses import dataclass

from pygame import Rect

from mystery_engine.game import Position
from mystery_engine.moves import Seat
from mystery_engine.phrase import Text
from mystery_table.art import PLAYER_EMBLEMS
from mystery_table.art.fonts import BOLD
from mystery_table.art.palette import CREAM, DUSK, INK, MIST, NIGHT, PLAYER_COLOURS, WHITE, tint
from mystery_table.draw.layout import bottom, grid, inset, left, right, rows, shaped, top
from mystery_table.draw.pen import Pen
from mystery_table.words.game_words import words_of


@dataclass(frozen=True)
class Cast:
    """Says how each seat looks. A seat's emblem always goes with its colour."""

    position: Position
    chosen: tuple[str, ...]
    wordless: bool = False
    up: Seat | None = None
    wins: tuple[int, ...] = ()

    def emblem(self, seat: Seat) -> str:
        given = self.chosen[seat - 1] if seat <= len(self.chosen) else ""
        return given or PLAYER_EMBLEMS[(seat - 1) % len(PLAYER_EMBLEMS)]

    def colour(self, seat: Seat) -> str:
        return PLAYER_COLOURS.get(self.emblem(seat), MIST)

    def name(self, seat: Seat) -> str:
        return "" if self.wordless else self.position.setup.name(seat)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "\N{MINUS SIGN}")


def figures(number: int) -> str:
    return signed(number).removeprefix("+")


def paint_mover(pen: Pen, cast: Cast, head: Rect, banner: Text) -> None:
    """Paints whose move it is. No text that is written afterwards may be larger."""
    m, seat = pen.m, cast.up or cast.position.turn
    pen.sunburst(head, cast.colour(seat) if seat else MIST)
    rest = inset(head, m.gap, 1)
    if pen.translator(banner) and not cast.wordless:
        room = inset(right(rest, rest.w * 0.32)[0], m.gap, 1)
        block = pen.measure(banner, room, m.small * 1.15)
        flag, rest = right(rest, block.width + 2 * m.gap + 2, m.gap)
        flag = inset(flag, 0, max(0, flag.h - block.height - m.gap - 2) // 2)
        pen.box(flag, INK)
        pen.write(banner, inset(flag, m.gap, 1), block.size, WHITE, plain=block.face == BOLD)
    if cast.wordless:
        hand, emblem = grid(shaped(rest, 2.2), 2, 1)
        pen.picture("accusation", hand)
        if seat:
            pen.picture(cast.emblem(seat), emblem)
        else:
            pen.write("?", emblem, head.h, INK)
        return
    if seat:
        emblem, rest = left(rest, rest.h, m.gap)
        pen.picture(cast.emblem(seat), emblem)
    who = cast.name(seat) if seat else words_of(cast.position.setup.game).nobody_is_up
    size = pen.write(
        who, rest, head.h, INK, "left" if seat else "centre", least=m.text * bool(seat)
    )
    pen.largest = max(m.text, size)


def seats_area(pen: Pen, seats: int, body: Rect) -> tuple[Rect, Rect]:
    """Returns a column for the seats, or a strip if names have no room, and then the rest."""
    m = pen.m
    if pen.roomy:
        return right(body, m.bar * (3.5 if seats <= 5 else 4.9), m.gap)
    lines = -(-seats // _across(pen, seats))
    return bottom(body, m.bar * 1.3 * lines, m.gap)


def _across(pen: Pen, seats: int) -> int:
    if pen.roomy:
        return 1 if seats <= 5 else 2
    return (2 if seats <= 4 else 3 if seats <= 9 else 4) if pen.tall else seats


def paint_seats(pen: Pen, cast: Cast, counts: Sequence[int], area: Rect) -> dict[Seat, Rect]:
    """Paints the seats, and returns the place in each for something that its player holds."""
    m, seats = pen.m, cast.position.setup.seats
    across = _across(pen, len(seats))
    cells = grid(area, across, -(-len(seats) // across), m.gap // 2 + 1)
    if pen.roomy:
        cells.sort(key=lambda cell: cell.x)
    # In a strip, the emblems alone are clearer than names that have lost their ends.
    room = _beside(pen, cells[0])[1]
    named = pen.roomy or not any(pen.measure(cast.name(one), room, m.text).broken for one in seats)
    wide = pen.roomy or cells[0].w >= cells[0].h * (1.45 if named else 2)
    for seat, count, cell in zip(seats, counts, cells, strict=False):
        _seat(pen, cast, seat, count, cell, wide, named and not cast.wordless)
    side = min(cells[0].h * 0.62, cells[0].w * 0.25)
    corner = Rect(0, 0, side, side)
    return {
        seat: corner.move_to(bottomright=inset(cell, pen.line).bottomright)
        for seat, cell in zip(seats, cells, strict=False)
    }


def _beside(pen: Pen, cell: Rect) -> tuple[Rect, Rect, Rect]:
    """Returns the places for a wide seat's emblem, name and count."""
    inner = inset(cell, pen.line, max(1, cell.h - cell.w * 0.55) / 2 + 0.5)
    emblem, words = left(inner, min(inner.h * 0.9, inner.w * 0.34), pen.m.gap // 2)
    return emblem, *top(words, max(pen.m.least * 1.2 + 1, words.h * 0.38))


def _seat(
    pen: Pen, cast: Cast, seat: Seat, count: int, cell: Rect, wide: bool, named: bool
) -> None:
    m, position = pen.m, cast.position
    up, gone = seat == (cast.up or position.turn), seat not in position.seated
    ground = cast.colour(seat) if up else tint(NIGHT, 0.5, INK) if gone else DUSK
    pen.box(cell, ground, WHITE if up else tint(ground, 0.12))
    colour = INK if up else MIST if gone else CREAM
    emblem, name, number = _beside(pen, cell)
    if not wide:
        emblem, number = rows(inset(cell, 1), 1.25, 1)
        number = inset(number, 2, 0)
    elif named:
        pen.write(cast.name(seat), name, m.text, colour)
    else:
        number = number.union(name)
    pen.picture(cast.emblem(seat), emblem)
    if gone:
        pen.sign("cross", shaped(emblem), INK)
        pen.sign("cross", shaped(emblem, share=0.8), WHITE)
    if cast.wins:
        _wins(pen, cast.wins[seat - 1], inset(cell, 1))
    pen.write(figures(count), number, m.title * 1.2, colour)


def _wins(pen: Pen, wins: int, cell: Rect) -> None:
    """Paints a star along the seat's foot for each game of the match that it has won."""
    side = min(cell.h * 0.45, cell.w / 5, pen.m.title * 1.3)
    # The stars start clear of the emblem, if the seat is long enough.
    first = cell.x + (cell.h * 0.85 if cell.w > cell.h * 3.5 else 0)
    for at in range(wins):
        pen.picture("star", Rect(first + side * 0.85 * at, cell.bottom - side, side, side))
