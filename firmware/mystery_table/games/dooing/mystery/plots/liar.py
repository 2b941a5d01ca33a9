"""The liar: catch the one witness whose answers clash with the others."""

from mystery_engine.phrase import say
from mystery_table.games.dooing.mystery.reasoning.plot import (
    HIDEOUT,
    SO_THE_HIDEOUT,
    THING,
    Figure,
    Lead,
    Pace,
    Part,
    Plot,
)
from mystery_table.games.dooing.mystery.reasoning.theories import Sort, Theories


def _state(theories: Theories) -> None:
    town = theories.town
    theories.require(("went", "place"), lambda went, place: town.apart(went, place) == 1)
    theories.monster_had("thing")
    theories.monster_passed(("place",), lambda place: (place,))
    theories.was_at("culprit", "went")
    theories.always_lies("culprit")


_LIAR = Lead(
    {"culprit": Sort.SUSPECT},
    say("Who is lying?"),
    say("So {culprit} is the liar, and is guilty."),
    "clash",
    catches_a_lie=True,
)
_WENT = Lead(
    {"went": Sort.PLACE}, HIDEOUT.question, say("So {culprit} went to {went}."), where_was="culprit"
)
_NEXT_DOOR = Lead(
    {"place": Sort.PLACE},
    say("On which side of {went} is the hideout?"),
    SO_THE_HIDEOUT,
    "next-door",
    say("The hideout is next to where the liar went."),
)

LIAR = Plot(
    "liar",
    say("The liar"),
    (
        Part(
            say(
                "The culprit always lies, even for a Bribe. Ask about one card until answers clash."
            ),
            (Figure("npc", say("The culprit"), "lie"), Figure("npc", say("The rest are honest"))),
            arrows=False,
        ),
        Part(
            say("The hideout is a place next to where the liar went. A chase tells which."),
            (
                Figure("location", say("Here?"), "monster"),
                Figure("location", say("The liar went here"), "lie"),
                Figure("location", say("Or here?"), "monster"),
            ),
            arrows=False,
        ),
    ),
    {"thing": Sort.THING, "culprit": Sort.SUSPECT, "went": Sort.PLACE, "place": Sort.PLACE},
    _state,
    (THING, _LIAR, _WENT, _NEXT_DOOR),
    {"easy": Pace(20, 3, 10), "normal": Pace(13, 2, 10), "hard": Pace(11, 2, 10)},
    least=4,
    who_lies=say("Only one suspect lies."),
)
