"""The sheet on cutting and sticking, with a stencil that puts every sticker in the same place."""

from collections.abc import Callable

from mystery_engine.phrase import Text, say
from mystery_table.art import fonts
from mystery_table.art.palette import DUSK, INK, LIME, ORANGE, PINK, TEAL
from mystery_table.printing.leaflets import Panel, banner, panels
from mystery_table.printing.pen import Box, Pen
from mystery_table.printing.scenery import STICKER


def guide_steps(pen: Pen, box: Box, folded: bool) -> None:
    subtitle = say("You need card, a knife, a ruler and 25 mm NFC stickers.")
    banner(pen, say("Make your box"), subtitle, "pumpkin", "bat")
    check = say(
        "Measure the ruler on a sheet. If it is not 50 mm, print again at actual size. Try one"
        " sticker on the reader before you stick them all."
    )
    cut = say(
        "Cut from mark to mark. Stack the pieces in reading order, sheet after sheet: tagging"
        " asks for them in that order."
    )
    if folded:
        stick = say(
            "Fold on the dashes and open it again. Lay the stencil on one blank half, put a"
            " sticker through the hole, and glue the piece shut."
        )
    else:
        stick = say(
            "Put a sticker in the middle of each back, on the ring or through the stencil's hole."
            " With all of them in the same place, no back gives a piece away."
        )
    tag = say(
        "Start the table. It shows a piece, you tap that piece on the reader, and it moves on to"
        " the next."
    )
    steps = [
        Panel("gang", TEAL, say("1. Check"), check),
        Panel("extra", LIME, say("2. Cut"), cut),
        Panel("star", PINK, say("3. Stick"), stick),
        Panel("accusation", ORANGE, say("4. Tag"), tag),
    ]
    panels(pen, box, 1, steps, size=4.6)


def cut_out(pen: Pen, x: float, y: float, title: Text, size: Box, draw: Callable[[], None]) -> None:
    with pen.at(x, y):
        pen.write(title, Box(0, -9, size.width, 7), 5, DUSK)
        draw()
        pen.box(size, 0, line=INK, width=0.2)


def stencil(pen: Pen, piece: Box) -> None:
    pen.disc(*piece.centre, STICKER + 1, line=INK, width=0.25)
    pen.write(say("Cut out this hole"), Box.around(*piece.centre, 17), 3.4, INK, fonts.TEXT)
