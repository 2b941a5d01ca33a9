"""What is told before the first turn, a screen at a time."""

from collections.abc import Iterator

from mystery_engine.dooing.mystery.position import RUNNERS, MysteryPosition
from mystery_engine.phrase import Text, say, say_n
from mystery_table.art.palette import BLUE, GREEN, LIME, ORANGE, PINK, PURPLE, TEAL
from mystery_table.games.dooing.mystery import lessons, telling
from mystery_table.games.dooing.mystery.codes import EPISODES
from mystery_table.games.dooing.mystery.names import listed, sentences
from mystery_table.games.dooing.mystery.notebook import town_of
from mystery_table.games.dooing.mystery.pictures import Picture, picture_of
from mystery_table.games.dooing.mystery.plots import plot_of
from mystery_table.games.dooing.mystery.slides import line_up
from mystery_table.games.dooing.mystery.story import Story, story_of
from mystery_table.games.dooing.mystery.views import Slide


def opening(position: MysteryPosition, guided: bool, laid_out: bool) -> Iterator[Slide]:
    """`laid_out` says that this town is on the table already, from the last case."""
    story, case = story_of(position), position.case
    yield premise(story, guided)
    if guided:
        clock = say("You have {n} turns until midnight.", n=case.turns)
        faces = tuple(picture_of(story, suspect) for suspect in case.suspects)
        who = (lessons.AIM.lines[0], say("Two suspects are the monster, in one suit."))
        aim = sentences(who[case.guilty - 1], lessons.AIM.lines[1], clock)
        yield Slide("aim", say("Who did it?"), PURPLE, fact=aim, row=faces)
    if guided or not laid_out:
        yield from _laying_out(position, story, guided)
    if guided:
        yield from how_to_play(position)
    yield from season_so_far(story)
    yield from rules(position)


def _laying_out(position: MysteryPosition, story: Story, at_length: bool) -> Iterator[Slide]:
    (ring, row, piles), title, town = lessons.TOWN.lines, lessons.TOWN.title, town_of(position)
    spoken = None if at_length else ""
    yield Slide("town", title, GREEN, fact=ring, town=town, needed=True, spoken=spoken)
    if at_length:
        things = tuple(picture_of(story, thing) for thing in story.case.things)
        yield Slide("things", title, GREEN, fact=sentences(row, piles), row=things)


def how_to_play(position: MysteryPosition) -> Iterator[Slide]:
    case = position.case
    watching, town = (
        sentences(telling.GIVEN[0], telling.GIVEN[2]),
        town_of(position, case.suspects[0]),
    )
    yield Slide("watching", say("Nosy neighbours"), GREEN, fact=watching, town=town)
    row = Picture("npc", say("Who saw it?")), Picture("sack", say("Where was it?"))
    asking = sentences(*lessons.ASKING.lines[:2])
    yield Slide("asking", lessons.ASKING.title, ORANGE, fact=asking, row=row, arrows=True)
    if case.bribes:
        count = say_n("You have {n} Bribe.", "You have {n} Bribes.", case.bribes)
        bribing = sentences(*lessons.BRIBES.lines[:2], count)
        yield Slide("bribing", lessons.BRIBES.title, ORANGE, Picture("bribe"), bribing)
    chase = (
        Picture("trap", say("Trap")),
        Picture("chase", say("Run!")),
        Picture("search", say("Check")),
    )
    chasing = sentences(
        say("Or spend a turn on a Trap. It clears a suspect, and starts a chase."),
        say("A chase has 1 to {n} runs. Asking a suspect ends it.", n=RUNNERS),
    )
    yield Slide("chasing", say("Chase it"), ORANGE, fact=chasing, row=chase, arrows=True)
    checks = say("Each run takes a turn, and checks one thing.")
    if case.places[0] in case.chased:
        checks = say("Each run takes a turn, and checks one thing or one place.")
    things = line_up(story_of(position), case.things, ())
    warm = sentences(checks, lessons.WARM)
    yield Slide("checking", say("Warm or cold?"), ORANGE, fact=warm, row=things)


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
    for at, (text, sketch, arrows) in enumerate(plot.parts):
        title = say("{plot}: {n} of {all}", plot=plot.name, n=at + 1, all=len(plot.parts))
        row = tuple(Picture(one.emblem, one.label, badge=one.badge) for one in sketch)
        yield Slide("rule", title, TEAL, fact=text, row=row, arrows=arrows, needed=True)
    if story.case.before:
        told, title = telling.whirlwind(story), say("The whirlwind")
        was, now = (Picture("location", when, badge="sack") for when in (say("Before"), say("Now")))
        blown = was, Picture("whirlwind", say("How far?")), now
        yield Slide(
            "whirlwind", title, BLUE, fact=sentences(*told[:2]), row=blown, arrows=True, needed=True
        )
        marker = tuple(picture_of(story, card) for card in story.case.before)
        yield Slide("marker", title, BLUE, fact=sentences(*told[2:]), row=marker, needed=True)


def season_so_far(story: Story) -> Iterator[Slide]:
    case = story.case
    if not case.episode:
        return
    news: list[Text] = []
    if case.episode == EPISODES:
        news += [say("Tonight the mastermind is in the suit!")]
    elif not case.last_culprit:
        news += [say("One of these is behind all the monsters.")]
    elif case.last_culprit not in case.at_large:
        news += [
            say(
                "You caught {suspect}, but somebody has paid the bail.",
                suspect=story.short(case.last_culprit),
            )
        ]
    if case.at_large and case.episode < EPISODES:
        names = listed([*map(story.short, case.at_large)])
        news += [say("Still on the loose: {suspects}.", suspects=names)]
    aim = say("Each case that you solve tells you more.") if case.episode < EPISODES else ""
    title = say("Case {n} of {all}", n=case.episode, all=EPISODES)
    row = line_up(story, case.suspects, case.earned)
    yield Slide(
        "season",
        title,
        PINK,
        fact=sentences(*news, aim),
        row=row,
        needed=True,
        spoken=sentences(*news),
    )
