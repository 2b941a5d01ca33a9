"""The trail: follow the monster from its thing to its hideout."""

from dataclasses import replace

from mystery_engine.phrase import say
from mystery_table.games.dooing.mystery.reasoning.deductions import Deduction
from mystery_table.games.dooing.mystery.reasoning.plot import (
    CULPRIT,
    KEPT,
    KEPT_AT_THE_HIDEOUT,
    THING,
    Lead,
    Pace,
    Plot,
)
from mystery_table.games.dooing.mystery.reasoning.theories import Sort, Theories


def _state(theories: Theories) -> None:
    town = theories.town

    def trail(kept: int, place: int) -> tuple[int, ...]:
        return kept, town.along(kept, 1 if town.along(kept, 2) == place else -1), place

    theories.require(("kept", "place"), lambda kept, place: town.apart(kept, place) == 2)
    theories.monster_had("thing")
    theories.monster_passed(("kept", "place"), trail)
    theories.was_at("thing", "kept")
    theories.was_at("culprit", "place")


def _state_shortly(theories: Theories) -> None:
    theories.monster_had("thing")
    theories.was_at("thing", "place")
    theories.was_at("culprit", "place")


_END = Lead(
    {"place": Sort.PLACE},
    say("Which way does the trail run from {kept}?"),
    say("So the trail ends at {place}. That is the hideout."),
    Deduction("follow-the-trail", say("The trail is three places long.")),
)

TRAIL = Plot(
    "trail",
    say("The trail"),
    (
        say("The monster's trail runs through three places in a row, one way or the other."),
        say("It starts where its thing was kept. It ends at the hideout, where the culprit went."),
    ),
    {"thing": Sort.THING, "kept": Sort.PLACE, "place": Sort.PLACE, "culprit": Sort.SUSPECT},
    _state,
    (THING, KEPT, _END, CULPRIT),
    {"easy": Pace(20, 3, 9), "normal": Pace(12, 2, 9), "hard": Pace(12, 2, 10)},
)
# The youngest players get this one, and so does a town that is too small for the other.
SHORT_TRAIL = replace(
    TRAIL,
    rule=(
        say("The monster used one thing. Its hideout is where that thing was kept."),
        say("Whoever went there is the culprit."),
    ),
    unknowns={"thing": Sort.THING, "place": Sort.PLACE, "culprit": Sort.SUSPECT},
    state=_state_shortly,
    leads=(THING, KEPT_AT_THE_HIDEOUT, CULPRIT),
    paces={"easy": Pace(16, 3, 7), "normal": Pace(9, 1, 6), "hard": Pace(10, 1, 7)},
    least=3,
)
