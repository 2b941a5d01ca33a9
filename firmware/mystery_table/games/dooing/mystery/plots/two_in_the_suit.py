"""Two in the suit: the second culprit is whoever covers for the first."""

from operator import ne

from mystery_engine.phrase import say
from mystery_table.games.dooing.mystery.reasoning.plot import (
    CULPRIT,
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
    theories.require(("culprit", "partner"), ne)
    theories.monster_had("thing")
    theories.was_at("thing", "place")
    theories.was_at("culprit", "place")
    theories.lie_about_each_other("culprit", "partner")


_PARTNER = Lead(
    {"partner": Sort.SUSPECT},
    say("Who lies about {culprit}?"),
    say("So {partner} is covering up, and is guilty too."),
    "cover-up",
    catches_a_lie=True,
)

TWO_IN_THE_SUIT = Plot(
    "two-in-the-suit",
    say("Two in the suit"),
    (
        KEPT_THERE,
        Part(
            say("Two culprits share the suit. One of them went to the hideout."),
            (THE_CULPRIT, THE_HIDEOUT),
        ),
        Part(
            say("They always lie about each other, and about nothing else."),
            (
                Figure("npc", say("The front legs"), "lie"),
                Figure("npc", say("The back legs"), "lie"),
            ),
            arrows=False,
        ),
    ),
    {"thing": Sort.THING, "place": Sort.PLACE, "culprit": Sort.SUSPECT, "partner": Sort.SUSPECT},
    _state,
    (THING, KEPT_AT_THE_HIDEOUT, CULPRIT, _PARTNER),
    {"easy": Pace(20, 3, 11), "normal": Pace(14, 3, 11), "hard": Pace(13, 3, 12)},
    who_lies=say("Only the two culprits lie, and only about each other."),
)
