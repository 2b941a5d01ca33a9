"""A deduction, in words and on the screen. A long one is told a stage at a time."""

from collections.abc import Iterator, Sequence

from mystery_engine.dooing.mystery.clues import Answer, Clue
from mystery_engine.phrase import Text, say
from mystery_table.art.palette import YELLOW
from mystery_table.games.dooing.mystery.names import either, listed, sentences
from mystery_table.games.dooing.mystery.pictures import Mark, Picture, picture_of
from mystery_table.games.dooing.mystery.reasoning.deductions import CAUGHT, REVERSE, SUPPOSE
from mystery_table.games.dooing.mystery.reasoning.solver import Solver
from mystery_table.games.dooing.mystery.reasoning.stages import Stage, stages
from mystery_table.games.dooing.mystery.reasoning.steps import Step
from mystery_table.games.dooing.mystery.story import Story
from mystery_table.games.dooing.mystery.telling import reported
from mystery_table.games.dooing.mystery.views import Slide


def is_plain(step: Step) -> bool:
    """Such a step would only say its clue again."""
    return step.deduction is CAUGHT and "place" not in step.lead.finds


def of_step(
    story: Story,
    solver: Solver,
    step: Step,
    title: Text,
    heard: Sequence[Clue] | None = None,
    *,
    recalled: bool = False,
) -> Iterator[Slide]:
    """Clues that were not `heard` are marked as missed. `recalled` ones have just been told."""
    parts = [*_stages_told(story, solver, step, heard)]
    for words, row in parts[:-1]:
        yield Slide("ruling-out", title, YELLOW, fact=words, row=row)
    if parts:
        yield concluding(story, step, title, parts[-1][0])
    else:
        why = reason(story, step) if recalled else grounds(story, step, heard)
        yield concluding(story, step, title, why)


def concluding(story: Story, step: Step, title: Text, why: Text) -> Slide:
    so = sentences(*(story.fill(one, step.found) for one in step.conclusions))
    found = picture_of(story, _answer(step))
    return Slide(
        "deduction", title, YELLOW, found, so, why, aside_first=True, spoken=sentences(why, so)
    )


def explained(
    story: Story, solver: Solver, step: Step, heard: Sequence[Clue] | None = None
) -> Text:
    return sentences(*(one.spoken or one.fact for one in of_step(story, solver, step, "", heard)))


def reason(story: Story, step: Step) -> Text:
    return sentences(step.deduction.reason, _the_wind(story, step, step.clues))


def grounds(story: Story, step: Step, heard: Sequence[Clue] | None = None) -> Text:
    """Gives all of a step's clues at once, with its reason."""
    clues = _recalled(story, step.clues, step.lies, heard)
    if not step.rivals:
        return sentences(clues, reason(story, step))
    out = _rules_out(story, [one for one in step.rivals if one != _answer(step)])
    return sentences(reason(story, step), _leaves(story, step.rivals), clues, out)


def _stages_told(
    story: Story, solver: Solver, step: Step, heard: Sequence[Clue] | None
) -> Iterator[tuple[Text, tuple[Picture, ...]]]:
    """Gives each stage's words, and a row of the cards that it speaks of."""
    found = stages(solver, step)
    # An answer is called a lie only if that was known before this step.
    lies = solver.lies(step.lies, solver.live((), step.wrong))
    rivals = {_answer(step), *(card for stage in found for card in stage.out)}
    cards = left = [card for card in story.case.face_up if card in rivals]
    opening = sentences(
        story.fill(step.lead.question, step.found), step.deduction.reason if step.rivals else ""
    )
    for stage in found:
        left = [card for card in left if card not in stage.out]
        if stage.supposed:
            outcome: Text = say("That will not do.")
        elif not stage.out:
            outcome = say("Only a few answers fit that.")
        else:
            is_shorter = 1 < len(left) < len(stage.out)
            outcome = _leaves(story, left) if is_shorter else _rules_out(story, stage.out)
        words = sentences(
            opening if stage is found[0] else "",
            _supposing(story, stage),
            _recalled(story, stage.clues, lies, heard),
            _because(solver, step, stage, lies),
            _the_wind(story, step, stage.clues),
            outcome,
        )
        if stage.out:
            row = (picture_of(story, one, None if one in left else Mark.CROSSED) for one in cards)
        else:
            shown = stage.supposed or [getattr(clue, "card", "") for clue in stage.clues]
            row = (picture_of(story, card) for card in shown)
        yield words, tuple(row)


def _because(solver: Solver, step: Step, stage: Stage, known_lies: Sequence[Clue]) -> Text:
    if stage.builds_on:
        why = step.deduction.reason if step.deduction is not SUPPOSE else ""
        return sentences(say("Now think of all those clues together."), why)
    if not set(stage.clues).isdisjoint(known_lies):
        return REVERSE.reason
    answers = [clue for clue in stage.clues if isinstance(clue, Answer)]
    if not solver.live(answers, ~solver.with_a_lie(answers)):
        return say("Those cannot all be true.")
    return ""


def _supposing(story: Story, stage: Stage) -> Text:
    if not stage.supposed:
        return ""
    could = say("Could it be {cards}?", cards=listed([*map(story.the, stage.supposed)]))
    then = say("Then {cards} would be guilty.", cards=either([*map(story.the, stage.guilty)]))
    return sentences(could, then if len(stage.guilty) <= 2 else "")


def _recalled(
    story: Story, clues: Sequence[Clue], lies: Sequence[Clue], heard: Sequence[Clue] | None
) -> Text:
    missed = [one for one in clues if heard is not None and one not in heard]

    def recalled(clue: Clue) -> Text:
        return sentences(reported(story, clue), say("That was a lie.") if clue in lies else "")

    had = (recalled(one) for one in clues if one not in missed)
    return sentences(*had, say("You missed this:") if missed else "", *map(recalled, missed))


def _the_wind(story: Story, step: Step, clues: Sequence[Clue]) -> Text:
    """After a whirlwind, a witness's places are not those that the conclusion names."""
    places = any(
        isinstance(one, Answer) or getattr(one, "card", "") in story.case.places for one in clues
    )
    # Two answers clash wherever the wind has left things.
    is_needed = "now" not in step.lead.finds and step.deduction.name != "clash"
    return say("Count back for the wind.") if story.case.before and places and is_needed else ""


def _answer(step: Step) -> str:
    return step.found[next(iter(step.lead.finds))]


def _leaves(story: Story, cards: Sequence[str]) -> Text:
    return say("That leaves {cards}.", cards=either([*map(story.the, cards)]))


def _rules_out(story: Story, cards: Sequence[str]) -> Text:
    return say("That rules out {cards}.", cards=listed([*map(story.the, cards)]))
