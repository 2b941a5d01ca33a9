"""Makes a fresh case from a deck.

Everything that players are told before the end is drawn without regard to who is guilty, as far
as a fair puzzle allows: the story, each suspect's evidence and each alibi come first.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from math import comb
from random import Random
from typing import NamedTuple

from mystery_engine.dooing.cards import CHARACTER_KINDS, Deck, Kind, of_kind
from mystery_engine.dooing.mystery.clues import Clue, Glimpse, Interview, Search, Trace
from mystery_engine.dooing.mystery.moves import (
    MOST_EVIDENCE,
    MOST_PLACES,
    MOST_ROUNDS,
    MOST_SUSPECTS,
    Case,
    Secret,
)
from mystery_engine.game import Refusal
from mystery_engine.phrase import Phrase, say
from mystery_table.games.dooing.mystery.crimes import CRIMES
from mystery_table.games.dooing.mystery.solver import proves

LEAST_SUSPECTS, LEAST_PLACES, LEAST_EVIDENCE = 4, 3, 4
# A case names some seventy cards, and must fit on one line of a record.
LONGEST_ID = 50


class Pace(NamedTuple):
    rounds: int
    meter: int


# By level and number of seats, tuned with `simulate` on the shipped deck.
PACES = {
    level: dict(zip(range(2, 11), map(Pace, rounds, meters), strict=True))
    for level, rounds, meters in (
        ("easy", (8, 5, 4, 4, 3, 3, 2, 2, 2), (6, 6, 6, 6, 6, 6, 6, 6, 6)),
        ("normal", (6, 4, 3, 3, 2, 2, 2, 2, 2), (9, 7, 7, 11, 6, 8, 11, 12, 13)),
        ("hard", (5, 3, 2, 2, 2, 2, 2, 2, 2), (9, 6, 4, 6, 10, 13, 13, 14, 14)),
    )
}
# The shipped deck's cards, characters aside. A thicker pile hides its suspects for longer.
_USUAL_PILE = 72


def unfit(deck: Deck) -> Iterator[Phrase]:
    """Each reason why this deck cannot make a case."""
    if len(usable(deck, Kind.NPC)) < LEAST_SUSPECTS:
        yield say("A mystery needs {count} NPCs as suspects.", count=LEAST_SUSPECTS)
    if len(usable(deck, Kind.LOCATION)) < LEAST_PLACES:
        yield say("A mystery needs {count} Locations as places.", count=LEAST_PLACES)
    if len(usable(deck, Kind.ACCUSATION)) < LEAST_EVIDENCE:
        yield say("A mystery needs {count} Accusations as evidence.", count=LEAST_EVIDENCE)


def make_case(
    deck: Deck,
    level: str,
    seats: int,
    dice: Random,
    *,
    alone: bool = False,
    recent_crimes: Collection[str] = (),
) -> tuple[Case, Secret]:
    """The first two entries of a mystery. `recent_crimes` are not told again if others remain."""
    if why := next(unfit(deck), None):
        raise Refusal("M1", why, say("Play the printed game with this deck."))
    evidence = _some(usable(deck, Kind.ACCUSATION), MOST_EVIDENCE, dice)
    most = min(MOST_SUSPECTS, comb(len(evidence), len(evidence) // 2))
    places = _some(usable(deck, Kind.LOCATION), MOST_PLACES, dice)
    scene, pace = dice.choice(places), PACES[level][seats]
    pile = len(deck) - len(of_kind(deck, *CHARACTER_KINDS))
    case = Case(
        suspects=_some(usable(deck, Kind.NPC), most, dice),
        scene=scene,
        places=tuple(place for place in places if place != scene),
        evidence=evidence,
        rounds=min(MOST_ROUNDS, round(pace.rounds * max(1, pile / _USUAL_PILE))),
        meter=pace.meter,
        searches=MOST_PLACES if level == "easy" else 1,
        first=dice.randint(1, seats),
        alone=alone,
        crime=dice.choice([key for key in CRIMES if key not in recent_crimes] or list(CRIMES)),
        telling=dice.randrange(1_000_000),
    )
    motive = dice.choice(list(CRIMES[case.crime].motives))
    while True:
        culprit = dice.choice(case.suspects)
        clues = _clues(case, culprit, level == "hard", dice)
        if proves(case.suspects, clues, culprit):
            return case, Secret(culprit, clues, motive)


def usable(deck: Deck, kind: Kind) -> list[str]:
    """Two cards of one name could not be told apart in a clue, so only the first takes part."""
    by_name: dict[str, str] = {}
    for card in of_kind(deck, kind):
        if len(card.id) <= LONGEST_ID:
            by_name.setdefault(card.name.partition(" / ")[0].casefold(), card.id)
    return list(by_name.values())


def _some(cards: Sequence[str], most: int, dice: Random) -> tuple[str, ...]:
    """In the deck's order, which says nothing about the case."""
    chosen = dice.sample(cards, min(most, len(cards)))
    return tuple(card for card in cards if card in chosen)


def _clues(case: Case, culprit: str, hard: bool, dice: Random) -> tuple[Clue, ...]:
    count = len(case.suspects)
    halves = dice.sample(list(combinations(case.evidence, len(case.evidence) // 2)), count)
    # No place is claimed by so many that one search could settle the case.
    alibis = dice.sample(case.places * max(2, -(-count // len(case.places))), count)
    interviews = list(map(Interview, case.suspects, alibis, halves))
    liar = interviews[case.suspects.index(culprit)]
    searches = [_search(case, place, interviews, liar, hard, dice) for place in case.places]
    return *interviews, *searches, *_traces(case, interviews, liar, dice)


def _search(
    case: Case,
    place: str,
    interviews: Sequence[Interview],
    liar: Interview,
    hard: bool,
    dice: Random,
) -> Search | Glimpse:
    there = [one for one in interviews if one.alibi == place and one is not liar]
    glimpses = [
        Glimpse(place, thing, has)
        for thing in case.evidence
        for has in (True, False)
        if there and all((thing in one.evidence) == has for one in there)
        if liar.alibi != place or (thing in liar.evidence) != has
    ]
    if hard and glimpses:
        return dice.choice(glimpses)
    return Search(place, tuple(one.suspect for one in there))


def _traces(
    case: Case, interviews: Sequence[Interview], liar: Interview, dice: Random
) -> list[Trace]:
    """Each rules out somebody new, but as few as it can, so that the net closes slowly."""
    unused = [Trace(thing, thing in liar.evidence) for thing in case.evidence]
    dice.shuffle(unused)
    order: list[Trace] = []

    def ruled_out_by(trace: Trace) -> int:
        count = sum((trace.evidence in one.evidence) != trace.has for one in interviews)
        return count or len(case.suspects)

    while unused:
        order.append(trace := min(unused, key=ruled_out_by))
        unused.remove(trace)
        interviews = [one for one in interviews if (trace.evidence in one.evidence) == trace.has]
    return order
