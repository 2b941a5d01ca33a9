"""The opening and each clue, a screen at a time."""

from collections.abc import Iterator

from mystery_engine.dooing.mystery.clues import Answer, Clue, Innocent, Known, Trace
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.phrase import Text, say
from mystery_table.art.palette import BLUE, GREEN, LIME, MIST, ORANGE, PINK, PURPLE, TEAL, YELLOW
from mystery_table.games.dooing.mystery import lessons, telling
from mystery_table.games.dooing.mystery.codes import EPISODES
from mystery_table.games.dooing.mystery.names import either, sentences
from mystery_table.games.dooing.mystery.notebook import is_easy, marks, note_line, town_of
from mystery_table.games.dooing.mystery.pictures import Mark, Picture, picture_of
from mystery_table.games.dooing.mystery.plots import plot_of, solver_of
from mystery_table.games.dooing.mystery.reasoning.steps import Step, steps
from mystery_table.games.dooing.mystery.story import Story, story_of
from mystery_table.games.dooing.mystery.views import Slide


def opening(position: MysteryPosition, guided: bool) -> Iterator[Slide]:
    story = story_of(position)
    yield premise(story, guided)
    if guided:
        yield from _lessons(position, story)
    yield from season_so_far(story)
    yield from rules(position)


def _lessons(position: MysteryPosition, story: Story) -> Iterator[Slide]:
    """These are just enough for a first turn. The table teaches the rest as it comes up."""
    case = story.case
    clock = say("You have {n} turns until midnight.", n=case.turns)
    faces = tuple(picture_of(story, suspect) for suspect in case.suspects)
    yield Slide(
        "aim", say("Who did it?"), PURPLE, fact=sentences(*lessons.AIM.lines[:2], clock), row=faces
    )
    laying = sentences(*lessons.TOWN.lines[:2])
    yield Slide("town", lessons.TOWN.title, GREEN, fact=laying, town=town_of(position))
    watching = sentences(telling.GIVEN[2], telling.GIVEN[0])
    yield Slide(
        "watching",
        say("Nosy neighbours"),
        GREEN,
        fact=watching,
        town=town_of(position, case.suspects[0]),
    )
    ways = sentences(
        say("To find where somebody or something was, tap a suspect and then that card."),
        say("To find out about the monster, tap a Trap and chase it."),
    )
    row = Picture("npc", say("Ask")), Picture("trap", say("Chase"))
    yield Slide("turn", say("On your turn"), ORANGE, fact=ways, row=row)


def premise(story: Story, at_length: bool) -> Slide:
    crime = sentences(story.of_crime("deed"), story.of_crime("oddity"))
    arrival = say("Here comes {monster}!", monster=story.monster)
    entrance = sentences(arrival, story.entrance)
    monster = picture_of(story, story.case.monster, monster=True)
    spoken = sentences(entrance if at_length else arrival, crime)
    return Slide(
        "premise", story.title, LIME, monster, crime, entrance, aside_first=True, spoken=spoken
    )


def rules(position: MysteryPosition) -> Iterator[Slide]:
    """Yields all that is special to this case."""
    story, plot = story_of(position), plot_of(position)
    yield Slide("rule", plot.name, TEAL, Picture("notebook"), sentences(*plot.rule))
    if story.case.before:
        row = tuple(picture_of(story, card) for card in story.case.before)
        yield Slide(
            "whirlwind",
            say("The whirlwind"),
            BLUE,
            fact=sentences(*telling.whirlwind(story)),
            row=row,
        )


def season_so_far(story: Story) -> Iterator[Slide]:
    case = story.case
    if not case.episode:
        return
    title = say("Case {n} of {all}", n=case.episode, all=EPISODES)
    news: Text = say(
        "Somebody is behind all these monsters. Each case that you solve tells you more."
    )
    if case.episode == EPISODES:
        news = say("Tonight the mastermind is in the suit!")
    elif case.escaped:
        news = say(
            "{suspect} got away, and may strike again.", suspect=story.short(case.escaped[-1])
        )
    elif case.caught:
        news = say("{suspect} is out on bail.", suspect=story.short(case.caught[-1]))
    facts = sentences(*(telling.fact(story, fact) for fact in case.earned))
    picture = None if len(case.earned) > 2 else Picture("mastermind")
    yield Slide("season", title, PINK, picture, sentences(news, facts), spoken=news)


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
        case Trace(card, found):
            mark = Mark.TICKED if found else Mark.CROSSED
            if card in story.case.places:
                mark = Mark.TRACKS if found else Mark.QUIET
            title = say("A trace!") if found else say("No trace")
            return Slide(
                "trace", title, LIME if found else MIST, picture_of(story, card, mark), fact, colour
            )
        case Innocent(suspect):
            face = picture_of(story, suspect, Mark.CROSSED)
            return Slide("innocent", say("Snap! It breaks free!"), ORANGE, face, fact, colour)
        case Known():
            return Slide(
                "mastermind", say("A fact about the mastermind"), PINK, Picture("mastermind"), fact
            )


def of_step(story: Story, step: Step, title: Text, *, with_clues: bool = True) -> Slide:
    clues = sentences(*(telling.reported(story, one) for one in step.clues if with_clues))
    so = telling.conclusion(story, step)
    found = picture_of(story, step.found[next(iter(step.lead.finds))])
    why = sentences(clues, telling.reason(story, step))
    return Slide(
        "deduction", title, YELLOW, found, so, why, aside_first=True, spoken=sentences(why, so)
    )


def _reasoning(story: Story, before: MysteryPosition, after: MysteryPosition) -> Iterator[Slide]:
    solver, had = solver_of(after), marks(before)
    known = {step.lead for step in steps(solver, before.clues)}
    new = [step for step in steps(solver, after.clues) if step.lead not in known]
    yield from (of_step(story, step, say("Aha!")) for step in new)
    said = {getattr(clue, "card", None) or getattr(clue, "suspect", None) for clue in after.heard}
    out = [
        card
        for card, mark in marks(after).items()
        if mark is Mark.CROSSED and had.get(card) is not mark and card not in said
    ]
    if out and not new:
        why = say("After that clue, it cannot be {cards}.", cards=either([*map(story.the, out)]))
        row = tuple(picture_of(story, card, Mark.CROSSED) for card in out)
        yield Slide("cross-off", say("Cross them off!"), ORANGE, fact=why, row=row)
