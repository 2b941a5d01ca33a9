"""Handed on: whoever fetched the thing was only the go-between."""

from mystery_engine.phrase import say
from mystery_table.games.dooing.mystery.reasoning.plot import (
    CULPRITS_HOME,
    HIDEOUT,
    KEPT,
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
    theories.require(("carrier", "culprit"), lambda one, other: town.along(one, 1) == other)
    theories.monster_had("thing")
    theories.was_at("thing", "kept")
    theories.was_at("carrier", "kept")
    theories.was_at("culprit", "place")


_CARRIER = Lead(
    {"carrier": Sort.SUSPECT},
    say("Who went to {kept}?"),
    say("So {carrier} went to {kept}, and is the helper."),
    who_went_to="kept",
)
_NEIGHBOUR = Lead(
    {"culprit": Sort.SUSPECT},
    say("Who got it from {carrier}?"),
    say("So {carrier} handed it to {culprit}, who is guilty."),
    "handed-on",
    say("Follow the arrows to the next home."),
)

HANDED_ON = Plot(
    "handed-on",
    say("Handed on"),
    (
        Part(
            say("An innocent helper went to where the monster's thing was kept."),
            (Figure("npc", say("The helper")), Figure("location", say("Its thing"), "sack")),
        ),
        Part(
            say("The helper handed it to the culprit, in the next home along the arrows."),
            (Figure("home", say("Helper's home"), "sack"), CULPRITS_HOME),
        ),
        Part(say("The hideout is where the culprit went."), (THE_CULPRIT, THE_HIDEOUT)),
    ),
    {
        "thing": Sort.THING,
        "kept": Sort.PLACE,
        "carrier": Sort.SUSPECT,
        "culprit": Sort.SUSPECT,
        "place": Sort.PLACE,
    },
    _state,
    (THING, KEPT, _CARRIER, _NEIGHBOUR, HIDEOUT),
    {"easy": Pace(20, 3, 10), "normal": Pace(12, 3, 10), "hard": Pace(12, 3, 11)},
    least=4,
)
