"""The liar: catch the one witness whose answers clash with the others."""

from mystery_engine.phrase import say
from mystery_table.games.dooing.mystery.reasoning.deductions import Deduction
from mystery_table.games.dooing.mystery.reasoning.plot import HIDEOUT, THING, Lead, Pace, Plot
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
    Deduction("clash", say("Only one suspect lies. With any other liar, these would clash.")),
)
_WENT = Lead(
    {"went": Sort.PLACE}, HIDEOUT.question, say("So {culprit} went to {went}."), where_was="culprit"
)
_NEXT_DOOR = Lead(
    {"place": Sort.PLACE},
    say("On which side of {went} is the hideout?"),
    HIDEOUT.conclusion,
    Deduction("next-door", say("The hideout is next door to where the liar went.")),
)

LIAR = Plot(
    "liar",
    say("The liar"),
    (
        say("The culprit always lies, even for a Bribe. The other suspects tell the truth."),
        say("The hideout is next door to where the liar went. A chase can find it."),
    ),
    {"thing": Sort.THING, "culprit": Sort.SUSPECT, "went": Sort.PLACE, "place": Sort.PLACE},
    _state,
    (THING, _LIAR, _WENT, _NEXT_DOOR),
    {"easy": Pace(20, 3, 10), "normal": Pace(13, 3, 10), "hard": Pace(12, 2, 10)},
    least=4,
)
