"""What fills the starter's second sheet: a figure, the ghost's numbers and the aid."""

from collections.abc import Mapping
from pathlib import Path

from mystery_engine.dominoes.tiles import SPECIAL
from mystery_engine.phrase import say
from mystery_table.art import fonts
from mystery_table.art.palette import DUSK, INK, WHITE, YELLOW
from mystery_table.games.dominoes.game import DOMINOES
from mystery_table.games.dominoes.ghost.ghosts import PLACES_ON_A_MAT
from mystery_table.games.dominoes.printing.tiles import TILE
from mystery_table.printing.aid import aid
from mystery_table.printing.options import Options
from mystery_table.printing.pen import Box, Pen
from mystery_table.printing.scenery import sunburst
from mystery_table.printing.sheets import Leftover

_SIDE = TILE.height
_ACROSS = 6


def rest_of_sheet(pen: Pen, art: Mapping[str, Path], options: Options) -> Leftover:
    """The last four tiles end in the first cell of the second row."""

    def draw() -> None:
        with pen.at(TILE.width, _SIDE):
            _figure(pen, art.get(SPECIAL))
        how = say(
            "Fold the figure on the dashes. For a ghost, cut out the two strips of numbers, and lay"
            " its tiles face down below them."
        )
        pen.write(how, TILE._replace(x=2 * TILE.width, y=_SIDE).inset(3), 3.4, INK, fonts.TEXT)
        with pen.at(0, 2 * _SIDE):
            _numbers(pen)
        with pen.at(1, 0):
            aid(pen, DOMINOES, options, top=3 * _SIDE + 4, size=3.2)

    return Leftover(3, draw)


def _figure(pen: Pen, image: Path | None) -> None:
    """Draws two sides, head to head, that stand like a tent."""
    for turn in 90, -90:
        with pen.at(*TILE.centre, turn):
            side = Box(-_SIDE / 2, 0, _SIDE, _SIDE).inset(1)
            sunburst(pen, side, 3, YELLOW)
            if image:
                pen.image(image, side.inset(2))
            else:
                pen.emblem("figure", side.inset(1), halo=True)
    with pen.dashed():
        pen.shape(f"M{_SIDE} 0v{_SIDE}", line=INK, width=0.25)


def _numbers(pen: Pen) -> None:
    for at in range(PLACES_ON_A_MAT):
        row, column = divmod(at, _ACROSS)
        place = Box(column * _SIDE, row * _SIDE / 2, _SIDE, _SIDE / 2)
        pen.box(place.inset(1), 3, "" if pen.low_ink else DUSK, INK, 0.3)
        pen.write(at + 1, place.inset(2), 10, INK if pen.low_ink else WHITE)
