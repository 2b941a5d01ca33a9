"""Hints climb: whom to ask, then which clues to put together, then the deduction."""

from collections.abc import Iterator, Sequence
from typing import cast

from mystery_engine.dooing.mystery.case import Secret
from mystery_engine.dooing.mystery.clues import Clue, Innocent
from mystery_engine.dooing.mystery.moves import Spring
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.phrase import Text, say
from mystery_table.art.palette import LIME, ORANGE, YELLOW
from mystery_table.games.dooing.mystery import telling
from mystery_table.games.dooing.mystery.explaining.parts import Explanation, is_plain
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

# With this many turns left, a hint begins to use the answer.
_HURRY = 8
# More clues than this are no help in a heap, and are given only with what each of them shows.
_MOST_RECALLED = 5


def hints(position: MysteryPosition) -> Iterator[Slide]:
    """Yields every hint that the table has for this turn, the gentlest first.

    Whom to ask next gives away what the clues have shown, so a new deduction comes before it.
    """
    solver, story = solver_of(position), story_of(position)
    told = {step.lead for step in steps(solver, _clues_at_the_last_hint(position))}
    settled = [step for step in steps(solver, position.clues) if not is_plain(step)]
    for step in (step for step in settled if step.lead not in told):
        why = Explanation(story, solver, step, position.clues)
        if 1 < len(why.clues) <= _MOST_RECALLED:
            clues = sentences(*(telling.reported(story, clue) for clue in why.clues))
            yield Slide("hint-clues", say("Put these together"), YELLOW, fact=clues)
        yield from of_step(position, why, say("What follows"))
    if not (lead := open_lead(solver, position.clues)):
        [named] = solver.solutions(solver.live(position.clues))
        row = tuple(picture_of(story, card) for card in named.cards)
        enough = say("That is all of it. Now unmask the monster!")
        yield Slide("hint-answer", say("A hint"), LIME, fact=enough, row=row)
    elif position.turns_left:
        question = story.fill(lead[0].question, lead[1])
        yield _whom_to_ask(story, position, question, best_question(position))
    else:
        monster = picture_of(story, story.case.monster, monster=True)
        guess = say("There is no time to be sure. Make your best guess.")
        yield Slide("hint-guess", say("A hint"), LIME, monster, guess)


def _clues_at_the_last_hint(position: MysteryPosition) -> Sequence[Clue]:
    """Every turn gives a clue, except for a Trap that has nobody left to clear."""
    turn = max((at for at in position.hints if at < len(position.turns)), default=0)
    traps = sum(isinstance(one, Spring) for one in position.turns[:turn])
    cleared = sum(isinstance(one, Innocent) for one in position.heard)
    return *position.case.known, *position.heard[: turn - max(0, traps - cleared)]


def best_question(position: MysteryPosition) -> Question:
    """Gives the question that looks best or, once time is short, the one that turns out best.

    That keeps a gang that follows every hint in time. Done sooner, it would give the answer away,
    since the first thing that it told a runner to check would nearly always be the monster's.
    """
    solver, case, secret = solver_of(position), position.case, cast(Secret, position.secret)
    weighed = weigh(solver, position.clues, [*questions(position, True, True)])
    if position.turns_left > _HURRY:
        return best_of(weighed, position)[0]
    now = solver.live(position.clues)
    values = [some for some in solver.logic.leads[weighed.lead].values() if some & now]

    def left_after(question: Question) -> tuple[int, int]:
        clue = (
            secret.answer(case, *question)
            if question.witness
            else secret.trace(case, question.about)
        )
        live = solver.live((*position.clues, clue), now)
        return sum(bool(some & live) for some in values), live.bit_count()

    return min(best_of(weighed, position, 0), key=left_after)


def _whom_to_ask(story: Story, position: MysteryPosition, lead: Text, ask: Question) -> Slide:
    about, row = story.the(ask.about), [picture_of(story, ask.about)]
    if ask.witness:
        who, row = story.short(ask.witness), [picture_of(story, ask.witness), *row]
        advice = say("Ask {witness} about {it}.", witness=who, it=about)
        if ask.bribed:
            advice = say("Tap a Bribe, then ask {witness} about {it}.", witness=who, it=about)
    elif position.runners:
        advice = say("Run, and check {it}.", it=about)
    else:
        advice = say("Spring a Trap. In the chase, check {it}.", it=about)
    return Slide("hint-ask", say("A hint"), ORANGE, fact=sentences(lead, advice), row=tuple(row))
