"""Teaching dominoes to a table that has never played."""

from typing import cast

from mystery_engine.dominoes.phases import Bonus, Opening
from mystery_engine.dominoes.position import DominoesPosition
from mystery_engine.match import Match
from mystery_engine.phrase import Text, say
from mystery_table.words.narration import times_left
from mystery_table.words.rulebook import Lesson

SETTING_UP = (
    Lesson(
        say("Deal the tiles"),
        (
            say("Mix the tiles face down and take five each."),
            say("The rest is the draw pile."),
            say("Stand the figure beside it."),
        ),
        "figure",
    ),
)

HOW_TO_PLAY = (
    Lesson(
        say("Get rid of your tiles"),
        (
            say("Match a picture at any open end, and tap the tile on the reader."),
            say("No match? Draw, and press OK for each tile."),
        ),
        "van",
    ),
    Lesson(
        say("Win the figure"),
        (
            say("A tile with the special picture takes the figure and earns a bonus."),
            say("At the end, the figure takes 2 off your tiles. The lowest wins."),
        ),
        "figure",
    ),
)


def coaching(match: Match) -> Text:
    """A line for first-timers, the first time that each thing happens."""
    position = cast(DominoesPosition, match.position)
    if isinstance(position.phase, Opening):
        return say("Take five tiles each. Tap the double on the reader.")
    if isinstance(position.phase, Bonus):
        first = not times_left(match, Bonus)
        return say("Take the figure! It is worth 2 tiles at the end.") if first else ""
    if len(position.played) <= len(position.seated):
        return say("Tap your tile, then lay it. Press OK for each tile that you draw.")
    return ""
