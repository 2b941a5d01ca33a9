"""A line for first-timers, the first time that each thing happens."""

from mystery_engine.dominoes import phases as dominoes
from mystery_engine.dominoes.position import DominoesPosition
from mystery_engine.dooing import phases as dooing
from mystery_engine.dooing.moves import End
from mystery_engine.dooing.position import DooingPosition
from mystery_engine.match import Match
from mystery_engine.phrase import Text, say


def coaching(match: Match) -> Text:
    position = match.position
    if isinstance(position, DominoesPosition):
        return _in_dominoes(match, position)
    return _in_the_dooing(match, position) if isinstance(position, DooingPosition) else ""


def _in_dominoes(match: Match, position: DominoesPosition) -> Text:
    if isinstance(position.phase, dominoes.Opening):
        return say("Take five tiles each. Tap the double on the reader.")
    if isinstance(position.phase, dominoes.Bonus):
        first = not _times_left(match, dominoes.Bonus)
        return say("Take the figure! It is worth 2 tiles at the end.") if first else ""
    if len(position.played) <= len(position.seated):
        return say("Tap your tile, then lay it. Press OK for each tile that you draw.")
    return ""


def _in_the_dooing(match: Match, position: DooingPosition) -> Text:
    kind = type(position.phase)
    if kind is dooing.Turn:
        return _on_a_turn(match, position)
    if _times_left(match, kind):
        return ""
    if kind is dooing.Chasing:
        return say("Each card already in the chase adds 1 to yours.")
    if kind is dooing.Accused:
        return say("Anybody may acquit. If nobody does, the game ends.")
    if position.act is dooing.Act.EARLY or not position.npcs:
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


def _times_left(match: Match, phase: type) -> int:
    """How often the game has come out of this kind of phase."""
    return sum(
        type(getattr(step.before, "phase", None)) is phase
        and type(getattr(step.after, "phase", None)) is not phase
        for step in match.recent_steps()
    )
