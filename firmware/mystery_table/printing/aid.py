"""The players' aid: the game's own lessons, under the house rules in force."""

from itertools import cycle

from mystery_engine.game import Game
from mystery_engine.phrase import Series, Text, say
from mystery_table.art.palette import BLUE, KIND_COLOURS, LIME, MIST, ORANGE, PINK, TEAL, YELLOW
from mystery_table.cafe.house_rules import presets
from mystery_table.printing.leaflets import LEAFLET, TOP, Panel, panels
from mystery_table.printing.options import Options
from mystery_table.printing.pen import Box, Pen
from mystery_table.words.game_words import words_of

_COLOURS = (YELLOW, BLUE, TEAL, LIME, ORANGE, PINK)
_FOOT = 255
_OOPS = say(
    "UNDO takes a move back. Hold it for the menu. To ask what a piece is, press Help and tap"
    " it. If this sheet and the screen differ, the screen is right."
)


def aid(
    pen: Pen, game: Game, options: Options, top: float = TOP, size: float = 3.7, oops: Text = _OOPS
) -> None:
    """Fills the sheet from `top` down. The game draws the banner itself."""
    rules = options.house_rules or presets(game)[0].rules
    lessons = [
        Panel(one.emblem, KIND_COLOURS.get(one.emblem, colour), one.title, Series(one.lines, " "))
        for one, colour in zip(words_of(game.mode(rules)).lessons(rules), cycle(_COLOURS))
    ]
    camera = say("With a camera, to tap a piece is to hold its code up, still, for a moment.")
    last = Panel("owl", MIST, say("Oops?"), Series((oops, camera), " ") if options.codes else oops)
    if len(lessons) % 2:
        panels(pen, Box(0, top, LEAFLET.width, _FOOT - top), 2, [*lessons, last], size)
    else:
        panels(pen, Box(0, top, LEAFLET.width, _FOOT - top - 21), 2, lessons, size)
        panels(pen, Box(0, _FOOT - 18, LEAFLET.width, 18), 1, [last], size)
