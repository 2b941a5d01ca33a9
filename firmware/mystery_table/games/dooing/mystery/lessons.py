"""A mystery, taught from nothing. What is played as printed shares the printed game's lessons."""

# Spoken.

from collections.abc import Mapping

from mystery_engine.phrase import say
from mystery_table.games.dooing import lessons as printed
from mystery_table.words.rulebook import Lesson

_AIM = Lesson(
    say("Solve it together"),
    (
        say("One suspect is the monster, in a mask."),
        say("Your cards turn up clues. Find out who it is before midnight."),
        say("You all win or lose together."),
    ),
    "gang",
)
_INTERVIEWS = Lesson(
    say("NPCs are suspects"),
    (
        say("Lay one face up. It changes everybody's points as it says."),
        say("They say where they were, and you see what they carry."),
        say("Only the culprit lies about where."),
    ),
    "npc",
)
_METER = Lesson(
    say("Fill the meter"),
    (
        say("Each Monster, Trap and Chase card adds to it."),
        say("So does an Acquittal by itself, for 2 points."),
        say("When it is full, you learn what the monster has, or has not."),
    ),
    "trace",
)
_ACCUSING = Lesson(
    say("Accusations"),
    (
        say("After your Trap's chase, accuse an NPC in play, with anybody's card."),
        say("Right: you score 10, and the gang wins."),
        say("Wrong: you lose a round. Wrong twice: the game."),
    ),
    "accusation",
)


def lessons(rules: Mapping[str, str]) -> tuple[Lesson, ...]:
    return (
        _AIM,
        printed.SETTING_OUT,
        printed.TURN,
        printed.who_may_play(rules),
        _INTERVIEWS,
        _searches(rules),
        printed.TRAPS,
        printed.chases(rules),
        _METER,
        _ACCUSING,
        printed.RESHUFFLING,
        _midnight(rules),
    )


def _searches(rules: Mapping[str, str]) -> Lesson:
    finds = {
        "easy": say("It shows who was really there."),
        "normal": say("Once a round, it shows who was really there."),
        "hard": say("Once a round, it shows what those who were there carry."),
    }[rules["level"]]
    monster = say("With an NPC in play it can be a Monster: 6 points, and a chase.")
    lines = say("A Location scores 3, on your turn."), finds, monster
    return Lesson(say("Locations and Monsters"), lines, "search")


def _midnight(rules: Mapping[str, str]) -> Lesson:
    notebook = say("The notebook has every clue: press LEFT.")
    if rules["level"] == "easy":
        notebook = say("The table crosses off whoever it cannot be.")
    best = say("If you win, the most points make the best detective.")
    lines = say("After the last round, agree on one suspect."), notebook, best
    return Lesson(say("Midnight"), lines, "midnight")
