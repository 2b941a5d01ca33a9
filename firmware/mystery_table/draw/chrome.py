"""Paints what surrounds every view: the buttons, the menu sign, notes and faults."""

from collections.abc import Mapping

from pygame import Rect

from mystery_engine.phrase import Text
from mystery_hardware.events import Button, Hold, Press
from mystery_table.art.palette import CREAM, DUSK, INK, LIME, MIST, NIGHT, ORANGE, RED, YELLOW, tint
from mystery_table.draw.layout import bottom, columns, inset, left, right, rows, shaped, top
from mystery_table.draw.look import Look
from mystery_table.draw.pen import Pen
from mystery_table.views import Label, Note, Tone

BUTTON_COLOURS = {Button.LEFT: MIST, Button.RIGHT: MIST, Button.OK: LIME, Button.UNDO: ORANGE}
# The buttons never move, so that a finger learns them. UNDO is widest, as it says the most.
BUTTON_SHARES = (1, 1, 1.1, 1.3)
_TONES = {
    Tone.GOOD: (LIME, "ok"),
    Tone.QUIET: (CREAM, "remark"),
    Tone.REFUSED: (tint(RED, 0.35), "cross"),
    Tone.TROUBLE: (YELLOW, "warning"),
}
# In a game with no words, the last word of a button's key chooses its sign.
_SIGNS_BY_KEY = {
    "pass": "skip",
    "keep": "skip",
    "fewer": "cross",
    "rematch": "again",
    "done": "home",
}


def paint_buttons(
    pen: Pen, buttons: Mapping[Button, Label], bar: Rect, wordless: Look | None
) -> None:
    """`wordless` is the look of a game that is being played in pictures only."""
    cells = (rows if bar.h > bar.w else columns)(bar, *BUTTON_SHARES, gap=pen.m.gap)
    for button, cell in zip(Button, cells, strict=True):
        if (label := buttons.get(button)) is None:
            pen.box(cell, tint(INK, 0.6, NIGHT))
            pen.sign(button.value, shaped(cell, share=0.4), DUSK)
            continue
        pen.box(cell, BUTTON_COLOURS[button])
        pen.touch(cell, Press(button))
        if wordless:
            _labelled_button(pen, button, label, cell, wordless)
        else:
            _label(pen, button, label, inset(cell, pen.m.gap // 2 + 1, 1))


def _label(pen: Pen, button: Button, label: Label, cell: Rect) -> None:
    m = pen.m
    mark, words = left(cell, cell.h * (0.5 if pen.roomy else 0.4), m.gap // 3)
    if pen.measure(label.text, words, m.text).broken:
        words = cell
    elif button is Button.OK and pen.roomy:
        pen.disc(mark, INK)
        pen.write("OK", mark, m.least, LIME, plain=True)
    else:
        pen.sign(button.value, mark, INK)
    if label.emblem:
        emblem, beside = left(words, words.h * 0.9, 1)
        if pen.measure(label.text, beside, m.text).broken:
            pen.picture(label.emblem, words)
            return
        pen.picture(label.emblem, emblem)
        words = beside
    name, detail = rows(inset(words, 0, m.gap // 4), 1.2, 1)
    if pen.measure(label.detail, detail, m.small, plain=True).cut:
        name, detail = top(words, m.least * 1.2 + 1)
    text, more = (
        pen.measure(label.text, name, m.text),
        pen.measure(label.detail, detail, m.small, True),
    )
    if more.lines and not more.cut and not text.cut:
        pen.write(label.text, name, m.text, INK)
        pen.write(label.detail, detail, m.small, INK, plain=True)
    else:
        pen.write(label.text, words, m.text, INK)


def _labelled_button(pen: Pen, button: Button, label: Label, cell: Rect, look: Look) -> None:
    """A button always shows its own sign and never another's, as the host names it by that."""
    mark, rest = left(inset(cell, pen.line, 0), min(cell.h * 0.6, cell.w / 4), pen.line)
    if sign := _SIGNS_BY_KEY.get(label.key.rpartition(" ")[2]):
        pen.sign(sign, shaped(rest, share=0.75), INK)
    elif not look.paint_button(pen, label, rest):
        mark = shaped(cell, share=0.75)
    pen.sign(button.value, mark, INK)


def paint_menu_button(pen: Pen, head: Rect) -> Rect:
    """Paints the menu's button, and returns what is left of the head."""
    cell, rest = right(head, pen.m.bar, pen.m.gap)
    pen.box(cell, DUSK)
    pen.sign("menu", shaped(cell, share=0.6), MIST)
    pen.touch(cell, Hold(Button.UNDO))
    return rest


def paint_alert(pen: Pen, alert: Text, body: Rect) -> Rect:
    """Paints an alert as a note, which covers nothing. Returns what is left of the body."""
    return paint_note(pen, Note("", alert, Tone.TROUBLE), body)


def paint_note(pen: Pen, note: Note, body: Rect) -> Rect:
    m, (colour, sign) = pen.m, _TONES[note.tone]
    side = round(m.text * 1.5)
    room = Rect(0, 0, body.w - side - 3 * m.gap, body.h)
    # This finds the largest type that leaves most of the screen to the view.
    for sizes in (m.text, m.small), (m.small, m.small), (m.least, m.least):
        first = pen.measure(note.text, room, sizes[0], plain=True).height
        second = pen.measure(note.detail, room, sizes[1], plain=True).height
        if first + second <= m.height * 0.22:
            break
    panel, rest = bottom(body, max(first + second, side) + m.gap, m.gap)
    pen.box(panel, colour)
    mark, words = left(inset(panel, m.gap, m.gap // 2), side, m.gap)
    pen.disc(shaped(mark, share=0.9), INK)
    pen.sign(sign, shaped(mark, share=0.55), colour)
    text, detail = top(inset(words, 0, (words.h - first - second) // 2), first)
    pen.write(note.text, text, sizes[0], INK, "left", plain=True)
    pen.write(note.detail, detail, sizes[1], NIGHT, "left", plain=True)
    return rest


def paint_title(pen: Pen, title: Text, head: Rect) -> None:
    pen.write(title, inset(head, pen.m.gap, 0), pen.m.title, YELLOW)


def paint_hint(pen: Pen, hint: Text, body: Rect) -> Rect:
    """Paints a hint under the title, and returns the room that is left."""
    room = inset(top(body, body.h * 0.4)[0], pen.m.gap, 0)
    size = pen.m.text
    if len(pen.measure(hint, room, size, plain=True).lines) > 1:
        size = pen.m.small
    if not (height := pen.measure(hint, room, size, plain=True).height):
        return body
    pen.write(hint, top(room, height)[0], size, MIST, plain=True)
    return top(body, height, pen.m.gap)[1]
