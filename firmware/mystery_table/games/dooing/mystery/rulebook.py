"""The rules of a mystery in a few words. All of them are ours."""

from mystery_engine.phrase import Text, say
from mystery_table.words.rulebook import Kept, Rule, Wording


def _ours(rule: str, title: Text, words: Text) -> Rule:
    return Rule(rule, title, "", words, Kept.ENFORCED, "")


RULES = (
    _ours(
        "M1",
        say("The case"),
        say("The table makes a case from the deck, and tells you its plot's one rule."),
    ),
    _ours(
        "M2",
        say("The clock"),
        say("A question, a Trap or a run takes one turn. Play goes left until midnight."),
    ),
    _ours(
        "M3",
        say("A question"),
        say("A witness says if a card was beside their home, or if they were near a place."),
    ),
    _ours(
        "M4",
        say("A Bribe"),
        say("A bribed witness can speak of the whole town, and is more exact."),
    ),
    _ours("M5", say("A Trap"), say("It starts a chase. The first few each clear one suspect.")),
    _ours(
        "M6",
        say("A chase"),
        say("Up to three runners each check a place, or a thing and those next to it."),
    ),
    _ours(
        "M7",
        say("The unmasking"),
        say("At any time, name the culprit, the thing and the hideout. All must be right."),
    ),
    _ours(
        "M8",
        say("No taking back"),
        say("You can cancel a question until it is answered. After that it is spent."),
    ),
    _ours(
        "M9",
        say("Levels"),
        say("On easy, the table crosses off. On hard, a whirlwind has moved everything."),
    ),
    _ours(
        "M10",
        say("Changes at the table"),
        say("Players may join or leave. The case and its clock stay as they are."),
    ),
)

LEVELS = Wording(
    say("Level of a mystery"),
    {
        "normal": say("Normal: you do the reasoning"),
        "easy": say("Easy: the table crosses off"),
        "hard": say("Hard: with a whirlwind"),
    },
)
