"""Teaching The Dooing to a table that has never played."""

from typing import cast

from mystery_engine.dooing.moves import End
from mystery_engine.dooing.phases import Accused, Act, Chasing, Turn
from mystery_engine.dooing.position import DooingPosition
from mystery_engine.match import Match
from mystery_engine.phrase import Text, say
from mystery_table.words.narration import times_left
from mystery_table.words.rulebook import Lesson

SETTING_UP = (
    Lesson(
        say("Deal the cards"),
        (
            say("Set the character cards aside."),
            say("Shuffle the rest and deal five each."),
            say("Turn one card up beside the pile: that is the discard."),
        ),
        "gang",
    ),
)

HOW_TO_PLAY = (
    Lesson(
        say("Score the most points"),
        (
            say("On your turn, draw up to six cards."),
            say("Tap each card that you play on the reader."),
            say("Discard any, then press OK."),
        ),
        "trophy",
    ),
    Lesson(
        say("Names matter"),
        (
            say("A Bribe, Trap or Chase card names who may play it."),
            say("One of them must be a character of yours."),
        ),
        "bribe",
    ),
    Lesson(
        say("Start a chase"),
        (
            say("Play a Monster while an NPC is in play, or a Trap and then a Bribe."),
            say("Each card already in the chase adds 1 to yours."),
        ),
        "chase",
    ),
    Lesson(
        say("Unmask the culprit"),
        (
            say("After your Trap's chase, accuse an NPC."),
            say("If nobody has the Acquittal, the game ends. So be ahead!"),
        ),
        "accusation",
    ),
)


def coaching(match: Match) -> Text:
    """A line for first-timers, the first time that each thing happens."""
    position = cast(DooingPosition, match.position)
    kind = type(position.phase)
    if kind is Turn:
        return _on_a_turn(match, position)
    if times_left(match, kind):
        return ""
    if kind is Chasing:
        return say("Each card already in the chase adds 1 to yours.")
    if kind is Accused:
        return say("Anybody may acquit. If nobody does, the game ends.")
    if position.act is Act.EARLY or not position.npcs:
        return say("The chase is over, and your turn goes on.")
    return say("An Accusation can end the game, so be ahead.")


def _on_a_turn(match: Match, position: DooingPosition) -> Text:
    turns = sum(isinstance(step.move, End) for step in match.recent_steps())
    if turns >= len(position.seated):
        return ""
    if position.this_turn:
        return say("Done? Discard any cards, then press OK.")
    if not turns:
        return say("Deal five cards each, and turn one up as the discard.")
    return say("A card with names on it must name a character of yours.")
