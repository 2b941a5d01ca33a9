"""The one-page player aid. It gives the default house rules."""

from collections.abc import Mapping
from pathlib import Path

from mystery_engine.dominoes import DOMINOES
from mystery_engine.dominoes.tiles import SPECIAL, picture_name
from mystery_engine.phrase import say
from mystery_table.art import fonts
from mystery_table.art.palette import BLUE, DUSK, INK, LIME, ORANGE, PINK, YELLOW
from mystery_table.games.dominoes.printing.tiles import TILE, tile_face
from mystery_table.printing.leaflets import Panel, banner, mistakes, panels
from mystery_table.printing.pen import Box, Pen


def dominoes_aid(pen: Pen, art: Mapping[str, Path]) -> None:
    subtitle = say("Match the pictures, tap each tile, and empty your hand.")
    banner(pen, DOMINOES.title, subtitle, "figure", "ghost")
    _example(pen, art)
    special = picture_name(SPECIAL)
    set_up = say(
        "Mix the tiles face down and take five each. The rest are the pile. The youngest player"
        " with a double lays it. No doubles? Mix again."
    )
    turn = say(
        "Lay one tile so that its picture matches an open end, and tap it on the reader. If you"
        " can play, you must. Play goes to the left."
    )
    stuck = say(
        "Draw until you can play, and press OK once for each tile. If the pile is empty, press OK"
        " to pass."
    )
    bonus = say(
        "Play {special} and the figure is yours. Now play another tile. If none fits, put any one"
        " back in the pile (OK), or keep them all (RIGHT).",
        special=special,
    )
    winning = say(
        "The game ends when a hand is empty or nobody can play. Count your tiles, less 2 if you"
        " hold the figure. The lowest score wins."
    )
    steps = [
        Panel("lantern", BLUE, say("Set up"), set_up),
        Panel("accusation", LIME, say("Your turn"), turn),
        Panel("spider", PINK, say("No match?"), stuck),
        Panel("figure", ORANGE, say("Take the figure!"), bonus),
        Panel("trophy", YELLOW, say("Winning"), winning),
        mistakes(),
    ]
    panels(pen, Box(0, 134, 190, 121), 2, steps, size=4.4)


def _example(pen: Pen, art: Mapping[str, Path]) -> None:
    """A double with three of its four places taken."""
    laid = (
        ("velma-velma", 0, 0, 90),
        ("shaggy-velma", -48, 0, 0),
        ("velma-ghost", 48, 0, 0),
        ("scooby-shaggy", -112, 0, 0),
        ("velma-van", 0, 64, 90),
        ("van-ghost", 48, 80, 0),
    )
    with pen.at(122, 60, scale=0.72):
        for tile, x, y, turn in laid:
            with pen.at(x, y, turn), pen.at(-TILE.width / 2, -TILE.height / 2):
                tile_face(pen, tile, art)
    pen.write(say("Like joins like"), Box(8, 82, 92, 12), 9, DUSK, align="left")
    words = say("A double takes a tile on both its ends and both its sides, so the line branches.")
    pen.write(words, Box(8, 95, 88, 28), 5, INK, fonts.TEXT, "top left")
