"""Players take turns to eat a snack or to pass. Whoever has eaten 6 wins."""

from dataclasses import asdict, dataclass
from typing import NamedTuple

from mystery_engine.game import (
    DeckFormat,
    Game,
    Malformed,
    Refusal,
    Setup,
    add_to,
    left_of,
    legal_readings,
)
from mystery_engine.moves import SeatMove
from mystery_engine.phrase import say

ENOUGH = 6


@dataclass(frozen=True)
class Snack:
    id: str
    name: str
    size: int


SNACKS = {f"snack-{n}": Snack(f"snack-{n}", f"Snack {n}", n % 3 + 1) for n in range(1, 13)}


@dataclass(frozen=True, slots=True)
class Eat(SeatMove):
    verb = "eat"
    snack: str

    @property
    def pieces(self):
        return (self.snack,)


@dataclass(frozen=True, slots=True)
class Pass(SeatMove):
    verb = "pass"


class Picnic(NamedTuple):
    setup: Setup
    scores: tuple
    up: int = 1
    eaten: frozenset = frozenset()
    missing: frozenset = frozenset()
    happened: tuple = ()

    seated = property(lambda self: self.setup.seats)
    winners = property(lambda self: tuple(s for s in self.seated if self.scores[s - 1] >= ENOUGH))
    over = property(lambda self: bool(self.winners))
    ending = property(lambda self: "full" if self.over else None)
    turn = property(lambda self: None if self.over else self.up)

    def after(self, move):
        if not isinstance(move, (Eat, Pass)) or move.seat != self.turn:
            raise Refusal("S1", say("Not now."), self.advice())
        if self.eaten.intersection(move.pieces):
            raise Refusal("S2", say("That one is eaten."), self.advice())
        size = sum(self.setup.pieces[snack].size for snack in move.pieces)
        return self._replace(
            scores=add_to(self.scores, move.seat, size),
            up=left_of(move.seat, self.seated),
            eaten=self.eaten.union(move.pieces),
        )

    def readings(self, piece):
        return legal_readings(self, [(Eat(self.up, piece),)])

    def offers(self):
        return (Pass(self.up),)

    def advice(self):
        return say("Eat a snack, or pass.")

    def summary(self):
        return {}


def read_move(seat, words, setup):
    match words:
        case ["eat", snack]:
            return Eat(seat, setup.read_piece(snack))
        case ["pass"]:
            return Pass(seat)
    return None


def start(setup):
    return Picnic(setup, (0,) * len(setup.players))


def read_snack(fields):
    try:
        return Snack(fields["id"], fields["name"], int(fields["size"]))
    except (KeyError, ValueError):
        raise Malformed("a snack has an id, a name and a size") from None


MENU = DeckFormat(asdict, read_snack, "snacks")
RULES = Game("snacks", "Snack Time", range(2, 4), True, (), MENU, start, read_move)
