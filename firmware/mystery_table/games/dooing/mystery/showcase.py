"""The moves of a mystery that turns up every kind of screen and is then lost."""

from collections.abc import Callable, Iterator
from typing import cast

from mystery_engine.dooing.cards import Kind, of_kind
from mystery_engine.dooing.mystery.case import Secret
from mystery_engine.dooing.mystery.moves import Ask, Run, Spring, Unmask
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.game import Position
from mystery_engine.moves import Move
from mystery_table.games.dooing.mystery.simulation import MysterySimulation


def lost_mystery(position: Callable[[], Position]) -> Iterator[Move]:
    """Each move must have been made before the next is asked for."""

    def now() -> MysteryPosition:
        return cast(MysteryPosition, position())

    def top(kind: Kind) -> str:
        return of_kind(now().deck, kind)[len(now().turns)].id

    case, secret = now().case, cast(Secret, now().secret)
    yield Spring(now().up, top(Kind.TRAP))
    for card in next(one for one in case.chased if one not in secret.traces), secret.traces[0]:
        yield Run(now().up, top(Kind.CHASE), card)
    yield Ask(now().up, case.suspects[0], secret.thing)
    yield Ask(now().up, case.suspects[2], secret.thing, top(Kind.BRIBE))
    yield Ask(now().up, case.suspects[3], case.places[0])
    yield Ask(now().up, case.suspects[1], case.suspects[4])
    innocent = [one for one in case.suspects if one not in secret.culprits]
    yield Unmask(secret.solution._replace(culprits=tuple(innocent[: case.guilty])))


def solved_mystery(position: Callable[[], Position]) -> Iterator[Move]:
    bots = MysterySimulation().bots(position().setup, "gallery", {1: "sharpest"})
    while not cast(MysteryPosition, now := position()).named:
        move = bots.choose(now)[-1]
        secret = cast(Secret, cast(MysteryPosition, now).secret)
        yield Unmask(secret.solution) if isinstance(move, Unmask) else move
        bots.dealer.follow(move, position())
