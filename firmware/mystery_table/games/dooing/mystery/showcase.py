"""The moves of a mystery that turns up every kind of clue and is then lost."""

from collections.abc import Callable, Iterator
from typing import cast

from mystery_engine.dooing.cards import Kind, of_kind
from mystery_engine.dooing.moves import Accuse, Location, Monster, Play, Stop
from mystery_engine.dooing.mystery.moves import Secret, Vote
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.game import Position, Refusal
from mystery_engine.moves import Move


def lost_mystery(position: Callable[[], Position]) -> Iterator[Move]:
    """Each move must have been made before the next is asked for."""

    def now() -> MysteryPosition:
        return cast(MysteryPosition, position())

    case, culprit = now().inquiry.case, cast(Secret, now().inquiry.secret).culprit
    seat, innocent = case.first, [one for one in case.suspects if one != culprit]
    yield from (Play(seat, suspect) for suspect in innocent[:4])
    yield Location(seat, case.places[0])
    yield Location(seat, case.scene)
    yield Monster(seat, case.places[1])
    yield from now().offers()
    trap = next(_traps(now()))
    yield trap
    yield from now().offers()
    yield Accuse(seat, case.evidence[0], innocent[0])
    yield Stop(seat)
    while not now().past_midnight:
        yield from now().offers()
    yield Vote(innocent[1])


def _traps(position: MysteryPosition) -> Iterator[Move]:
    for card in of_kind(position.deck, Kind.TRAP):
        try:
            yield position.readings(card.id)[0][-1]
        except Refusal:
            continue
