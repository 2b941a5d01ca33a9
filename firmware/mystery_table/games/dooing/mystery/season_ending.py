"""What a season adds to the end of a case: the next code, or the mastermind's last word."""

from collections.abc import Iterator

from mystery_engine.dooing.mystery.case import Secret
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.phrase import say
from mystery_table.art.palette import PINK, YELLOW
from mystery_table.games.dooing.mystery import scenery
from mystery_table.games.dooing.mystery.codes import EPISODES
from mystery_table.games.dooing.mystery.names import quoted, sentences
from mystery_table.games.dooing.mystery.pictures import Picture, picture_of, pictures_of_code
from mystery_table.games.dooing.mystery.slides import of_clue
from mystery_table.games.dooing.mystery.story import Story
from mystery_table.games.dooing.mystery.views import Slide


def season_ending(story: Story, position: MysteryPosition, secret: Secret) -> Iterator[Slide]:
    if story.case.episode == EPISODES:
        culprit = secret.culprits[-1]
        usual = say("I wanted this town all to myself, and I had so nearly emptied it!")
        plan, title = story.says(culprit, "mastermind") or usual, say("And all the others?")
        face, voice = picture_of(story, culprit), story.voice(culprit)
        yield Slide("plan", title, PINK, face, quoted(plan), voice=voice, spoken=plan, needed=True)
        yield _last_word(story, position, culprit)
    elif story.case.episode:
        yield from _to_be_continued(story, position, secret)


def _to_be_continued(story: Story, position: MysteryPosition, secret: Secret) -> Iterator[Slide]:
    notes = scenery.NOTES_IF_SOLVED if position.winners else scenery.NOTES_IF_NOT
    note, found = notes[story.case.episode - 1], say("A note is pinned to the suit.")
    signed, said = Picture("mastermind"), sentences(found, note)
    yield Slide(
        "note",
        say("From the mastermind"),
        PINK,
        signed,
        quoted(note),
        found,
        aside_first=True,
        spoken=said,
    )
    if position.winners:
        yield from (of_clue(story, fact, story.case.earned) for fact in secret.reward)
    keep = say("Copy this code, or take a photo. It starts your next case on any table.")
    numbered = tuple(
        one._replace(name=say("{n}. {name}", n=at, name=one.name))
        for at, one in enumerate(pictures_of_code(position.next_code), 1)
    )
    title = say("To be continued…")
    yield Slide(
        "code", title, YELLOW, fact=keep, row=numbered, needed=True, spoken=sentences(title, keep)
    )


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
