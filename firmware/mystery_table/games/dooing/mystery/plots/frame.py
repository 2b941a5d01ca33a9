"""The frame: of two things, one was only planted."""

from operator import ne

from mystery_engine.phrase import say
from mystery_table.games.dooing.mystery.reasoning.plot import (
    CULPRITS_HOME,
    THE_CULPRIT,
    Figure,
    Lead,
    Pace,
    Part,
    Plot,
)
from mystery_table.games.dooing.mystery.reasoning.theories import Sort, Theories


def _state(theories: Theories) -> None:
    town = theories.town
    theories.require(("thing", "planted"), ne)
    theories.require(("place", "kept"), ne)
    theories.require(("kept", "culprit"), lambda kept, home: kept in town.beside(home))
    for thing, place in ("thing", "place"), ("planted", "kept"):
        theories.monster_had(thing)
        theories.was_at(thing, place)
    theories.was_at("culprit", "place")
    for (place, kept), some in theories.split(("place", "kept"), lambda *both: both).items():
        # Nobody else fits the rule, the other way round.
        for neighbour in town.along(place, -1), place:
            theories.never_went(neighbour, kept, some)


_BOTH = Lead(
    {"one": Sort.THING, "other": Sort.THING},
    say("Which two things did the monster have?"),
    say("So the monster had {one} and {other}."),
    unknowns=("thing", "planted"),
    value=lambda *things: tuple(sorted(things)),
)
_ONE_KEPT = Lead(
    {"here": Sort.PLACE},
    say("Where did {one} come from?"),
    say("So {one} came from {here}."),
    where_was="one",
    unknowns=("thing", "planted", "place", "kept"),
    value=lambda thing, planted, place, kept: (place if thing < planted else kept,),
)
_OTHER_KEPT = Lead(
    {"there": Sort.PLACE},
    say("Where did {other} come from?"),
    say("So {other} came from {there}."),
    where_was="other",
    apart_from="one",
    unknowns=_ONE_KEPT.unknowns,
    value=lambda thing, planted, place, kept: (kept if thing < planted else place,),
)
_FRAMER = Lead(
    {"culprit": Sort.SUSPECT, "thing": Sort.THING, "place": Sort.PLACE},
    say("Who lives beside {here} and went to {there}, or the other way round?"),
    say("So {culprit} is guilty, and fetched {thing} from {place}. That is the hideout."),
    "planted",
    say("The culprit lives beside one of those places, and went to the other."),
)
_REAL = Figure("location", say("The real thing"), "sack")

FRAME = Plot(
    "frame",
    say("The frame"),
    (
        Part(
            say("The monster has two things, from two places. One is only a false clue."),
            (Figure("sack", say("The real thing")), Figure("sack", say("The false clue"), "lie")),
            arrows=False,
        ),
        Part(
            say("Only the culprit lives beside one of those two places, and went to the other."),
            (Figure("location", say("The false clue"), "lie"), CULPRITS_HOME, _REAL),
        ),
        Part(
            say("Where they went is the hideout, and the real thing was kept there."),
            (THE_CULPRIT, _REAL._replace(label=say("The hideout"))),
        ),
    ),
    {
        "thing": Sort.THING,
        "planted": Sort.THING,
        "place": Sort.PLACE,
        "kept": Sort.PLACE,
        "culprit": Sort.SUSPECT,
    },
    _state,
    (_BOTH, _ONE_KEPT, _OTHER_KEPT, _FRAMER),
    {"easy": Pace(20, 3, 10), "normal": Pace(12, 1, 10), "hard": Pace(12, 2, 11)},
)
