"""Shows where to hold a piece, and what the camera makes of it."""

from dataclasses import dataclass

import pygame
from pygame import Rect

from mystery_engine.phrase import Text, say
from mystery_hardware.readers.camera_showings import ZONE, Glimpse
from mystery_hardware.readers.faults import Fault
from mystery_table.art.palette import CREAM, DUSK, INK, LIME, MIST, ORANGE, YELLOW
from mystery_table.draw.layout import bottom, inset, rows, top
from mystery_table.draw.pen import Pen
from mystery_table.table.showing import ADVICE
from mystery_table.words.reader_faults import FAULTS


@dataclass(frozen=True)
class Viewfinder:
    glimpse: Glimpse
    fault: str | None
    # The camera's picture is shown only between games, since it would give hands away.
    preview: pygame.Surface | None


def paint_viewfinder(pen: Pen, finder: Viewfinder, room: Rect) -> None:
    m, glimpse = pen.m, finder.glimpse
    view, room = top(room, room.w * 9 / 16, m.gap)
    pen.box(view, INK, radius=0)
    if finder.preview:
        pen.surface.blit(pygame.transform.scale(finder.preview, view.size), view)
    left, high, right, low = ZONE
    zone = Rect(
        view.x + left * view.w,
        view.y + high * view.h,
        (right - left) * view.w,
        (low - high) * view.h,
    )
    colour = LIME if glimpse.counted else ORANGE if glimpse.advice or finder.fault else MIST
    pygame.draw.rect(pen.surface, colour, zone, pen.line, m.gap)
    if glimpse.place:
        # It is drawn as in a mirror, and the same for every piece.
        x, y, width = glimpse.place
        mark = Rect(0, 0, *[max(m.text * 1.6, 2.5 * width * view.w)] * 2)
        mark.center = round(view.right - x * view.w), round(view.y + y * view.h)
        with pen.inside(view):
            pen.box(mark, colour, INK, radius=3)
            if glimpse.counted:
                pen.sign("ok", inset(mark, 4), INK)
    elif not (finder.preview or finder.fault):
        pen.write(say("Hold it here"), inset(zone, m.gap), m.text, MIST)
    foot, room = bottom(room, m.small * 2.6, m.gap)
    pen.write(say("No picture is kept or sent."), foot, m.small, MIST, plain=True)
    status, how = rows(room, 1, 1.6, gap=m.gap)
    pen.box(status, DUSK)
    words, colour = _status(finder)
    pen.write(words, inset(status, m.gap), m.text * 1.25, colour)
    pen.write(_how(finder), inset(how, m.gap), m.text, CREAM, plain=True)


def _status(finder: Viewfinder) -> tuple[Text, str]:
    if finder.fault:
        return FAULTS.get(finder.fault, finder.fault), ORANGE
    if advice := finder.glimpse.advice:
        return ADVICE[advice], YELLOW
    if finder.glimpse.counted:
        return say("Seen! Take it away."), LIME
    return say("The camera is watching."), CREAM


def _how(finder: Viewfinder) -> Text:
    if finder.fault == Fault.NO_CAMERA:
        return say(
            "If this computer has one, allow it in the privacy settings. Or click “Pick by hand”."
        )
    if finder.fault:
        return say(
            "Close other programs that use it, and allow it in this computer's privacy settings."
            " Or click “Pick by hand”."
        )
    return say(
        "To tap a piece, hold its code still, 20 to 40 cm from the camera. For “face down”, keep"
        " its back towards you."
    )
