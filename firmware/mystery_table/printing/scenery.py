"""The backdrops that cards, tiles and sheets share."""

from math import cos, hypot, pi, sin

from mystery_table.art.palette import CREAM, DUSK, INK, NIGHT, WHITE, YELLOW, tint
from mystery_table.printing.pen import Box, Pen

STICKER = 25.0

# These are drawn 100 wide and stand on y = 0.
_HILLS = "M0 0V-11Q14 -16 30 -9Q50 -3 70 -9Q86 -15 100 -10V0Z"
_TREE = (
    "M5 -10Q9 -20 6 -28L1 -33L2 -35L7 -31L8 -42L10 -42L10 -29L15 -34L14 -39L16 -39L17 -35L21 -37"
    "L22 -35L11 -24Q11 -16 15 -10Z"
)
_GRAVES = (
    "M79 -9L78 -19Q81 -25 85 -19L86 -9ZM90 -9L91 -19H88V-22H91.400L92 -26H95L94.5 -22H98V-19H94"
    "L93 -9Z"
)
_BAT = "M0 0L1 -1.600L1.4 0Q3 -3 6 -1.500Q4.5 -0.5 4.5 1.200Q2 0 0 3Q-2 0 -4.5 1.2"
_BAT += "Q-4.5 -0.5 -6 -1.500Q-3 -3 -1.4 0L-1 -1.600Z"
_SPARKLE = "M0 -1Q.15 -.15 1 0Q.15 .15 0 1Q-.15 .15 -1 0Q-.15 -.15 0 -1Z"


def sunburst(pen: Pen, box: Box, radius: float, colour: str, light: float = 0.25) -> None:
    if pen.low_ink:
        return
    pen.box(box, radius, colour)
    with pen.inside(box, radius), pen.at(*box.centre, scale=hypot(box.width, box.height)):
        pen.shape(_rays(), tint(colour, light))


def graveyard(pen: Pen, box: Box, colour: str) -> None:
    """Draws a skyline along the foot of the box, with bats over it."""
    if pen.low_ink:
        return
    with pen.at(box.x, box.y + box.height, scale=box.width / 100):
        for outline in _HILLS, _TREE, _GRAVES:
            pen.shape(outline, colour)
        for x, y, turn, scale in (88, -54, 15, 1), (93, -42, -12, 0.65):
            with pen.at(x, y, turn, scale):
                pen.shape(_BAT, colour)


def sparkle(pen: Pen, x: float, y: float, size: float, colour: str = YELLOW) -> None:
    with pen.at(x, y, scale=size / 2):
        pen.shape(_SPARKLE, colour)


def night(pen: Pen, box: Box, radius: float) -> str:
    """Draws the background of a back or a banner, and returns the colour for text on it."""
    if pen.low_ink:
        pen.box(box, radius, line=DUSK)
        return DUSK
    sunburst(pen, box, radius, NIGHT, light=0.07)
    return YELLOW


def moon(pen: Pen, x: float, y: float, emblem: str, ringed: bool) -> None:
    """Draws the middle of a back. The ring shows where an outside sticker goes."""
    pen.disc(x, y, STICKER + 2, WHITE if pen.low_ink else CREAM, INK, 0.4)
    pen.emblem(emblem, Box.around(x, y, 18))
    if ringed:
        with pen.dashed():
            pen.disc(x, y, STICKER, line=DUSK, width=0.2)


def _rays(count: int = 14) -> str:
    edges = [f"{cos(n * pi / count):.4f} {sin(n * pi / count):.4f}" for n in range(2 * count)]
    return "".join(f"M0 0L{a}L{b}Z" for a, b in zip(edges[::2], edges[1::2], strict=True))
