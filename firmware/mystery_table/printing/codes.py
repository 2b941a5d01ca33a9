"""Draws the marks that a camera reads."""

from typing import cast

import zxingcpp

from mystery_hardware.readers.marks import (
    MODULE,
    MODULES,
    TRACK_DASH,
    TRACK_DASHES,
    TRACK_TOP,
    TRACK_WIDTH,
    TRACK_XS,
)
from mystery_table.art.palette import WHITE
from mystery_table.printing.pen import Box, Pen

# A printer mixes any other dark colour from several inks, which blurs the edges.
_BLACK = "#000000"


def code_box(digits: str, x: float, y: float) -> Box:
    """Returns the place of a code and its border, around this centre."""
    return Box.around(x, y, (MODULES[len(digits)] + 2) * MODULE)


def draw_code(pen: Pen, digits: str, box: Box) -> None:
    barcode = zxingcpp.create_barcode(digits, zxingcpp.BarcodeFormat.DataMatrix, force_square=True)
    side, shades = MODULES[len(digits)], bytes(cast(bytes, barcode.to_image(add_quiet_zones=False)))
    pen.box(box, 1.2, WHITE)
    with pen.at(box.x + MODULE, box.y + MODULE, scale=MODULE):
        pen.squares(((n % side, n // side) for n, light in enumerate(shades) if not light), _BLACK)


def draw_tracks(pen: Pen, code: Box) -> None:
    """Draws the dashes down both sides of a card whose code is in this box."""
    for x in TRACK_XS:
        with pen.at(code.x + MODULE + x - TRACK_WIDTH / 2, code.y + MODULE + TRACK_TOP):
            pen.box(Box(0, -TRACK_DASH, TRACK_WIDTH, 2 * TRACK_DASH * TRACK_DASHES), 0, WHITE)
            for dash in range(TRACK_DASHES):
                pen.box(Box(0, 2 * dash * TRACK_DASH, TRACK_WIDTH, TRACK_DASH), 0, _BLACK)
