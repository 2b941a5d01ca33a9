"""The face and the back of a domino, and the stand-up figure."""

from collections.abc import Mapping
from pathlib import Path

from mystery_engine.dominoes.tiles import SPECIAL, TILES, picture_name
from mystery_engine.phrase import say
from mystery_table.art import fonts
from mystery_table.art.palette import DUSK, INK, MIST, NIGHT, PICTURE_COLOURS, WHITE, YELLOW
from mystery_table.printing.codes import code_box, draw_code
from mystery_table.printing.pen import Box, Pen
from mystery_table.printing.scenery import moon, night, sparkle, sunburst

TILE = Box(0, 0, 64, 32)
_FRAME = TILE.inset(1)
_SIDE = Box(0, 0, 36, 48)
# The sides narrow to a foot whose corners fit the stand's 30 mm recess.
_NECK, _BASE = 6, Box(6.5, 0, 23, 20)
# The figure is printed flat, from one half of the base over the top to the other half.
FIGURE = Box(0, 0, _SIDE.width, 2 * (_SIDE.height + _NECK + _BASE.height))


def tile_face(pen: Pen, tile_id: str, art: Mapping[str, Path], code: str = "") -> None:
    """`art` has the owner's pictures by picture id. A code goes between the two ends."""
    if pen.low_ink:
        pen.box(_FRAME, 3, line=INK, width=0.3)
    else:
        pen.box(_FRAME, 3, NIGHT)
    width, small = 20.2 if code else 28.4, INK if pen.low_ink else MIST
    for x, picture in zip((2.2, 61.8 - width), TILES[tile_id].pictures, strict=True):
        _end(pen, Box(x, 2.2, width, 27.6), picture, art.get(picture))
    if code:
        draw_code(pen, code, code_box(code, *TILE.centre))
        pen.write(tile_id, Box(23, 26.4, 18, 2.4), 1.8, small, fonts.BOLD)
        return
    with pen.at(*TILE.centre, turn=-90):
        pen.write(tile_id, Box(-12, -1.2, 24, 2.2), 1.8, small, fonts.BOLD)


def _end(pen: Pen, box: Box, picture: str, image: Path | None) -> None:
    colour, x = PICTURE_COLOURS[picture], box.centre[0]
    sunburst(pen, box, 2, colour, light=0.12 if colour == DUSK else 0.25)
    if pen.low_ink:
        pen.box(box, 2, line=colour, width=0.4)
    place = Box.around(x, box.y + 11.8, min(22, box.width - 1.2))
    if image:
        pen.image(image, place)
    else:
        pen.emblem(picture, place, halo=True)
    if picture == SPECIAL:
        near, far = box.width / 2 - 3, box.width / 2 - 2.6
        for dx, y, size in (-near, 5.4, 4.4), (near, 5.4, 4.4), (-far, 22, 3), (far, 22, 3):
            sparkle(pen, x + dx, y, size, DUSK)
    lettering = WHITE if colour == DUSK and not pen.low_ink else INK
    pen.write(
        picture_name(picture), Box(box.x + 1, box.y + 22.6, box.width - 2, 4.4), 3.5, lettering
    )


def tile_back(pen: Pen, ringed: bool) -> None:
    """Draws the back, which is the same on every tile."""
    night(pen, _FRAME, 3)
    moon(pen, *TILE.centre, "gang", ringed)
    for x, turn in (9.8, -90), (54.2, 90):
        with pen.at(x, TILE.centre[1], turn):
            pen.emblem("bat", Box.around(0, 0, 13))
            sparkle(pen, -10.5, 0, 3)
            sparkle(pen, 10.5, 0, 3)


def figure(pen: Pen, image: Path | None) -> None:
    """Draws a figure that folds into a tent, with two flaps that overlap as its base."""
    for turn in 0, 180:
        with pen.at(*FIGURE.centre, turn), pen.at(-_SIDE.width / 2, 0):
            _side(pen, image)
    pen.write(say("Glue"), _BASE.inset(3), 3, INK, fonts.TEXT)
    pen.write("figure", Box(_BASE.x, FIGURE.height - 5, _BASE.width, 3), 2, INK, fonts.BOLD)


def _side(pen: Pen, image: Path | None) -> None:
    """Draws one side, from the fold at the top down to the edge of one flap."""
    sunburst(pen, _SIDE, 0, YELLOW)
    place = Box.around(_SIDE.centre[0], 20, 34)
    if image:
        pen.image(image, place.inset(2))
    else:
        pen.emblem("figure", place, halo=True)
    label = Box(3, 38.5, 30, 7.5)
    pen.box(label, 3, WHITE, INK)
    pen.write(picture_name(SPECIAL), label.inset(1), 5)
    taper = f"M0 {_SIDE.height}l{_BASE.x} {_NECK}h{_BASE.width}l{_BASE.x} {-_NECK}Z"
    pen.shape(taper, WHITE if pen.low_ink else DUSK)
    down = f"v{_SIDE.height}l{_BASE.x} {_NECK}v{_BASE.height}"
    up = f"v{-_BASE.height}l{_BASE.x} {-_NECK}V0"
    pen.shape(f"M0 0{down}h{_BASE.width}{up}", line=INK, width=0.25)
    with pen.dashed():
        folds = f"M0 0h{_SIDE.width / 2}M{_BASE.x} {_SIDE.height + _NECK}h{_BASE.width}"
        pen.shape(folds, line=INK, width=0.25)
