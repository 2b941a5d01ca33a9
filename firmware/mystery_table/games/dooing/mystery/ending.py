"""The end of a case: the unmasking, the confession, and how it could have been known."""

from collections.abc import Iterator

from mystery_engine.dooing.mystery.case import Secret, Solution
from mystery_engine.dooing.mystery.clues import Answer
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.phrase import Text, say, say_n
from mystery_table.art.palette import MIST, PINK, PURPLE, YELLOW
from mystery_table.games.dooing.mystery.explaining.parts import Explanation
from mystery_table.games.dooing.mystery.maker import all_clues
from mystery_table.games.dooing.mystery.names import listed, quoted, sentences
from mystery_table.games.dooing.mystery.pictures import Mark, picture_of
from mystery_table.games.dooing.mystery.plots import is_proved, solver_of
from mystery_table.games.dooing.mystery.reasoning.steps import completed, steps
from mystery_table.games.dooing.mystery.season_ending import season_ending
from mystery_table.games.dooing.mystery.slides import of_step
from mystery_table.games.dooing.mystery.story import Story, story_of
from mystery_table.games.dooing.mystery.views import Slide

_PRAISE = (
    say("It got away!"),
    say("A lucky guess!"),
    say("Well reasoned!"),
    say("Super sleuthing!"),
)
MOST_STARS = len(_PRAISE) - 1


def solution_in_words(story: Story, solution: Solution) -> Text:
    return say(
        "It was {who}, with {thing}, at {place}!",
        who=listed([*map(story.name, solution.culprits)]),
        thing=story.the(solution.thing),
        place=story.the(solution.place),
    )


def against_par(position: MysteryPosition) -> Text:
    asked = say_n("{n} question", "{n} questions", position.questions)
    return say("{asked}, par {par}", asked=asked, par=position.case.par)


def stars(position: MysteryPosition) -> int:
    """A case earns one for being solved, one for being proved, and one for keeping to par."""
    if not position.winners:
        return 0
    proved = is_proved(position)
    return 1 + proved + (proved and position.questions <= position.case.par)


def praise(position: MysteryPosition) -> Text:
    return _PRAISE[stars(position)]


def hints_used(position: MysteryPosition) -> Text:
    count = len(position.hints)
    return say_n("{n} hint", "{n} hints", count) if count else say("No hints")


def unmasking(position: MysteryPosition, secret: Secret) -> Slide:
    story = story_of(position)
    title, fact = say("Off with the mask!"), solution_in_words(story, secret.solution)
    faces = tuple(picture_of(story, one) for one in secret.culprits)
    mask = picture_of(story, story.case.monster, monster=True)
    spoken = sentences(title, say("The monster is really…"), fact)
    if position.named is None:
        # The game was ended from the menu, so the pages show the answer already.
        return Slide("unmasking", title, YELLOW, fact=fact, row=faces)
    return Slide("unmasking", title, YELLOW, fact=fact, row=faces, mask=mask, spoken=spoken)


def aftermath(position: MysteryPosition, secret: Secret) -> Iterator[Slide]:
    story, named, culprit = story_of(position), position.named, secret.culprits[-1]
    if named and not position.winners:
        answer = secret.solution.cards
        marks = [Mark.TICKED if one in answer else Mark.CROSSED for one in named.cards]
        row = tuple(picture_of(story, *one) for one in zip(named.cards, marks, strict=True))
        verdict = _so_near(marks.count(Mark.TICKED), len(answer))
        yield Slide("wrong", say("Oh no!"), MIST, fact=verdict, row=row)
        for wronged in [one for one in named.culprits if one not in answer][:1]:
            protest, face = story.says(wronged, "cleared"), picture_of(story, wronged)
            yield Slide(
                "protest", story.name(wronged), PURPLE, face, protest, voice=story.voice(wronged)
            )
    confession, oddity = story.confession(secret, bool(position.winners)), story.of_crime("oddity")
    face, voice = picture_of(story, culprit), story.voice(culprit)
    yield Slide(
        "confession",
        say("But why?"),
        PINK,
        face,
        quoted(confession),
        oddity,
        aside_first=True,
        voice=voice,
        spoken=confession,
    )
    for partner in secret.culprits[:-1]:
        other, share = (
            picture_of(story, partner),
            say("And I was the back legs. It was very dark in there."),
        )
        yield Slide(
            "partner",
            story.name(partner),
            PINK,
            other,
            quoted(share),
            voice=story.voice(partner),
            spoken=share,
        )
    yield from _how_it_is_known(position, secret)
    yield from season_ending(story, position, secret)


def _so_near(right: int, wanted: int) -> Text:
    if not right:
        return say("That was not it at all, so the monster gets away.")
    return say(
        "You had {n} of the {all} right, but that will not convict a monster.", n=right, all=wanted
    )


def _how_it_is_known(position: MysteryPosition, secret: Secret) -> Iterator[Slide]:
    for why, missed in explanations(position, secret):
        if set(why.clues) - set(position.clues):
            yield from of_step(position, why, say("What you missed"))
        elif missed:
            yield from of_step(position, why, say("What follows"))
        else:
            # A gang that made the step itself needs only to be reminded of it.
            yield from of_step(position, why, say("How you knew"), briefly=True)


def explanations(position: MysteryPosition, secret: Secret) -> Iterator[tuple[Explanation, bool]]:
    """Explains the case by the gang's own clues, and says of each step whether they missed it."""
    story, solver, heard = story_of(position), solver_of(position), position.clues
    unheard = [one for one in all_clues(position.case, secret) if one not in heard]
    # The gang may have had no Bribes left.
    free = [one for one in unheard if not (isinstance(one, Answer) and one.bribed)]
    made, has_missed = [*steps(solver, heard)], False
    for step in steps(solver, completed(solver, heard, unheard)):
        own = made.pop(0) if made and made[0].lead is step.lead else None
        why = Explanation(
            story, solver, step if has_missed else own or step, heard, () if own else free
        )
        # A step that they made in another way is news too, if this proof rests on one they missed.
        missed = own is None or bool(solver.live(why.clues, own.wrong))
        has_missed |= missed
        yield why, missed
