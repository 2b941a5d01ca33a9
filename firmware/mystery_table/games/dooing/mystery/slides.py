"""Each clue and each deduction, a screen at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from mystery_engine.dooing.mystery.clues import Answer, Clue, Innocent, Known, Trace
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.phrase import Text, say
from mystery_table.art.palette import BLUE, LIME, MIST, ORANGE, PINK, PURPLE, YELLOW
from mystery_table.games.dooing.mystery import telling
from mystery_table.games.dooing.mystery.explaining.parts import Explanation, is_plain
from mystery_table.games.dooing.mystery.names import neither, sentences
from mystery_table.games.dooing.mystery.notebook import is_easy, marks, marks_of, note_line, town_of
from mystery_table.games.dooing.mystery.pictures import Mark, Picture, picture_of
from mystery_table.games.dooing.mystery.plots import solver_of
from mystery_table.games.dooing.mystery.reasoning.steps import steps
from mystery_table.games.dooing.mystery.story import Story, story_of
from mystery_table.games.dooing.mystery.views import Slide, TownView


def line_up(story: Story, cards: Sequence[str], clues: Sequence[Clue]) -> tuple[Picture, ...]:
    """Shows some cards with the marks that the clues give them."""
    found = marks_of(story.case, *clues)
    return tuple(picture_of(story, card, found.get(card)) for card in cards)


def of_turn(before: MysteryPosition, after: MysteryPosition) -> Iterator[Slide]:
    """Yields the clue that a turn gave and then, on easy, what follows from it."""
    story = story_of(after)
    for clue in after.heard[len(before.heard) :]:
        yield of_clue(story, clue, before.heard)
    if is_easy(after):
        yield from _reasoning(story, before, after)


def of_clue(story: Story, clue: Clue, earlier: tuple[Clue, ...]) -> Slide:
    fact, colour = telling.told(story, clue, earlier)
    match clue:
        case Answer(witness):
            cells = zip(story.case.places, note_line(story, clue).cells, strict=True)
            row = (
                picture_of(story, place, None if fits else Mark.CROSSED) for place, fits in cells
            )
            face, voice = picture_of(story, witness), story.voice(witness)
            return Slide(
                "answer", story.name(witness), PURPLE, face, fact, colour, (*row,), voice=voice
            )
        case Trace(card, False, warm) if card in story.case.things:
            title, ground = (say("Warm!"), ORANGE) if warm else (say("Cold!"), BLUE)
            things = line_up(story, story.case.things, (*earlier, clue))
            monster = picture_of(story, story.case.monster, monster=True)
            return Slide("warm" if warm else "cold", title, ground, monster, fact, colour, things)
        case Trace(card, found):
            mark = marks_of(story.case, clue)[card]
            title = say("A trace!") if found else say("No trace")
            return Slide(
                "trace", title, LIME if found else MIST, picture_of(story, card, mark), fact, colour
            )
        case Innocent(suspect):
            face = picture_of(story, suspect, Mark.CROSSED)
            return Slide("innocent", say("Snap! It breaks free!"), ORANGE, face, fact, colour)
        case Known(ruled_out=out):
            case, title = story.case, say("A fact about the mastermind")
            cards = next(one for one in (case.suspects, case.things, case.places) if out[0] in one)
            left = line_up(story, cards, (*earlier, clue))
            return Slide(
                "mastermind", title, PINK, Picture("mastermind"), fact, row=left, needed=True
            )


def of_step(
    position: MysteryPosition, explanation: Explanation, title: Text, *, briefly: bool = False
) -> Iterator[Slide]:
    """Told `briefly`, the clues are shown and not spoken."""
    parts = [*explanation.parts()]
    for part in parts:
        so = explanation.conclusion if part is parts[-1] else ""
        spoken = sentences(part.gist if briefly else part.words, so) or part.words
        if part.lit:
            fact = sentences(part.words, so)
            town = _before_the_wind(position, explanation, part.lit)
            yield Slide("on-the-map", title, YELLOW, fact=fact, town=town, spoken=spoken)
        elif so:
            [found] = explanation.situation.row([explanation.step.answer])
            yield Slide(
                "deduction", title, YELLOW, found, so, part.words, aside_first=True, spoken=spoken
            )
        else:
            yield Slide("ruling-out", title, YELLOW, fact=part.words, row=part.row, spoken=spoken)


def _before_the_wind(
    position: MysteryPosition, explanation: Explanation, lit: tuple[str, ...]
) -> TownView:
    """The rule speaks of where the traces were, so its map puts them back there."""
    town, now = town_of(position), explanation.situation.now
    found = {one.card.id: one.mark for one in town.ring if one.card}
    ring = (
        one._replace(mark=found[now(one.card.id)]) if one.card and at % 2 == 0 else one
        for at, one in enumerate(town.ring)
    )
    return replace(town, ring=tuple(ring), lit=lit)


def _reasoning(story: Story, before: MysteryPosition, after: MysteryPosition) -> Iterator[Slide]:
    solver, had = solver_of(after), marks(before)
    known = {step.lead for step in steps(solver, before.clues)}
    new = [step for step in steps(solver, after.clues) if step.lead not in known]
    for step in (step for step in new if not is_plain(step)):
        # They have only just heard the clues, and a child can hold no more than two in mind.
        why = Explanation(story, solver, step, after.clues)
        yield from of_step(after, why, say("Aha!"), briefly=len(why.clues) > 2)
    said = marks_of(story.case, *after.heard)
    out = [
        card
        for card, mark in marks(after).items()
        if mark is Mark.CROSSED and had.get(card) is not mark and card not in said
    ]
    if out and not new:
        so = say("After that clue, it cannot be {cards}.", cards=neither([*map(story.the, out)]))
        row = tuple(picture_of(story, card, Mark.CROSSED) for card in out)
        yield Slide("cross-off", say("Cross them off!"), ORANGE, fact=so, row=row)
