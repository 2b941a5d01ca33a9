"""The players: whose move it is, and everybody's count."""

from collections.abc import Sequence
from dataclasses import dataclass

from pygame import Rect

from mystery_engine.game import Position
from mystery_engine.moves import Seat
from mystery_engine.phrase import Text, say
from mystery_table.art import PLAYER_EMBLEMS
from mystery_table.art.palette import CREAM, DUSK, INK, MIST, NIGHT, PLAYER_COLOURS, WHITE, tint
from mystery_table.draw.layout import bottom, grid, inset, left, right, rows, shaped, top
from mystery_table.draw.pen import Pen


@dataclass(frozen=True)
class Cast:
    """How each seat looks. An emblem goes wherever its colour does."""

    position: Position
    chosen: tuple[str, ...]
    wordless: bool = False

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
    """Nothing that is written after this is larger."""
    m, seat = pen.m, cast.position.turn
    pen.sunburst(head, cast.colour(seat) if seat else MIST)
    rest = inset(head, m.gap, 1)
    if pen.voice(banner):
        flag, rest = right(rest, rest.w * 0.3, m.gap)
        flag = inset(flag, 0, m.gap * 0.7)
        pen.box(flag, INK)
        if cast.wordless:
            pen.picture("moon", flag)
        else:
            pen.write(banner, inset(flag, m.gap, 1), m.text, WHITE)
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
    who = cast.name(seat) if seat else say("Who has a double?")
    size = pen.write(
        who, rest, head.h, INK, "left" if seat else "centre", least=m.text * bool(seat)
    )
    pen.largest = max(m.text, size)


def seats_area(pen: Pen, seats: int, body: Rect) -> tuple[Rect, Rect]:
    """A column where there is room for names, or else a strip. Gives it, and the rest."""
    m = pen.m
    if pen.roomy:
        return right(body, m.bar * (3.5 if seats <= 5 else 4.9), m.gap)
    return bottom(body, m.bar * 1.3, m.gap)


def paint_seats(pen: Pen, cast: Cast, counts: Sequence[int], area: Rect) -> dict[Seat, Rect]:
    """Gives the place of each seat's emblem."""
    m, count = pen.m, len(counts)
    across = (1 if count <= 5 else 2) if pen.roomy else count
    cells = grid(area, across, -(-count // across), m.gap // 2 + 1)
    if pen.roomy:
        cells.sort(key=lambda cell: cell.x)
    seats = zip(cast.position.setup.seats, counts, cells, strict=False)
    return {seat: _seat(pen, cast, seat, number, cell) for seat, number, cell in seats}


def _seat(pen: Pen, cast: Cast, seat: Seat, count: int, cell: Rect) -> Rect:
    m, position = pen.m, cast.position
    up, gone = seat == position.turn, seat not in position.seated
    pen.box(cell, cast.colour(seat) if up else tint(NIGHT, 0.5, INK) if gone else DUSK, WHITE * up)
    colour, inner = INK if up else MIST if gone else CREAM, inset(cell, pen.line, 1)
    if cell.w < cell.h * 1.45:
        emblem, number = rows(inner, 1.25, 1)
        number = number.inflate(pen.line, 0)
    else:
        emblem, number = left(inner, min(inner.h * 0.9, inner.w * 0.38), m.gap // 2)
        if cast.name(seat):
            name, number = top(number, max(m.least * 1.2 + 1, number.h * 0.38))
            pen.write(cast.name(seat), name, m.text, colour)
    pen.picture(cast.emblem(seat), emblem)
    if gone:
        pen.sign("cross", shaped(emblem), INK)
        pen.sign("cross", shaped(emblem, share=0.8), WHITE)
    pen.write(figures(count), number, m.title * 1.2, colour)
    return shaped(emblem)
