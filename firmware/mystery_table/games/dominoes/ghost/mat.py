"""The ghost's mat: numbered places for tiles that lie face down."""

from collections.abc import Callable
from functools import partial

from mystery_engine.phrase import Text, say
from mystery_table.art import fonts
from mystery_table.art.palette import CREAM, DUSK, INK, MIST, NIGHT, WHITE, YELLOW
from mystery_table.games.dominoes.ghost.ghosts import GHOSTS, PLACES_ACROSS, PLACES_ON_A_MAT
from mystery_table.printing.leaflets import LEAFLET
from mystery_table.printing.pen import Box, Pen
from mystery_table.printing.scenery import sparkle

# This fits A4 and Letter, on their sides.
_MAT = Box(0, 0, 264, 198)
# A place holds a 64 by 32 mm tile, with its number left visible beside it.
_PLACE = Box(0, 0, 84, 36)
_GAP = 2.5
_TOP = 43


def mats(pen: Pen) -> dict[str, Callable[[], None]]:
    """Returns sheets by name: one for each ghost, and one with more places for a long hand."""
    how = say("Lay my tiles here, face down. I will call them by number. No peeking!")
    sheets: dict[str, Callable[[], None]] = {
        name: partial(_mat, pen, say("{who}'s tiles", who=ghost.name), how, ghost.emblem, 1)
        for name, ghost in zip(("mat", "second-mat"), GHOSTS, strict=True)
    }
    how = say("For a ghost who has had to draw and draw. Lay this beside its own mat.")
    more = partial(_mat, pen, say("More places"), how, GHOSTS[0].emblem, PLACES_ON_A_MAT + 1)
    return sheets | {"more-places": more}


def _mat(pen: Pen, title: Text, how: Text, emblem: str, first: int) -> None:
    ink = INK if pen.low_ink else CREAM
    with pen.at(*LEAFLET.centre, turn=90), pen.at(-_MAT.width / 2, -_MAT.height / 2):
        pen.box(_MAT, 8, "" if pen.low_ink else NIGHT, INK)
        pen.emblem(emblem, Box(8, 4, 35, 35), halo=True)
        pen.write(title, Box(48, 6, 180, 19), 15, INK if pen.low_ink else YELLOW, align="left")
        pen.write(how, Box(48, 26, 205, 10), 5.5, ink, fonts.TEXT, "left")
        for x, y, size in (238, 12, 7), (251, 20, 4), (228, 21, 3):
            sparkle(pen, x, y, size)
        left = (_MAT.width - PLACES_ACROSS * _PLACE.width - (PLACES_ACROSS - 1) * _GAP) / 2
        for at in range(PLACES_ON_A_MAT):
            row, column = divmod(at, PLACES_ACROSS)
            with pen.at(left + column * (_PLACE.width + _GAP), _TOP + row * (_PLACE.height + 2)):
                _place(pen, first + at)


def _place(pen: Pen, number: int) -> None:
    if pen.low_ink:
        pen.box(_PLACE, 4, line=INK, width=0.3)
    else:
        pen.box(_PLACE, 4, DUSK)
    pen.disc(9.3, 18, 15.5, WHITE if pen.low_ink else YELLOW, INK)
    pen.write(number, Box.around(9.3, 18, 13), 10)
    with pen.dashed():
        pen.box(Box(18.3, 2, 64, 32), 3, line=INK if pen.low_ink else MIST, width=0.3)
