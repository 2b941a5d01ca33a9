"""A mystery, taught from nothing. Each lesson is a page of the table and a panel of the aid."""

from collections.abc import Mapping

from mystery_engine.dooing.mystery.position import RUNNERS
from mystery_engine.phrase import say
from mystery_table.games.dooing.mystery.telling import GIVEN, HONEST
from mystery_table.words.rulebook import Lesson

AIM = Lesson(
    say("Solve it before midnight"),
    (
        say("One suspect is the monster, in a mask."),
        say("Find out who it is, which thing they used, and where the hideout is."),
        say("Each case has a rule of its own, which the table tells you."),
        say("Anybody may use any card, and nobody scores points."),
    ),
    "monster",
)
TOWN = Lesson(
    say("Lay out the town"),
    (
        say("Lay the places and the suspects in a ring, as on the screen."),
        say("Lay the things, which are the pink cards, in a row."),
        say("Make three piles: Bribes, Traps and Chase cards. Put the rest away."),
    ),
    "location",
)
ASKING = Lesson(
    say("Ask a suspect"),
    (
        say("Tap a suspect, then a thing or another suspect, to ask if they saw it."),
        say("Or tap a suspect, then a place, to ask if they went there or next door."),
        GIVEN[2],
    ),
    "npc",
)
_RELYING = Lesson(say("What you can rely on"), (*GIVEN[:2], HONEST), "notebook")
BRIBES = Lesson(
    say("Offer a Bribe"),
    (
        say("Tap a Bribe before you ask, and the suspect looks from the roof."),
        say("They name the very place, or one of two."),
        say("A case allows only a few. The screen counts them."),
    ),
    "bribe",
)
_TRAPS = Lesson(
    say("Spring a Trap"),
    (
        say("Tap the top Trap, and act it out."),
        say("The monster breaks free, but the first few Traps each clear a suspect."),
        say("Then a chase begins."),
    ),
    "trap",
)
WARM = say("If the monster's thing is next to yours in the row, you are warm.")
_CHASES = Lesson(
    say("Run!"),
    (
        say("A runner taps the top Chase card, and acts it out."),
        say("Then they tap a thing or a place, to learn if the monster had it or was there."),
        WARM,
        say("A chase has 1 to {n} runs. Asking a suspect ends it.", n=RUNNERS),
    ),
    "chase",
)
_UNMASKING = Lesson(
    say("Unmask it"),
    (
        say("Each question, Trap and run takes one turn. The last turn ends at midnight."),
        say("Press OK at any time to name the culprit, the thing and the hideout."),
        say("You have one try."),
    ),
    "midnight",
)
_LEVELS = {
    "easy": Lesson(
        say("The table helps"),
        (
            say("It crosses off whatever it cannot be, and says why."),
            say("Press RIGHT for a hint."),
        ),
        "search",
    ),
    "normal": Lesson(
        say("You do the thinking"),
        (
            say("The notebook has every answer: press LEFT."),
            say("Press RIGHT to hear the rule again, or for a hint."),
        ),
        "search",
    ),
    "hard": Lesson(
        say("The whirlwind"),
        (
            say("After the crime, a wind blew everything the same number of places along."),
            say("You know where one thing was before. Find where it is now, and count back."),
            say("Press LEFT for the notebook, and RIGHT for the rule or a hint."),
        ),
        "search",
    ),
}


def lessons(rules: Mapping[str, str]) -> tuple[Lesson, ...]:
    level = _LEVELS[rules["level"]]
    return AIM, TOWN, ASKING, _RELYING, BRIBES, _TRAPS, _CHASES, _UNMASKING, level
