"""Paints notices, the PIN pad, and an idle table's invitation."""

from collections.abc import Sequence

from pygame import Rect

from mystery_engine.phrase import Text, say
from mystery_table.art.emblems import GANG
from mystery_table.art.palette import CREAM, DUSK, INK, LIME, MIST, WHITE, YELLOW
from mystery_table.draw.chrome import paint_hint, paint_title
from mystery_table.draw.layout import (
    beside,
    bottom,
    grid,
    inset,
    left,
    packed,
    right,
    rows,
    shaped,
    top,
)
from mystery_table.draw.look import paint_piece
from mystery_table.draw.pen import Align, Pen
from mystery_table.draw.qr import paint_qr, qr_side
from mystery_table.draw.running import paint_run
from mystery_table.views import Attract, Label, Notice, Pick, Pin


def paint_notice(pen: Pen, notice: Notice, head: Rect, body: Rect) -> None:
    m = pen.m
    paint_title(pen, notice.title, head)
    if notice.progress:
        strip, body = bottom(body, m.text * 1.25, m.gap)
        _progress(pen, *notice.progress, strip)
    lines = [line for line in notice.lines if pen.translator(line)]
    side, rest = beside(body, min(body.h, body.w * 0.36), m.gap) if lines else (body, body)
    if notice.qr and (width := qr_side(notice.qr, min(body.h, body.w // 2))):
        side, body = beside(body, width, m.gap) if lines else (body, body)
        paint_qr(pen, notice.qr, side)
    elif notice.piece and body.h < m.bar * 2.2:
        lines.insert(0, notice.piece.name)
    elif notice.piece:
        paint_piece(pen, notice.piece, side)
        body = rest
    elif notice.emblem and _size_for(pen, lines, inset(rest, m.gap * 2, m.gap)) >= m.small:
        pen.picture(notice.emblem, shaped(side, share=0.85))
        body = rest
    if lines:
        pen.box(body, DUSK)
        paint_lines(pen, lines, inset(body, m.gap * 2, m.gap // 2))


def paint_lines(pen: Pen, lines: Sequence[Text], rect: Rect) -> None:
    """Paints paragraphs in one size. If even the smallest is too large, they are cut short."""
    size = _size_for(pen, lines, rect)
    heights = [pen.measure(line, rect, size, plain=True).height for line in lines]
    spare = rect.h - sum(heights)
    space = max(0, min(size // 2, spare // len(lines)))
    align: Align = "centre" if sum(heights) <= size * 4 else "left"
    rest = inset(rect, 0, max(0, spare - space * (len(lines) - 1)) // 2)
    for at, (line, height) in enumerate(zip(lines, heights, strict=True)):
        kept_back = (len(lines) - at - 1) * round(size * 1.2)
        place, rest = top(rest, max(0, min(height, rest.h - kept_back)), space)
        pen.write(line, place, size, CREAM, align, plain=True)


def _size_for(pen: Pen, lines: Sequence[Text], rect: Rect) -> int:
    m, tall = pen.m, Rect(0, 0, rect.w, 9999)
    letters = sum(len(pen.translator(line)) for line in lines)
    for size in round(m.text * 1.2), m.text, (m.text + m.small) // 2, m.small, m.least + 1:
        if letters * size * size * 0.5 > rect.w * rect.h:
            continue
        blocks = [pen.measure(line, tall, size, plain=True) for line in lines]
        if sum(block.height + size // 4 for block in blocks) <= rect.h:
            return size
    return m.least


def _progress(pen: Pen, done: int, total: int, strip: Rect) -> None:
    count, track = right(strip, pen.m.text * 6, pen.m.gap)
    pen.write(say("{done} of {total}", done=done, total=total), count, pen.m.text)
    track = inset(track, 0, track.h * 0.15)
    pen.box(track, INK, MIST)
    inner = inset(track, pen.line + 1)
    if done > 0:
        pen.box(left(inner, inner.w * done / max(total, done))[0], LIME)


def paint_pin(pen: Pen, pin: Pin, head: Rect, body: Rect) -> None:
    m = pen.m
    paint_title(pen, pin.title, head)
    dots, pad = rows(paint_hint(pen, pin.hint, body), 1, 3, gap=m.gap)
    for at, cell in enumerate(packed(dots, pin.length)):
        pen.disc(shaped(cell, share=0.65), YELLOW if at < pin.entered else INK, MIST)
    for digit, cell in enumerate(grid(pad, 5, 2, m.gap)):
        chosen = digit == pin.cursor
        pen.box(cell, LIME if chosen else DUSK, WHITE if chosen else "")
        pen.write(digit, cell, m.title, INK if chosen else CREAM)
        pen.touch(cell, Pick(str(digit)))
        if chosen:
            pen.sign("right", left(inset(cell, pen.line), m.text * 0.8)[0], INK)


def paint_attract(pen: Pen, attract: Attract, head: Rect, body: Rect) -> None:
    m = pen.m
    pen.write(attract.title, head, m.title * 1.5, YELLOW)
    if attract.qr and (side := qr_side(attract.qr, min(body.h - m.small * 4, body.w // 4))):
        corner, body = right(body, max(side, m.least * 7), m.gap)
        code, caption = top(inset(corner, 0, max(0, corner.h - side - m.small * 4) / 2), side)
        paint_qr(pen, attract.qr, code)
        pen.write(attract.qr_title or say("Follow on your phone"), caption, m.small, plain=True)
    if records := attract.records[: (4 if pen.roomy else 2) if body.h > m.bar * 3 else 0]:
        across = min(len(records), 2 if pen.roomy else 1)
        down = -(-len(records) // across)
        shelf, body = bottom(body, down * m.bar * 0.95, m.gap)
        for record, cell in zip(records, grid(shelf, across, down, m.gap), strict=False):
            _record(pen, record, cell)
    hint, scene = bottom(body, m.text * (1.8 if pen.roomy else 2.4), m.gap)
    pen.write(attract.hint, hint, m.text * 1.2 if pen.roomy else m.text, LIME)
    if scene.h > m.bar:
        paint_run(pen, scene, "monster", GANG)


def _record(pen: Pen, record: Label, cell: Rect) -> None:
    pen.box(cell, DUSK)
    emblem, words = left(inset(cell, pen.line + 1), min(cell.h, cell.w / 5), pen.m.gap)
    pen.picture(record.emblem or "trophy", emblem)
    who, what = right(words.inflate(0, pen.line * 2), words.w * 0.34, pen.m.gap)
    pen.write(record.text, what, pen.m.small, MIST, "left", plain=True)
    pen.write(record.detail, who, pen.m.text, YELLOW)
