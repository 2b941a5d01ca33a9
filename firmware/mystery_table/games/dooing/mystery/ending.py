"""The end of a case: the unmasking, the confession, and how it could have been known."""

from collections.abc import Iterator
from dataclasses import replace

from mystery_engine.dooing.mystery.case import Secret, Solution
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.phrase import Text, say, say_n
from mystery_table.art.palette import MIST, PINK, YELLOW
from mystery_table.games.dooing.mystery.codes import EPISODES
from mystery_table.games.dooing.mystery.maker import all_clues
from mystery_table.games.dooing.mystery.names import listed, quoted, sentences
from mystery_table.games.dooing.mystery.pictures import Mark, picture_of
from mystery_table.games.dooing.mystery.plots import solver_of
from mystery_table.games.dooing.mystery.reasoning.steps import Step, completed, steps
from mystery_table.games.dooing.mystery.slides import of_clue, of_step
from mystery_table.games.dooing.mystery.story import Story, story_of
from mystery_table.games.dooing.mystery.views import Slide


def solution_in_words(story: Story, solution: Solution) -> Text:
    return say(
        "It was {who}, with {thing}, at {place}!",
        who=listed([*map(story.name, solution.culprits)]),
        thing=story.the(solution.thing),
        place=story.the(solution.place),
    )


def verdict(position: MysteryPosition, secret: Secret) -> Text:
    if position.named is None:
        return say("The case was left unsolved.")
    if position.named.matches(secret.solution):
        return say("Case closed!")
    if set(position.named.culprits) == set(secret.culprits):
        return say("You had the right face but the wrong story, so the case falls apart.")
    return say("You named somebody else, so the monster gets away.")


def against_par(position: MysteryPosition) -> Text:
    asked = say_n("{n} question", "{n} questions", position.questions)
    return say("{asked}, par {par}", asked=asked, par=position.case.par)


def praise(position: MysteryPosition) -> Text:
    if not position.winners:
        return say("The monster got away.")
    if not solver_of(position).proves(solver_of(position).live(position.clues)):
        return say("A lucky guess!")
    over = position.questions - position.case.par
    if over < 0:
        return say("{n} under par!", n=-over)
    return say("{n} over par.", n=over) if over else say("Right on par!")


def hints_used(position: MysteryPosition) -> Text:
    count = len(position.hints)
    return say_n("{n} hint", "{n} hints", count) if count else say("No hints")


def unmasking(position: MysteryPosition, secret: Secret) -> Slide:
    story = story_of(position)
    title, fact = say("Off with the mask!"), solution_in_words(story, secret.solution)
    faces = tuple(picture_of(story, one) for one in secret.culprits)
    mask = picture_of(story, story.case.monster, monster=True)
    spoken = sentences(title, say("The monster is really…"), fact)
    return Slide("unmasking", title, YELLOW, fact=fact, row=faces, mask=mask, spoken=spoken)


def aftermath(position: MysteryPosition, secret: Secret) -> Iterator[Slide]:
    story, named, culprit = story_of(position), position.named, secret.culprits[-1]
    if named and not position.winners:
        wronged = [one for one in named.culprits if one not in secret.culprits]
        face = (
            picture_of(story, wronged[0], Mark.CROSSED) if wronged else picture_of(story, culprit)
        )
        protest = quoted(story.says(wronged[0], "cleared")) if wronged else ""
        yield Slide("wrong", say("Oh no!"), MIST, face, verdict(position, secret), protest)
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
    for step, missed in explanation(position, secret):
        slide = of_step(story, step, say("What you missed") if missed else say("How you knew"))
        # A gang that made the step itself needs only to be reminded of it.
        yield slide if missed else replace(slide, spoken=slide.fact)
    if position.winners:
        yield from (of_clue(story, fact, ()) for fact in secret.reward)
    if story.case.episode == EPISODES:
        yield _last_word(story, position, culprit)


def explanation(position: MysteryPosition, secret: Secret) -> Iterator[tuple[Step, bool]]:
    """Explains the case by the gang's own clues, and says of each step whether they missed it."""
    solver, heard = solver_of(position), position.clues
    unheard = [one for one in all_clues(position.case, secret) if one not in heard]
    made = {step.lead for step in steps(solver, heard)}
    for step in steps(solver, completed(solver, heard, unheard)):
        yield step, step.lead not in made


def _last_word(story: Story, position: MysteryPosition, mastermind: str) -> Slide:
    who, count = story.name(mastermind), len(story.case.caught) + bool(position.winners)
    if position.winners:
        news = say("{suspect} was behind every monster, and is behind bars at last.", suspect=who)
    else:
        news = say("{suspect} was behind every monster, and has sent you a postcard.", suspect=who)
    tally = say(
        "You solved {n} of the {all} cases. A new season has a new mastermind.",
        n=count,
        all=EPISODES,
    )
    return Slide(
        "season-over", say("The season is over"), PINK, picture_of(story, mastermind), news, tally
    )
