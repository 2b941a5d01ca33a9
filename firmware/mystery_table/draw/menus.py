"""Menus: a few big cards, a grid of short answers, or a list in pages."""

from collections.abc import Mapping
from dataclasses import replace

from pygame import Rect

from mystery_hardware.events import Button
from mystery_table.art.palette import CREAM, DUSK, INK, LIME, MIST, WHITE
from mystery_table.draw.chrome import BUTTON_COLOURS, paint_hint, paint_title
from mystery_table.draw.layout import bottom, grid, inset, left, right, rows, shaped, top
from mystery_table.draw.pen import Align, Browse, Pen
from mystery_table.draw.pieces import paint_piece
from mystery_table.views import Label, Menu, Pick

_SHORT = 12


def paint_menu(
    pen: Pen, menu: Menu, buttons: Mapping[Button, Label], head: Rect, body: Rect, page: int | None
) -> None:
    """`page` is the one that a finger has turned to, if not the cursor's."""
    m = pen.m
    paint_title(pen, menu.title, head)
    body = paint_hint(pen, menu.hint, body)
    if menu.piece and body.h >= m.bar * 2.4:
        side, body = left(body, body.w * 0.29, m.gap)
        paint_piece(pen, menu.piece, side)
    across, down, upright = _arrangement(pen, menu, body)
    if any(item.detail for item in menu.items) and across * down < min(len(menu.items), 4):
        menu, body = _with_one_detail(pen, menu, body)
        across, down, upright = _arrangement(pen, menu, body)
    pages = -(-len(menu.items) // (across * down))
    page = max(0, menu.cursor) // (across * down) if page is None else page
    if pages > 1:
        rail, body = right(body, m.bar * 0.8, m.gap)
        _rail(pen, rail, page, pages)
    elif not upright:
        body = inset(body, 0, max(0, body.h - down * m.bar * 1.7) / 2)
    direct = {label.key: button for button, label in buttons.items() if menu.cursor < 0}
    first = page * across * down
    cells = grid(body, across, down, m.gap)
    if across > 1 and not upright and not _short(pen, menu):
        # A list reads downwards.
        cells.sort(key=lambda cell: cell.x)
    for (at, item), cell in zip(enumerate(menu.items[first:], first), cells, strict=False):
        # The sign of the button that takes it, where one press does.
        button = Button.OK if at == menu.cursor else direct.get(item.key)
        pen.box(cell, BUTTON_COLOURS[button] if button else DUSK, WHITE if button else "")
        pen.touch(cell, Pick(item.key))
        (_upright if upright else _row)(pen, item, cell, button.value if button else "")


def _with_one_detail(pen: Pen, menu: Menu, body: Rect) -> tuple[Menu, Rect]:
    """Where the details would crowd out the items, the cursor's alone is shown, beneath them."""
    m = pen.m
    room = inset(bottom(body, body.h - m.bar - m.gap)[0], m.gap, 0)
    blocks = (pen.measure(item.detail, room, m.small, plain=True) for item in _wordiest(pen, menu))
    foot, rest = bottom(body, max(block.height for block in blocks), m.gap)
    pen.write(menu.items[menu.cursor].detail, inset(foot, m.gap, 0), m.small, LIME, plain=True)
    return replace(menu, items=tuple(replace(item, detail="") for item in menu.items)), rest


def _short(pen: Pen, menu: Menu) -> bool:
    return all(len(pen.voice(one.text)) <= _SHORT and not one.detail for one in menu.items)


def _arrangement(pen: Pen, menu: Menu, body: Rect) -> tuple[int, int, bool]:
    """How many cells across and down, and whether each has its emblem above its words."""
    m, count = pen.m, max(1, len(menu.items))
    pictured = all(item.emblem for item in menu.items)
    if pictured and count <= 3 and body.h >= m.bar * 3:
        cell = grid(body, count, 1, m.gap)[0]
        if all(_fits_upright(pen, item, cell) for item in menu.items):
            return count, 1, True
    if _short(pen, menu) and count > 3:
        least = m.bar * (1.5 if pictured else 1)
        most_across = max(1, int(body.w / (m.least * 6)))
        across = min(most_across, 5, count if count < 5 and pictured else round(count**0.5 + 0.49))
        if pictured and count > 8:
            across = min(most_across, 5)
        return across, max(1, min(-(-count // across), int(body.h / least))), pictured
    most = max(1, (body.h + m.gap) // (round(m.bar * 0.95) + m.gap))
    for across in (2, 1) if count > most and body.w >= m.width * 0.9 and pen.roomy else (1,):
        for down in range(min(most, -(-count // across)), 0, -1):
            room = body if across * down >= count else right(body, m.bar * 0.8, m.gap)[1]
            cell = grid(room, across, down, m.gap)[0]
            if all(_has_room(pen, item, cell) for item in _wordiest(pen, menu)):
                return across, down, False
    return 1, 1, False


def _wordiest(pen: Pen, menu: Menu) -> list[Label]:
    """Measuring all of ninety items would be slow."""
    by_text = sorted(menu.items, key=lambda item: len(pen.voice(item.text)))
    by_detail = sorted(menu.items, key=lambda item: len(pen.voice(item.detail)))
    return by_text[-3:] + by_detail[-3:]


def _row_parts(pen: Pen, item: Label, cell: Rect) -> tuple[Rect, Rect, Rect, Rect]:
    """For the pointer, the emblem, the text and the detail."""
    m = pen.m
    pointer, rest = left(inset(cell, pen.line + 1, 1), m.text * 0.8)
    side = min(cell.h, m.bar * 1.4)
    emblem, words = left(rest, side, m.gap) if item.emblem else (rest, rest)
    words = right(words, m.gap)[1]
    if not item.detail:
        return pointer, emblem, words, words
    name = pen.measure(item.text, top(words, words.h * 0.55)[0], m.text).height
    more = pen.measure(item.detail, top(words, name)[1], m.small, plain=True).height
    return pointer, emblem, *top(inset(words, 0, (words.h - name - more) // 2), name)


def _has_room(pen: Pen, item: Label, cell: Rect) -> bool:
    _, _, text, detail = _row_parts(pen, item, cell)
    name = pen.measure(item.text, text, pen.m.text)
    more = pen.measure(item.detail, detail, pen.m.small, plain=True)
    return not (name.cut or more.cut)


def _row(pen: Pen, item: Label, cell: Rect, sign: str) -> None:
    pointer, emblem, text, detail = _row_parts(pen, item, cell)
    narrow = cell.w < pen.m.width / 2.9 and not item.emblem and not item.detail
    align: Align = "centre" if narrow else "left"
    if sign:
        pen.sign(sign, pointer, INK)
    if item.emblem:
        pen.picture(item.emblem, inset(emblem, pen.line))
    size = pen.m.title if len(pen.voice(item.text)) <= 3 and narrow else pen.m.text
    pen.write(item.text, text, size, INK if sign else CREAM, align)
    pen.write(item.detail, detail, pen.m.small, INK if sign else MIST, align, plain=True)


def _upright_parts(pen: Pen, item: Label, cell: Rect) -> tuple[Rect, Rect, Rect]:
    rest = inset(cell, pen.line + 1)
    detail, rest = bottom(rest, rest.h * 0.24 if item.detail else 0)
    text, emblem = bottom(rest, max(pen.m.small * 1.25, rest.h * 0.3))
    return emblem, text, detail


def _fits_upright(pen: Pen, item: Label, cell: Rect) -> bool:
    _, text, detail = _upright_parts(pen, item, cell)
    return not (pen.measure(item.text, text, 0).cut or pen.measure(item.detail, detail, 0).cut)


def _upright(pen: Pen, item: Label, cell: Rect, sign: str) -> None:
    m = pen.m
    emblem, text, detail = _upright_parts(pen, item, cell)
    pen.picture(item.emblem, inset(emblem, emblem.h * 0.06))
    pen.write(
        item.text, text, m.text * (1.3 if cell.w > m.width / 3 else 1), INK if sign else CREAM
    )
    pen.write(item.detail, detail, m.small, INK if sign else MIST, plain=True)
    if sign:
        pen.sign(sign, Rect(cell.x + pen.line, cell.y + m.gap, m.small, m.small), INK)


def _rail(pen: Pen, rail: Rect, page: int, pages: int) -> None:
    up, track, down = rows(rail, 1, 1.2, 1, gap=pen.m.gap)
    for cell, sign, step in (up, "up", -1), (down, "down", 1):
        pen.box(cell, DUSK)
        pen.sign(sign, shaped(cell, share=0.7), CREAM)
        pen.touch(cell, Browse((page + step) % pages))
    track = inset(track, track.w * 0.35, 0)
    pen.box(track, DUSK)
    height = max(track.w, track.h // pages)
    y = track.y + (track.h - height) * page // (pages - 1)
    pen.box(Rect(track.x, y, track.w, height), LIME)
