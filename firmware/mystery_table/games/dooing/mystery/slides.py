"""The opening, each clue and the ending, a screen at a time."""

# Spoken.

from collections.abc import Iterator

from mystery_engine.dooing.mystery.clues import Cleared, Clue, Glimpse, Interview, Search, Trace
from mystery_engine.dooing.mystery.phases import Ending
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.dooing.phases import Over
from mystery_engine.match import Step
from mystery_engine.phrase import Text, say
from mystery_table.art.palette import GREEN, LIME, MIST, ORANGE, PINK, PURPLE, TEAL, YELLOW
from mystery_table.games.dooing.mystery.ending import Point, Solution, verdict
from mystery_table.games.dooing.mystery.names import sentences
from mystery_table.games.dooing.mystery.notebook import crossed_by_table, shown_by, story_of
from mystery_table.games.dooing.mystery.pictures import Picture, monster_of, picture_of
from mystery_table.games.dooing.mystery.story import HOW_TO_REASON, Story
from mystery_table.games.dooing.mystery.views import Slide


def opening(position: MysteryPosition, guided: bool) -> Iterator[Slide]:
    story = story_of(position)
    premise, faces = story.premise(), tuple(picture_of(story, one) for one in story.case.suspects)
    yield Slide(
        "premise",
        story.title,
        LIME,
        monster_of(story),
        sentences(premise[:3]),
        sentences(premise[3:]),
    )
    yield Slide("suspects", say("Who did it?"), PURPLE, fact=sentences(story.task()), row=faces)
    if not guided:
        return
    alibis, traces = sentences(HOW_TO_REASON[:2]), sentences(HOW_TO_REASON[2:])
    yield Slide("alibis", say("Catch the liar"), TEAL, Picture("alibi"), fact=alibis)
    things = tuple(picture_of(story, thing) for thing in story.case.evidence)
    yield Slide("evidence", say("Or match the evidence"), GREEN, fact=traces, row=things)
    ways = (
        say("Once you are sure, spring a Trap, and play an Accusation right after its chase."),
        say("Or wait for midnight, and name the culprit together."),
    )
    yield Slide("winning", say("Then unmask them!"), ORANGE, Picture("trap"), fact=sentences(ways))


def of_step(step: Step) -> Iterator[Slide]:
    """Each clue that a move turned up and then, on easy, whom it rules out."""
    before, after = step.before, step.after
    if not isinstance(before, MysteryPosition) or not isinstance(after, MysteryPosition):
        return
    if not (clues := [event for event in after.happened if isinstance(event, Clue)]):
        return
    story, known = story_of(after), crossed_by_table(before)
    yield from (of_clue(story, clue) for clue in clues)
    out = crossed_by_table(after)
    if (new := [one for one in out if one not in known]) and not isinstance(clues[0], Cleared):
        left = [one for one in story.case.suspects if one not in out]
        reasons = list(dict.fromkeys(out[one] for one in new))
        if len(left) == 1:
            reasons.append(say("It must be {suspect}!", suspect=story.name(left[0])))
        faces = (picture_of(story, one, False if one in out else None) for one in (*new, *left))
        yield Slide(
            "cross-off", say("Cross them off!"), ORANGE, fact=sentences(reasons), row=tuple(faces)
        )


def of_clue(story: Story, clue: Clue) -> Slide:
    told, row = story.told(clue), shown_by(story, clue)
    match clue:
        case Interview(suspect, alibi):
            face, place = picture_of(story, suspect), picture_of(story, alibi)
            return Slide(
                "interview",
                told.heading,
                PURPLE,
                face,
                told.aside,
                told.fact,
                row,
                place,
                announced=False,
            )
        case Search(searched) | Glimpse(searched):
            return Slide(
                "search",
                told.heading,
                GREEN,
                picture_of(story, searched),
                told.aside,
                told.fact,
                row,
                announced=False,
            )
        case Trace():
            return Slide("trace", told.heading, LIME, monster_of(story), told.aside, told.fact, row)
        case Cleared(suspect):
            cost = say("Midnight comes nearer. One more mistake, and the monster wins.")
            fact = sentences((told.fact, cost))
            return Slide(
                "cleared", told.heading, MIST, picture_of(story, suspect, False), told.aside, fact
            )


def ending(position: MysteryPosition, solution: Solution) -> Iterator[Slide]:
    story, named = solution.story, position.inquiry.named
    culprit = picture_of(story, solution.secret.culprit)
    if named and isinstance(position.phase, Over) and position.phase.ending is Ending.ESCAPED:
        told = story.told(Cleared(named))
        yield Slide(
            "wrong-suspect",
            told.heading,
            MIST,
            picture_of(story, named, False),
            told.aside,
            told.fact,
        )
    title = say("Off with the mask!")
    fact = sentences((solution.unmasking(), verdict(position)))
    yield Slide("unmasking", title, YELLOW, culprit, fact=fact, mask=monster_of(story))
    confession = say("“{words}”", words=sentences(solution.confession()))
    yield Slide("confession", say("But why?"), PINK, culprit, story.crime.oddity, confession)
    yield from _explained(story, say("What your clues showed"), TEAL, solution.shown_by())
    yield from _explained(story, say("What you missed"), ORANGE, solution.missed())


def _explained(
    story: Story, title: Text, colour: str, points: tuple[Point, ...]
) -> Iterator[Slide]:
    """At most three points to a screen, shared out evenly."""
    screens = -(-len(points) // 3)
    for at in range(screens):
        some = points[at * len(points) // screens : (at + 1) * len(points) // screens]
        faces = (picture_of(story, one.card, one.guilty) for one in some if one.card)
        yield Slide(
            "explanation",
            title,
            colour,
            fact=sentences([one.text for one in some]),
            row=tuple(faces),
        )
