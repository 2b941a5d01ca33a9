"""The end of a case in words: the verdict, the confession, and how it could have been known."""

# Spoken.

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from mystery_engine.dooing.mystery.clues import Clue
from mystery_engine.dooing.mystery.moves import Secret
from mystery_engine.dooing.mystery.phases import Ending
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.dooing.phases import Over
from mystery_engine.phrase import Text, say, say_n
from mystery_table.games.dooing.mystery.names import listed, sentences
from mystery_table.games.dooing.mystery.solver import (
    Lie,
    fewest_missed,
    lie_in,
    remaining,
    ruled_out,
)
from mystery_table.games.dooing.mystery.story import Story


class Point(NamedTuple):
    """One step of the explanation, with the card whose picture goes beside it."""

    card: str
    text: Text
    guilty: bool = True


@dataclass(frozen=True)
class Solution:
    story: Story
    secret: Secret
    found: tuple[Clue, ...]

    def unmasking(self) -> Text:
        return say("It was {suspect}!", suspect=self.story.name(self.secret.culprit))

    def confession(self) -> tuple[Text, ...]:
        """The motive, which also explains the crime's odd detail."""
        motive = self.story.crime.motives.get(self.secret.motive, ())
        return *motive, self.story.manner(self.secret.culprit).when_caught

    def shown_by(self) -> tuple[Point, ...]:
        """What the clues that the gang found did show."""
        story, culprit = self.story, self.secret.culprit
        if lie := lie_in(self.found):
            return (Point(culprit, sentences(story.lie(lie))),)
        reasons = ruled_out(story.case.suspects, self.found)
        points = [
            Point(suspect, story.why_not(suspect, reason), guilty=False)
            for suspect, reason in reasons.items()
            if not isinstance(reason, Lie)
        ]
        left = [story.name(one) for one in remaining(story.case.suspects, self.found)]
        if not points:
            return (Point("", say("Your clues ruled nobody out.")),)
        rest = say_n("That left only {names}.", "That left {names}.", len(left), names=listed(left))
        return *points, Point(culprit if len(left) == 1 else "", rest)

    def missed(self) -> tuple[Point, ...]:
        """What would have settled it. Nothing, if the gang's own clues did."""
        story = self.story
        more = fewest_missed(story.case.suspects, self.found, self.secret.clues)
        return tuple(self._missed(more)) if more else ()

    def _missed(self, more: tuple[Clue, ...]) -> Iterator[Point]:
        story, culprit = self.story, self.secret.culprit
        if lie := lie_in((*self.found, *more)):
            yield Point(culprit, sentences(story.lie(lie)))
            return
        yield from (Point("", story.fact(clue)) for clue in more)
        only = say("That would have left only {suspect}.", suspect=story.name(culprit))
        yield Point(culprit, only)


def solution_of(position: MysteryPosition) -> Solution | None:
    """None until the game is over, whatever the position holds."""
    inquiry = position.mystery
    if not position.over or inquiry is None or inquiry.secret is None:
        return None
    return Solution(Story(inquiry.case, position.deck), inquiry.secret, inquiry.found)


def verdict(position: MysteryPosition) -> Text:
    match position.phase:
        case Over(Ending.CAUGHT):
            return say("Caught in the trap! The gang wins.")
        case Over(Ending.NAMED):
            return say("Solved at midnight! The gang wins.")
        case Over(Ending.ESCAPED):
            return say("The gang named somebody else, so the monster wins.")
    return say("The case was left unsolved.")
