"""The one-page player aid: a picture of some laid tiles, and the lessons."""

from collections.abc import Mapping
from pathlib import Path

from mystery_engine.phrase import say
from mystery_table.art import fonts
from mystery_table.art.palette import DUSK, INK
from mystery_table.games.dominoes.game import DOMINOES
from mystery_table.games.dominoes.printing.tiles import TILE, tile_face
from mystery_table.printing.aid import aid
from mystery_table.printing.leaflets import banner
from mystery_table.printing.options import Options
from mystery_table.printing.pen import Box, Pen


def dominoes_aid(pen: Pen, art: Mapping[str, Path], options: Options) -> None:
    subtitle = say("Match the pictures, tap each tile, and empty your hand.")
    banner(pen, DOMINOES.title, subtitle, "figure", "ghost")
    _example(pen, art)
    aid(pen, DOMINOES, options, top=96, size=3.7)


def _example(pen: Pen, art: Mapping[str, Path]) -> None:
    """Draws a double with three of its four places taken."""
    laid = (
        ("velma-velma", 0, 0, 90),
        ("shaggy-velma", -48, 0, 0),
        ("velma-ghost", 48, 0, 0),
        ("scooby-shaggy", -112, 0, 0),
        ("velma-van", 0, 64, 90),
        ("van-ghost", 48, 80, 0),
    )
    with pen.at(148, 50, scale=0.44):
        for tile, x, y, turn in laid:
            with pen.at(x, y, turn), pen.at(-TILE.width / 2, -TILE.height / 2):
                tile_face(pen, tile, art)
    pen.write(say("Like joins like"), Box(2, 46, 82, 12), 9, DUSK, align="left")
    words = say("Each tile joins an open end that has the same picture. A double lies across.")
    pen.write(words, Box(2, 60, 80, 28), 5, INK, fonts.TEXT, "top left")
