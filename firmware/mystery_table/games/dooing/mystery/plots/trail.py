"""The trail: follow the monster from its thing to its hideout."""

from dataclasses import replace

from mystery_engine.phrase import say
from mystery_table.games.dooing.mystery.reasoning.plot import (
    CULPRIT,
    ITS_THING,
    KEPT,
    KEPT_AT_THE_HIDEOUT,
    KEPT_THERE,
    THE_CULPRIT,
    THE_HIDEOUT,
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
    "follow-the-trail",
    say("The trail ends two places away from its start."),
)
_START = Figure("location", say("The start"), "sack")
_WHO = Part(say("Whoever went to the hideout is the culprit."), (THE_CULPRIT, THE_HIDEOUT))

TRAIL = Plot(
    "trail",
    say("The trail"),
    (
        Part(say("The monster's trail starts where its thing was kept."), (ITS_THING, _START)),
        Part(
            say("It runs through three places in a row, either way round, to the hideout."),
            (_START, Figure("location", say("Next place"), "trace"), THE_HIDEOUT),
        ),
        _WHO,
    ),
    {"thing": Sort.THING, "kept": Sort.PLACE, "place": Sort.PLACE, "culprit": Sort.SUSPECT},
    _state,
    (THING, KEPT, _END, CULPRIT),
    {"easy": Pace(20, 3, 9), "normal": Pace(12, 1, 9), "hard": Pace(12, 2, 10)},
)
# The youngest players get this one, and so does a town that is too small for the other.
SHORT_TRAIL = replace(
    TRAIL,
    name=say("The short trail"),
    parts=(
        KEPT_THERE,
        _WHO,
    ),
    unknowns={"thing": Sort.THING, "place": Sort.PLACE, "culprit": Sort.SUSPECT},
    state=_state_shortly,
    leads=(THING, KEPT_AT_THE_HIDEOUT, CULPRIT),
    paces={"easy": Pace(16, 3, 7), "normal": Pace(9, 1, 6), "hard": Pace(10, 1, 7)},
    least=3,
)
