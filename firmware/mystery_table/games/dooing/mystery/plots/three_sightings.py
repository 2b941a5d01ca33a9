"""Three sightings: the places that the monster kept away from give it away."""

from mystery_engine.dooing.mystery.town import MOST, Town
from mystery_engine.phrase import say
from mystery_table.games.dooing.mystery.reasoning.deductions import Deduction
from mystery_table.games.dooing.mystery.reasoning.plot import (
    THING,
    Lead,
    Pace,
    Plot,
)
from mystery_table.games.dooing.mystery.reasoning.theories import Sort, Theories


def _sightings(culprit: int, place: int) -> tuple[int, ...]:
    quiet = (place, *Town(MOST).beside(culprit))
    return tuple(other for other in range(MOST) if other not in quiet)


def _state(theories: Theories) -> None:
    town = theories.town
    theories.require(("culprit", "place"), lambda home, place: place not in town.beside(home))
    theories.monster_had("thing", traced=False)
    theories.monster_passed(("culprit", "place"), _sightings)
    theories.was_at("culprit", "place")
    theories.was_at("thing", "place", alone=True)


def _quiet_in_a_row(theories: Theories) -> int:
    """Otherwise the chase alone would name the culprit, with no witness asked."""
    town = theories.town

    def in_a_row(home: int, place: int) -> bool:
        return any(town.apart(place, other) == 1 for other in town.beside(home))

    return theories.split(("culprit", "place"), in_a_row)[True]


_SIGHTINGS = Lead(
    {"one": Sort.PLACE, "two": Sort.PLACE, "three": Sort.PLACE},
    say("At which three places was the monster seen?"),
    say("So it was seen at {one}, {two} and {three}."),
    unknowns=("culprit", "place"),
    value=_sightings,
)
_QUIET = Lead(
    {"culprit": Sort.SUSPECT, "place": Sort.PLACE},
    say("Who lives between two quiet places, and went to the third?"),
    say("So {culprit} is guilty, and the hideout is {place}."),
    Deduction("quiet-places", say("Two quiet places are by the culprit's home. One is left.")),
)
_ONLY_THING = Lead(
    {"thing": Sort.THING},
    say("Which thing was kept at {place}?"),
    THING.conclusion,
    Deduction("only-thing", say("Just one thing was kept at the hideout.")),
)

THREE_SIGHTINGS = Plot(
    "three-sightings",
    say("Three sightings"),
    (
        say("The monster was seen at three places. The other three stayed quiet."),
        say("Two are beside the culprit's home. The third is the hideout, where the culprit went."),
        say("The monster used the only thing that was kept there."),
    ),
    {"thing": Sort.THING, "place": Sort.PLACE, "culprit": Sort.SUSPECT},
    _state,
    (_SIGHTINGS, _QUIET, _ONLY_THING),
    {"easy": Pace(20, 3, 9), "normal": Pace(12, 5, 9), "hard": Pace(11, 3, 10)},
    least=MOST,
    worth_playing=_quiet_in_a_row,
)
