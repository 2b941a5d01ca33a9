"""The look of the one-page sheets: a banner over panels."""

from collections.abc import Sequence
from typing import NamedTuple

from mystery_engine.phrase import Text, say
from mystery_table.art import fonts
from mystery_table.art.palette import CREAM, DUSK, INK, tint
from mystery_table.printing.pen import Box, Pen
from mystery_table.printing.scenery import night, sparkle

# This fits both A4 and Letter.
LEAFLET = Box(0, 0, 190, 260)
TOP, GAP = 33, 3


class Panel(NamedTuple):
    emblem: str
    colour: str
    title: Text
    text: Text


def banner(pen: Pen, title: Text, subtitle: Text, left: str, right: str) -> None:
    lettering = night(pen, Box(0, 0, LEAFLET.width, TOP - GAP), 5)
    pen.emblem(left, Box.around(17, 15, 24), halo=True)
    pen.emblem(right, Box.around(173, 15, 24), halo=True)
    for x, y, size in (33, 6, 4), (157, 24, 4), (155, 5, 2.4), (35, 25, 2.4):
        sparkle(pen, x, y, size)
    pen.write(title, Box(36, 3, 118, 16), 12, lettering)
    pen.write(subtitle, Box(38, 19, 114, 8), 4.6, DUSK if pen.low_ink else CREAM, fonts.BOLD)
    small_print = say("Mystery Table is an unofficial fan project.")
    pen.write(small_print, Box(0, LEAFLET.height - 3.5, LEAFLET.width, 3.5), 2.6, DUSK, fonts.TEXT)


def panels(pen: Pen, box: Box, columns: int, contents: Sequence[Panel], size: float = 3.6) -> None:
    """Fills the box, row by row."""
    rows = -(-len(contents) // columns)
    across, down = (box.width + GAP) / columns, (box.height + GAP) / rows
    for place, content in enumerate(contents):
        row, column = divmod(place, columns)
        cell = Box(box.x + column * across, box.y + row * down, across - GAP, down - GAP)
        _panel(pen, cell, content, size)


def _panel(pen: Pen, box: Box, panel: Panel, size: float) -> None:
    if not pen.low_ink:
        pen.box(box, 3, tint(panel.colour, 0.85))
        with pen.inside(box, 3):
            pen.box(box._replace(width=20), 0, panel.colour)
    pen.box(box, 3, line=panel.colour if pen.low_ink else INK, width=0.4)
    pen.emblem(panel.emblem, Box.around(box.x + 10, box.centre[1], 16.5), halo=True)
    x, width = box.x + 22.5, box.width - 24.5
    pen.write(panel.title, Box(x, box.y + 1.6, width, 6), size * 1.3, DUSK, align="left")
    pen.write(
        panel.text, Box(x, box.y + 7.8, width, box.height - 9), size, INK, fonts.TEXT, "top left"
    )
