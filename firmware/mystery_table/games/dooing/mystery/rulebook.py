"""The rules of a mystery in a few words. All of them are ours."""

from mystery_engine.phrase import Text, say
from mystery_table.words.rulebook import Kept, Rule, Wording


def _ours(rule: str, title: Text, words: Text, on_trust: Text = "") -> Rule:
    return Rule(rule, title, "", words, Kept.ENFORCED, on_trust)


RULES = (
    _ours(
        "M1",
        say("The case"),
        say("The table makes a case from the deck. The innocent tell the truth; the culprit lies."),
    ),
    _ours(
        "M2",
        say("The clock"),
        say("The table draws lots for who starts. After the last round, it is midnight."),
    ),
    _ours(
        "M3",
        say("An interview"),
        say("An NPC says where they were at nine, and you see all the evidence that they have."),
    ),
    _ours(
        "M4",
        say("A search"),
        say("A Location shows who was there, or a trace if the monster was. Search once a round."),
    ),
    _ours(
        "M5",
        say("The meter"),
        say(
            "Monsters, Traps, Chase cards and spare Locations fill it. When full, it gives a trace."
        ),
    ),
    _ours(
        "M6",
        say("A red herring"),
        say("Play an Acquittal alone on your turn. It scores 2 and adds to the meter."),
    ),
    _ours(
        "M7",
        say("A right Accusation"),
        say("Accuse after your Trap's chase. If you are right, you score 10 and the gang wins."),
        say("Anybody may hand the trapper an Accusation."),
    ),
    _ours(
        "M8",
        say("A wrong Accusation"),
        say(
            "It clears that suspect and costs a round. The Acquittal scores 5. A second one loses."
        ),
    ),
    _ours(
        "M9",
        say("Midnight"),
        say("Name one suspect together. If you win, the most points make the best detective."),
    ),
    _ours(
        "M10",
        say("Alone"),
        say("One player plays two hands, each with its own characters and turns."),
    ),
    _ours(
        "M11",
        say("Levels"),
        say("On easy, the table crosses suspects off. On hard, searches give no names."),
    ),
    _ours(
        "M12",
        say("Changes at the table"),
        say("The clock adjusts when somebody joins or leaves. A lost card's clue comes by itself."),
    ),
)

LEVELS = Wording(
    say("Level of a mystery"),
    {
        "normal": say("Normal: you do the reasoning"),
        "easy": say("Easy: the table crosses off"),
        "hard": say("Hard: clues come in pairs"),
    },
)
