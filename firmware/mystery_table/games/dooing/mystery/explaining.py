"""A deduction in words. A long one comes in parts, which a child can take one at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mystery_engine.dooing.mystery.clues import Answer, Clue
from mystery_engine.phrase import Text, say
from mystery_table.games.dooing.mystery.names import either, listed, neither, sentences
from mystery_table.games.dooing.mystery.pictures import Mark, Picture, picture_of
from mystery_table.games.dooing.mystery.reasoning.deductions import CAUGHT, CLASH, REVERSE, SUPPOSE
from mystery_table.games.dooing.mystery.reasoning.solver import WIND_LEAD, Solver
from mystery_table.games.dooing.mystery.reasoning.stages import Stage, stages
from mystery_table.games.dooing.mystery.reasoning.steps import Step
from mystery_table.games.dooing.mystery.reasoning.theories import Sort
from mystery_table.games.dooing.mystery.story import Story
from mystery_table.games.dooing.mystery.telling import reported


class Part(NamedTuple):
    words: Text
    # This is enough for a gang that knows the clues.
    gist: Text
    row: tuple[Picture, ...] = ()
    # It is told over a map of the town, on which these cards are lit.
    lit: tuple[str, ...] = ()


def is_plain(step: Step) -> bool:
    """Such a step would only say its clues again."""
    return step.deduction is CAUGHT and "place" not in step.lead.finds


def conclusion(story: Story, step: Step) -> Text:
    return sentences(*(story.fill(one, step.found) for one in step.conclusions))


def explained(
    story: Story, solver: Solver, step: Step, heard: Sequence[Clue] | None = None
) -> Text:
    words = (part.words for part in parts_of(story, solver, step, heard))
    return sentences(*words, conclusion(story, step))


def parts_of(
    story: Story, solver: Solver, step: Step, heard: Sequence[Clue] | None = None
) -> list[Part]:
    """Gives all that comes before the conclusion. Clues that were not `heard` are marked so."""
    if is_plain(step) and heard is not None and set(step.clues).isdisjoint(heard):
        return [Part(a_run := say("One more chase would have shown it."), a_run)]
    lead, found = step.lead, []
    is_by_the_rule = step.deduction is lead.deduction and not lead.catches_a_lie
    if on_the_map := is_by_the_rule and lead is not WIND_LEAD:
        rule = sentences(step.deduction.reason, _leaves(story, step.rivals) if step.rivals else "")
        known = (card for name, card in step.found.items() if name not in ("before", "now"))
        found.append(Part(rule, step.deduction.reason, lit=(*known, *step.rivals)))
    opening = _where_they_would_be(story, solver, step) if on_the_map else ""
    if staged := stages(solver, step):
        opening = opening or story.fill(lead.question, step.found)
        found += _in_stages(story, solver, step, staged, opening, heard)
    elif step.clues or not on_the_map:
        out = [one for one in step.rivals if one != step.answer]
        why = sentences(
            "" if on_the_map else step.deduction.reason,
            _the_wind(story, step, step.clues),
            _outcome(story, step, step.clues, out, [step.answer]) if out else "",
        )
        found.append(
            Part(sentences(opening, _recalled(story, step.clues, step.lies, heard), why), why)
        )
    return found


def _where_they_would_be(story: Story, solver: Solver, step: Step) -> Text:
    """Some rules name a place for each suspect, to which they went if they are guilty."""
    sorts, (*_, name) = [*step.lead.finds.values()], step.lead.finds
    if not step.rivals or (sorts[0], sorts[-1]) != (Sort.SUSPECT, Sort.PLACE):
        return ""
    wrong, values = solver.live((), step.wrong), solver.logic.leads[step.lead]
    pairs = {(solver.cards[one[0]], solver.cards[one[-1]]) for one in values if values[one] & wrong}
    pairs.add((step.answer, step.found[name]))
    return sentences(
        *(
            say(
                "{suspects} would have gone to {place}.",
                suspects=either(who),
                place=story.the(place),
            )
            for place in story.case.places
            if (who := [story.the(one) for one in step.rivals if (one, place) in pairs])
        )
    )


def _in_stages(
    story: Story,
    solver: Solver,
    step: Step,
    staged: Sequence[Stage],
    opening: Text,
    heard: Sequence[Clue] | None,
) -> Iterator[Part]:
    # An answer is called a lie only if that was known before this step.
    lies = solver.lies(step.lies, solver.live((), step.wrong))
    rivals = {step.answer, *(card for stage in staged for card in stage.out)}
    cards = left = [card for card in story.case.face_up if card in rivals]
    for stage in staged:
        left = [card for card in left if card not in stage.out]
        if stage.out:
            gist = _outcome(story, step, stage.clues, stage.out, left)
            row = (picture_of(story, one, None if one in left else Mark.CROSSED) for one in cards)
        else:
            gist = (
                say("That will not do.") if stage.supposed else say("Only a few answers fit that.")
            )
            shown = stage.supposed or [getattr(clue, "card", "") for clue in stage.clues]
            row = (picture_of(story, card) for card in shown)
        words = sentences(
            opening if stage is staged[0] else "",
            _supposing(story, stage),
            _recalled(story, stage.clues, lies, heard),
            _because(solver, step, stage, lies),
            _the_wind(story, step, stage.clues),
            gist,
        )
        yield Part(words, gist if stage.out else words, tuple(row))


def _outcome(
    story: Story, step: Step, clues: Sequence[Clue], out: Sequence[str], left: Sequence[str]
) -> Text:
    subjects = {getattr(clue, "subject", "") for clue in clues}
    if step.rivals and subjects == {step.answer} and not step.lead.catches_a_lie:
        return say(
            "{suspect} fits the rule, and only the culprit does.", suspect=story.the(step.answer)
        )
    if 1 < len(left) < len(out):
        return _leaves(story, left)
    if step.lead.who_went_to:
        return say(
            "It was not {suspects} who went there.", suspects=neither([*map(story.the, out)])
        )
    return say("That rules out {cards}.", cards=listed([*map(story.the, out)]))


def _because(solver: Solver, step: Step, stage: Stage, known_lies: Sequence[Clue]) -> Text:
    if stage.builds_on:
        why = step.deduction.reason if step.deduction is not SUPPOSE and not step.rivals else ""
        return sentences(say("Now think of all those clues together."), why)
    if not set(stage.clues).isdisjoint(known_lies):
        return REVERSE.reason
    answers = [clue for clue in stage.clues if isinstance(clue, Answer)]
    if not solver.live(answers, ~solver.with_a_lie(answers)):
        return sentences(say("Those cannot all be true."), solver.logic.plot.who_lies)
    return (
        say("Those agree, and a lie would not.") if step.lead.catches_a_lie and answers[1:] else ""
    )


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
    return sentences(
        *had, say("You could still have learned this:") if missed else "", *map(recalled, missed)
    )


def _the_wind(story: Story, step: Step, clues: Sequence[Clue]) -> Text:
    """After a whirlwind, a witness's places are not those that the conclusion names."""
    places = any(
        isinstance(one, Answer) or getattr(one, "card", "") in story.case.places for one in clues
    )
    # Two answers clash wherever the wind has left things.
    is_needed = "now" not in step.lead.finds and step.deduction is not CLASH
    return say("Count back for the wind.") if story.case.before and places and is_needed else ""


def _leaves(story: Story, cards: Sequence[str]) -> Text:
    return say("That leaves {cards}.", cards=either([*map(story.the, cards)]))
