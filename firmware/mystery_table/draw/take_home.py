"""Paints the QR code that logs a finished game in the BG Stats app."""

from pygame import Rect

from mystery_engine.phrase import say
from mystery_table.art.palette import WHITE, YELLOW
from mystery_table.draw.chrome import paint_buttons, paint_menu_button, paint_title
from mystery_table.draw.layout import bottom, inset, left, top
from mystery_table.draw.notices import paint_lines
from mystery_table.draw.pen import Pen
from mystery_table.draw.qr import paint_qr, qr_side
from mystery_table.play.bgstats import play_link
from mystery_table.views import Result, Screen


def paint_take_home(pen: Pen, result: Result, head: Rect, body: Rect) -> None:
    m, link, whole = pen.m, play_link(result), head.union(body)
    if side := _side_in(link, whole):
        if whole.h > whole.w:
            code, body = top(body, side, m.gap)
            title = head
        else:
            code, rest = left(whole, side, m.gap)
            title, body = top(body.clip(rest), body.h * 0.3)
        paint_qr(pen, link, code)
        lines = [say("Scan this to log the game in the BG Stats app.")]
    else:
        title = head
        pen.picture("ghost", bottom(body, body.h * 0.4)[0])
        lines = [say("So many players need a larger screen, or the game's own web page.")]
    paint_title(pen, say("Take it home"), title)
    paint_lines(pen, lines, inset(top(body, body.h * 0.6)[0], m.gap, 0))


def paint_large_code(pen: Pen, result: Result, screen: Screen, room: Rect) -> bool:
    """Uses the screen's whole height if the code needs it, with the buttons beside it."""
    m, link, whole = pen.m, play_link(result), pen.surface.get_rect()
    if _side_in(link, room) or whole.w < whole.h * 1.3 or not qr_side(link, whole.h):
        return False
    code, rest = left(whole, whole.h)
    pen.surface.fill(WHITE, code)
    paint_qr(pen, link, code)
    rest = inset(rest, m.gap)
    if screen.has_menu:
        head, rest = top(rest, m.head, m.gap)
        paint_menu_button(pen, head)
    title, bar = top(rest, rest.h * 0.35, m.gap)
    pen.write(say("Scan to log it in BG Stats"), title, m.text, YELLOW)
    paint_buttons(pen, screen.buttons, bar, None)
    return True


def _side_in(link: str, room: Rect) -> int:
    upright = room.h > room.w
    return qr_side(link, min(room.w, room.h * 2 // 3) if upright else min(room.h, room.w * 2 // 3))
