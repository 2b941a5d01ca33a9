"""Hints climb: whom to ask, then which clues to put together, then the deduction."""

from collections.abc import Iterator
from typing import cast

from mystery_engine.dooing.mystery.case import Secret
from mystery_engine.dooing.mystery.clues import Trace
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.phrase import Text, say
from mystery_table.art.palette import LIME, ORANGE, YELLOW
from mystery_table.games.dooing.mystery import telling
from mystery_table.games.dooing.mystery.names import sentences
from mystery_table.games.dooing.mystery.pictures import picture_of
from mystery_table.games.dooing.mystery.plots import solver_of
from mystery_table.games.dooing.mystery.reasoning.questions import (
    Question,
    best_of,
    questions,
    weigh,
)
from mystery_table.games.dooing.mystery.reasoning.steps import open_lead, steps
from mystery_table.games.dooing.mystery.slides import of_step
from mystery_table.games.dooing.mystery.story import Story, story_of
from mystery_table.games.dooing.mystery.views import Slide


def hints(position: MysteryPosition) -> Iterator[Slide]:
    """Yields every hint that the table has for this turn, the gentlest first."""
    solver, story = solver_of(position), story_of(position)
    lead = open_lead(solver, position.clues)
    if lead and position.turns_left:
        question = story.fill(lead[0].question, lead[1])
        yield _whom_to_ask(story, position, question, best_question(position))
    else:
        enough = say("You know enough to unmask the monster.")
        advice = say("There is no time to be sure. Make your best guess.") if lead else enough
        yield Slide(
            "hint",
            say("A hint"),
            LIME,
            picture_of(story, story.case.monster, monster=True),
            fact=advice,
        )
    settled = [*steps(solver, position.clues)]
    # The latest step is the one that a gang is stuck on, unless it needs the whole answer.
    for step in reversed(settled) if lead else settled:
        if len(step.clues) > 1:
            clues = sentences(*(telling.reported(story, clue) for clue in step.clues))
            yield Slide("hint-clues", say("Put these together"), YELLOW, fact=clues)
        yield of_step(story, step, say("What follows"), with_clues=len(step.clues) < 2)


def best_question(position: MysteryPosition) -> Question:
    """Of the questions that look equally good, the table suggests the one that turns out best.

    That is why a gang that follows every hint is always in time.
    """
    solver, secret = solver_of(position), cast(Secret, position.secret)
    weighed = weigh(solver, position.clues, [*questions(position, True, True)])
    values = solver.logic.leads[weighed.lead].values()

    def left_after(question: Question) -> tuple[int, int]:
        trace = Trace(question.about, question.about in secret.traces)
        clue = secret.answer(position.case, *question) if question.witness else trace
        live = solver.live((*position.clues, clue))
        return sum(bool(some & live) for some in values), live.bit_count()

    return min(best_of(weighed, position), key=left_after)


def _whom_to_ask(story: Story, position: MysteryPosition, lead: Text, ask: Question) -> Slide:
    about, row = story.the(ask.about), [picture_of(story, ask.about)]
    if ask.witness:
        who, row = story.short(ask.witness), [picture_of(story, ask.witness), *row]
        advice = say("Ask {witness} about {it}.", witness=who, it=about)
        if ask.bribed:
            advice = say("Tap a Bribe, then ask {witness} about {it}.", witness=who, it=about)
    elif position.runners:
        advice = say("Run, and choose {it}.", it=about)
    else:
        advice = say("Spring a Trap. In the chase, choose {it}.", it=about)
    return Slide("hint-ask", say("A hint"), ORANGE, fact=sentences(lead, advice), row=tuple(row))
