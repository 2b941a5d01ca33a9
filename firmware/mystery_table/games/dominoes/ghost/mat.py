"""The ghost's mat: numbered places for tiles that lie face down."""

from mystery_engine.phrase import Text, say
from mystery_table.art import fonts
from mystery_table.art.palette import CREAM, DUSK, INK, MIST, NIGHT, WHITE, YELLOW
from mystery_table.games.dominoes.ghost.ghosts import GHOSTS, PLACES_ON_A_MAT
from mystery_table.printing.pen import Box, Pen
from mystery_table.printing.scenery import sparkle

# Fits A4 and Letter, on their sides.
_MAT = Box(0, 0, 264, 198)
_ACROSS = 3
# A 64 by 32 mm tile, and its number beside it where the tile does not cover it.
_PLACE = Box(0, 0, 84, 36)
_GAP = 2.5
_TOP = 43


def mats(pen: Pen, paper: tuple[float, float]) -> None:
    """One for each ghost, and one that carries on the numbers for a long hand."""
    how = say("Lay my tiles here, face down. I will call them by number. No peeking!")
    for ghost in GHOSTS:
        _mat(pen, paper, say("{who}'s tiles", who=ghost.name), how, ghost.emblem, 1)
    how = say("For a ghost who has had to draw and draw. Lay this beside its own mat.")
    _mat(pen, paper, say("More places"), how, GHOSTS[0].emblem, PLACES_ON_A_MAT + 1)


def _mat(
    pen: Pen, paper: tuple[float, float], title: Text, how: Text, emblem: str, first: int
) -> None:
    height, width = paper
    ink = INK if pen.low_ink else CREAM
    with pen.page(width, height), pen.at((width - _MAT.width) / 2, (height - _MAT.height) / 2):
        pen.box(_MAT, 8, "" if pen.low_ink else NIGHT, INK)
        pen.emblem(emblem, Box(8, 4, 35, 35), halo=True)
        pen.write(title, Box(48, 6, 180, 19), 15, INK if pen.low_ink else YELLOW, align="left")
        pen.write(how, Box(48, 26, 205, 10), 5.5, ink, fonts.TEXT, "left")
        for x, y, size in (238, 12, 7), (251, 20, 4), (228, 21, 3):
            sparkle(pen, x, y, size)
        left = (_MAT.width - _ACROSS * _PLACE.width - (_ACROSS - 1) * _GAP) / 2
        for at in range(PLACES_ON_A_MAT):
            row, column = divmod(at, _ACROSS)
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
