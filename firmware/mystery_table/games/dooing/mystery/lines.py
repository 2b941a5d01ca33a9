"""What the host says in a mystery. The story itself is spoken by its slides."""

from collections.abc import Iterator, Sequence
from typing import cast

from mystery_engine.dooing.mystery.clues import Clue
from mystery_engine.dooing.mystery.moves import Case, Secret
from mystery_engine.dooing.mystery.phases import RoundBegan
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.match import Match, Step
from mystery_engine.phrase import say, say_n
from mystery_table.games.dooing import lines as printed
from mystery_table.games.dooing.mystery.views import Slide
from mystery_table.sound.line import Line, line


def lines(steps: Sequence[Step], match: Match) -> Iterator[Line]:
    position = cast(MysteryPosition, match.position)
    if position.past_midnight or is_opening(match):
        return
    events = [event for step in steps for event in step.after.happened]
    for event in events:
        if isinstance(event, RoundBegan):
            yield _clock(event.left)
    if any(isinstance(event, Clue) for event in events):
        # The clue is the news, so the card's own joke is left out.
        told = (one for step in steps for one in printed.of_step(step, last=False))
        yield from (one for one in told if not one.extra)
    else:
        yield from printed.lines(steps, match)


def is_opening(match: Match) -> bool:
    """Nothing has been played or taken back since the case was written."""
    return isinstance(next(match.recent_entries(), None), Case | Secret | None)


def of_slide(slide: Slide) -> Iterator[Line]:
    if slide.announced:
        yield line(slide.title, shown=True)
    if slide.aside:
        # An interview's alibi is in the suspect's own words, so those are never left out.
        yield line(slide.aside, extra=slide.alibi is None and bool(slide.fact), shown=True)
    yield line(slide.fact, shown=True)
    if slide.footer:
        yield line(slide.footer, shown=True)


def _clock(left: int) -> Line:
    if left == 1:
        return line(say("It is nearly midnight. This is the last round!"))
    return line(say_n("{n} round until midnight.", "{n} rounds until midnight.", left))
