"""Paints a menu as a few big cards, a grid of short answers, or a list in pages."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from pygame import Rect

from mystery_hardware.events import Button
from mystery_table.art.palette import CREAM, DUSK, INK, LIME, MIST, PLAYER_COLOURS, WHITE
from mystery_table.draw.chrome import BUTTON_COLOURS, paint_hint, paint_title
from mystery_table.draw.layout import beside, bottom, grid, inset, left, right, rows, shaped, top
from mystery_table.draw.look import paint_piece
from mystery_table.draw.pen import Align, Pen
from mystery_table.views import Label, Menu, Pick, TurnPage

_SHORT = 12


def paint_menu(
    pen: Pen, menu: Menu, buttons: Mapping[Button, Label], head: Rect, body: Rect
) -> None:
    m = pen.m
    paint_title(pen, menu.title, head)
    body = paint_hint(pen, menu.hint, body)
    if menu.seats and body.h >= m.bar * 3:
        row, body = top(
            body, m.bar * (1 if len(menu.seats) <= 4 else 1.25) * (1 + pen.tall / 2), m.gap
        )
        _seats(pen, menu.seats, row)
    if menu.piece and body.h >= m.bar * 2.4:
        side, body = beside(body, body.w * 0.29, m.gap)
        paint_piece(pen, menu.piece, side)
    across, down, upright = _arrangement(pen, menu, body)
    if any(item.detail for item in menu.items) and across * down < min(len(menu.items), 4):
        menu, body = _with_one_detail(pen, menu, body)
        across, down, upright = _arrangement(pen, menu, body)
    pages = -(-len(menu.items) // (across * down))
    home = max(0, menu.cursor) // (across * down)
    page = home if menu.page is None else min(menu.page, pages - 1)
    if pages > 1:
        rail, body = right(body, m.bar * 0.8, m.gap)
        _rail(pen, rail, page, pages, home)
    elif upright:
        body = inset(body, 0, max(0, body.h - down * body.w / across * 2.2) / 2 * pen.tall)
    else:
        body = inset(body, 0, max(0, body.h - down * m.bar * 1.7) / 2)
    direct = {label.key: button for button, label in buttons.items() if menu.cursor < 0}
    first = page * across * down
    cells = grid(body, across, down, m.gap)
    short = _short(pen, menu)
    if not upright and not short:
        # A list reads downwards.
        cells.sort(key=lambda cell: cell.x)
    centred = short and across > 1
    size = pen.m.text * (1.25 if centred else 1)
    if centred and not upright:
        size = _size_for_all(pen, menu.items[first : first + len(cells)], cells[0], size)
    for (at, item), cell in zip(enumerate(menu.items[first:], first), cells, strict=False):
        # If one press chooses this item, it shows that button's sign.
        button = direct.get(item.key)
        sign = button.value if button else "right" if at == menu.cursor else ""
        pen.box(cell, BUTTON_COLOURS[button or Button.OK] if sign else DUSK, WHITE if sign else "")
        pen.touch(cell, Pick(item.key))
        if upright:
            _upright(pen, item, cell, sign)
        else:
            _row(pen, item, cell, sign, centred, size)


def _seats(pen: Pen, seats: Sequence[Label], row: Rect) -> None:
    """Paints the seats. Names go beside or under the emblems, if there is room."""
    m, count = pen.m, len(seats)
    few = count <= 4 and not pen.tall
    row = inset(row, max(0, row.w - count * row.h * 3.4) / 2, 0)
    cells = grid(row, count, 1, m.gap // 2)
    parts = [
        left(cell, cell.h, m.gap // 2) if few else top(cell, cell.h - m.least * (1.3 + pen.tall))
        for cell in cells
    ]
    named = not any(pen.measure(seat.text, parts[0][1], m.small).broken for seat in seats)
    for seat, cell, (emblem, name) in zip(seats, cells, parts, strict=True):
        pen.picture(seat.emblem, emblem if named else cell)
        if named:
            colour = PLAYER_COLOURS.get(seat.emblem, CREAM)
            pen.write(seat.text, name, m.text, colour, "left" if few else "centre")


def _with_one_detail(pen: Pen, menu: Menu, body: Rect) -> tuple[Menu, Rect]:
    """If the details would crowd out the items, this shows only the cursor's, beneath them."""
    m = pen.m
    room = inset(bottom(body, body.h - m.bar - m.gap)[0], m.gap, 0)
    blocks = (pen.measure(item.detail, room, m.small, plain=True) for item in _wordiest(pen, menu))
    foot, rest = bottom(body, max(block.height for block in blocks), m.gap)
    pen.write(menu.items[menu.cursor].detail, inset(foot, m.gap, 0), m.small, LIME, plain=True)
    return replace(menu, items=tuple(replace(item, detail="") for item in menu.items)), rest


def _short(pen: Pen, menu: Menu) -> bool:
    return all(len(pen.translator(one.text)) <= _SHORT and not one.detail for one in menu.items)


def _arrangement(pen: Pen, menu: Menu, body: Rect) -> tuple[int, int, bool]:
    """Returns the cells across and down, and whether emblems go above their words."""
    count, wordiest = len(menu.items), _wordiest(pen, menu)
    for across, down, upright in _candidates(pen, menu, body):
        room = body if across * down >= count else right(body, pen.m.bar * 0.8, pen.m.gap)[1]
        cell = grid(room, across, down, pen.m.gap)[0]
        if all((_fits_upright if upright else _has_room)(pen, one, cell) for one in wordiest):
            return across, down, upright
    return 1, 1, False


def _candidates(pen: Pen, menu: Menu, body: Rect) -> Iterator[tuple[int, int, bool]]:
    """Yields the possible arrangements, best-looking first."""
    m, count = pen.m, max(1, len(menu.items))
    pictured = sum(bool(item.emblem) for item in menu.items) >= count * 0.8
    most = max(1, (body.h + m.gap) // (round(m.bar * 0.95) + m.gap))
    cards = 3 if pen.tall or _short(pen, menu) else 4
    if pictured and count <= cards and body.h >= m.bar * 3:
        yield count, 1, True
    if _short(pen, menu) and count > 3:
        tall = max(1, int(body.h / (m.bar * 1.35))) if pictured else most
        widest = min(8, max(math.ceil(count**0.5), -(-count // tall)))
        if not pictured:
            longest = max(
                pen.measure(one.text, body, m.small).width for one in _wordiest(pen, menu)
            )
            widest = min(widest, max(2, int(body.w / (longest + m.text * 0.8 + m.gap * 4))))
        for across in range(widest, 1, -1):
            yield across, min(tall, -(-count // across)), pictured
    if count > most and body.w >= m.width * 0.9 and pen.roomy:
        yield from ((2, down, False) for down in range(min(most, -(-count // 2)), most // 2, -1))
    yield from ((1, down, False) for down in range(min(most, count), 0, -1))


def _wordiest(pen: Pen, menu: Menu) -> list[Label]:
    """Returns the longest items, because measuring all of ninety would be slow."""
    by_text = sorted(menu.items, key=lambda item: len(pen.translator(item.text)))
    by_detail = sorted(menu.items, key=lambda item: len(pen.translator(item.detail)))
    return by_text[-3:] + by_detail[-3:]


def _row_parts(pen: Pen, item: Label, cell: Rect) -> tuple[Rect, Rect, Rect, Rect]:
    """Returns the places for the pointer, the emblem, the text and the detail."""
    m = pen.m
    pointer, rest = left(inset(cell, pen.line + 1, m.gap // 4 + 1), m.text * 0.8, m.gap // 2)
    side = min(cell.h, m.bar * 1.4)
    emblem, words = left(rest, side, m.gap) if item.emblem else (rest, rest)
    words = right(words, m.gap)[1]
    if not item.detail:
        return pointer, emblem, words, words
    name = pen.measure(item.text, top(words, words.h * 0.56)[0], m.text).height
    more = pen.measure(item.detail, top(words, name)[1], m.small, plain=True).height
    return pointer, emblem, *top(inset(words, 0, (words.h - name - more) // 2), name)


def _has_room(pen: Pen, item: Label, cell: Rect) -> bool:
    _, _, text, detail = _row_parts(pen, item, cell)
    name = pen.measure(item.text, text, pen.m.text)
    more = pen.measure(item.detail, detail, pen.m.small, plain=True)
    return not (name.broken or more.cut)


def _size_for_all(pen: Pen, items: Sequence[Label], cell: Rect, most: float) -> float:
    """Returns one size that fits every item, because mixed sizes look ragged."""
    return min(pen.measure(one.text, _row_parts(pen, one, cell)[2], most).size for one in items)


def _row(pen: Pen, item: Label, cell: Rect, sign: str, short: bool, size: float) -> None:
    pointer, emblem, text, detail = _row_parts(pen, item, cell)
    align: Align = "centre" if short and not item.emblem else "left"
    if sign:
        pen.sign(sign, pointer, INK)
    if item.emblem:
        pen.picture(item.emblem, inset(emblem, pen.line))
    pen.write(item.text, text, size, INK if sign else CREAM, align)
    pen.write(item.detail, detail, pen.m.small, INK if sign else MIST, align, plain=True)


def _upright_parts(pen: Pen, item: Label, cell: Rect) -> tuple[Rect, Rect, Rect]:
    rest = inset(cell, pen.line + cell.w // 40, pen.line)
    detail, rest = bottom(rest, rest.h * 0.24 if item.detail else 0)
    text, emblem = bottom(rest, max(pen.m.least * 1.25, rest.h * 0.3))
    return emblem, text, detail


def _fits_upright(pen: Pen, item: Label, cell: Rect) -> bool:
    _, text, detail = _upright_parts(pen, item, cell)
    return not (pen.measure(item.text, text, 0).broken or pen.measure(item.detail, detail, 0).cut)


def _upright(pen: Pen, item: Label, cell: Rect, sign: str) -> None:
    m = pen.m
    emblem, text, detail = _upright_parts(pen, item, cell)
    if item.emblem:
        pen.picture(item.emblem, inset(emblem, emblem.h * 0.06))
    else:
        text = text.union(emblem)
    pen.write(
        item.text, text, m.text * (1.3 if cell.w > m.width / 3 else 1), INK if sign else CREAM
    )
    pen.write(item.detail, detail, m.small, INK if sign else MIST, plain=True)
    if sign:
        pen.sign(sign, Rect(cell.x + pen.line, cell.y + m.gap, m.small, m.small), INK)


def _rail(pen: Pen, rail: Rect, page: int, pages: int, home: int) -> None:
    up, track, down = rows(rail, 1, 1.2, 1, gap=pen.m.gap)
    for cell, sign, step in (up, "up", -1), (down, "down", 1):
        pen.box(cell, DUSK)
        pen.sign(sign, shaped(cell, share=0.7), CREAM)
        turned = (page + step) % pages
        pen.touch(cell, TurnPage(None if turned == home else turned))
    track = inset(track, track.w * 0.35, 0)
    pen.box(track, DUSK)
    height = max(track.w, track.h // pages)
    y = track.y + (track.h - height) * page // (pages - 1)
    pen.box(Rect(track.x, y, track.w, height), LIME)
