"""Three sightings: the places that the monster kept away from give it away."""

from mystery_engine.dooing.mystery.town import MOST, Town
from mystery_engine.phrase import say
from mystery_table.games.dooing.mystery.reasoning.plot import (
    CULPRITS_HOME,
    KEPT_AT_THE_HIDEOUT,
    KEPT_THERE,
    THING,
    Figure,
    Lead,
    Pace,
    Part,
    Plot,
)
from mystery_table.games.dooing.mystery.reasoning.theories import Sort, Theories


def _quiet(culprit: int, went: int) -> tuple[int, ...]:
    return tuple(sorted((went, *Town(MOST).beside(culprit))))


def _sightings(culprit: int, went: int) -> tuple[int, ...]:
    return tuple(place for place in range(MOST) if place not in _quiet(culprit, went))


def _state(theories: Theories) -> None:
    town = theories.town
    theories.require(("culprit", "went"), lambda home, went: went not in town.beside(home))
    theories.monster_had("thing")
    theories.monster_passed(("culprit", "went"), _sightings)
    theories.was_at("culprit", "went")
    theories.was_at("thing", "place")
    for (culprit, went), some in theories.split(("culprit", "went"), lambda *both: both).items():
        # Nobody else fits the rule.
        for other in set(range(MOST)) - {culprit}:
            if len(third := set(_quiet(culprit, went)) - set(town.beside(other))) == 1:
                theories.never_went(other, third.pop(), some)


def _quiet_in_a_row(theories: Theories) -> int:
    """Otherwise the chase alone would name the culprit, with no witness asked."""
    town = theories.town

    def in_a_row(home: int, went: int) -> bool:
        return any(town.apart(went, other) == 1 for other in town.beside(home))

    return theories.split(("culprit", "went"), in_a_row)[True]


_QUIET_PLACES = Lead(
    {"one": Sort.PLACE, "two": Sort.PLACE, "three": Sort.PLACE},
    say("Which three places stayed quiet?"),
    say("So {one}, {two} and {three} stayed quiet."),
    unknowns=("culprit", "went"),
    value=_quiet,
)
_NEIGHBOUR = Lead(
    {"culprit": Sort.SUSPECT, "went": Sort.PLACE},
    say("Who lives between two quiet places, and went to the third?"),
    say("So {culprit} went to {went}, and is guilty."),
    "quiet-places",
    say("The culprit lives between two quiet places, and went to the third."),
)
_QUIET = Figure("location", say("Quiet"), "moon")

THREE_SIGHTINGS = Plot(
    "three-sightings",
    say("Three sightings"),
    (
        Part(
            say("The monster was seen at three places. The other three stayed quiet."),
            (Figure("location", say("Seen"), "trace"), _QUIET),
            arrows=False,
        ),
        Part(
            say(
                "Only the culprit lives between two quiet places, and went to the third quiet one."
            ),
            (_QUIET, CULPRITS_HOME, _QUIET),
            arrows=False,
        ),
        KEPT_THERE,
    ),
    {"thing": Sort.THING, "place": Sort.PLACE, "culprit": Sort.SUSPECT, "went": Sort.PLACE},
    _state,
    (THING, _QUIET_PLACES, _NEIGHBOUR, KEPT_AT_THE_HIDEOUT),
    {"easy": Pace(20, 3, 9), "normal": Pace(13, 2, 9), "hard": Pace(13, 1, 11)},
    least=MOST,
    by_sightings=True,
    worth_playing=_quiet_in_a_row,
)
