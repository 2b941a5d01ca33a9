"""The moves of a mystery, and their spelling in a record.

What has been heard cannot be unheard, so every move that finds something out is permanent.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import MISSING, dataclass, fields
from typing import TypeVar

from mystery_engine.dooing.moves import Stop, read_join
from mystery_engine.dooing.mystery.case import Case, Rename, Secret, Solution, Wording
from mystery_engine.dooing.mystery.clues import Known
from mystery_engine.dooing.quoting import unquoted
from mystery_engine.game import Malformed, Setup
from mystery_engine.moves import Move, Seat, SeatMove

_Line = TypeVar("_Line", Case, Secret)


@dataclass(frozen=True, slots=True)
class Ask(SeatMove):
    verb = "ask"
    permanent = True
    witness: str
    about: str
    bribe: str = ""

    @property
    def pieces(self) -> tuple[str, ...]:
        return (self.bribe,) if self.bribe else ()

    @property
    def words(self) -> tuple[object, ...]:
        return self.witness, self.about, *self.pieces


@dataclass(frozen=True, slots=True)
class Spring(SeatMove):
    verb = "trap"
    permanent = True
    card: str

    @property
    def pieces(self) -> tuple[str, ...]:
        return (self.card,)


@dataclass(frozen=True, slots=True)
class Run(SeatMove):
    """A runner acts a Chase card out, and chooses what to find out about the monster."""

    verb = "run"
    permanent = True
    card: str
    about: str

    @property
    def pieces(self) -> tuple[str, ...]:
        return (self.card,)

    @property
    def words(self) -> tuple[object, ...]:
        return self.card, self.about


class Hint(Move):
    __slots__ = ()
    verb = "hint"
    permanent = True


@dataclass(frozen=True, slots=True)
class CrossOff(Move):
    """The players' own pencil mark on a card. A second one rubs the first out."""

    verb = "cross-off"
    card: str

    @property
    def words(self) -> tuple[object, ...]:
        return (self.card,)


@dataclass(frozen=True, slots=True)
class Unmask(Move):
    """The gang gives its one answer."""

    verb = "unmask"
    permanent = True
    named: Solution

    @property
    def words(self) -> tuple[object, ...]:
        return self.named.cards


class Reveal(Move):
    """The table has shown who it was, so now the pages may."""

    __slots__ = ()
    verb = "reveal"
    permanent = True


def read_move(seat: Seat | None, words: Sequence[str], setup: Setup) -> Move | None:
    card = setup.read_piece
    match words:
        case ["ask", witness, about, *bribe] if seat and len(bribe) < 2:
            return Ask(seat, card(witness), card(about), *map(card, bribe))
        case ["trap", trap] if seat:
            return Spring(seat, card(trap))
        case ["run", chase, about] if seat:
            return Run(seat, card(chase), card(about))
        case ["stop"] if seat:
            return Stop(seat)
        case _ if seat:
            return None
        case ["case", *rest]:
            return _read_fields(Case, rest, setup)
        case ["secret", *rest]:
            return _read_fields(Secret, rest, setup)
        case ["wording", key, *text]:
            return Wording(key, unquoted(text, 'wording KEY "TEXT"')[0])
        case ["rename", suspect, *text]:
            name, _ = unquoted(text, 'rename SUSPECT "NAME"')
            return Rename(card(suspect), name) if name.strip() else None
        case ["hint"]:
            return Hint()
        case ["cross-off", crossed]:
            return CrossOff(card(crossed))
        case ["unmask", first, *others, thing, place]:
            return Unmask(Solution((*map(card, (first, *others)),), card(thing), card(place)))
        case ["reveal"]:
            return Reveal()
        case ["join", *rest]:
            return read_join(rest, setup)
    return None


def _read_fields(line: type[_Line], words: Sequence[str], setup: Setup) -> _Line:
    """The referee checks that the cards which a line names make a case."""

    def number(text: str) -> int:
        if not re.fullmatch("[0-9]{1,9}", text):
            raise Malformed(f"'{text}' in a {line.verb} is not a number")
        return int(text)

    def fact(text: str) -> Known:
        kind, _, cards = text.partition(":")
        about, *ruled_out = map(setup.read_piece, cards.split(":"))
        return Known(kind, about, tuple(ruled_out))

    readers: dict[object, Callable[[str], object]] = {
        str: str,
        int: number,
        tuple[str, ...]: lambda text: (*map(setup.read_piece, text.split(",")),),
        tuple[Known, ...]: lambda text: (*map(fact, text.split(",")),),
    }
    given = {name: value for name, _, value in (word.partition(":") for word in words)}
    known = {one.name: one for one in fields(line)}
    for name in given.keys() - known.keys():
        raise Malformed(f"a {line.verb} has no '{name}'")
    for name in (name for name in known if name not in given and known[name].default is MISSING):
        raise Malformed(f"a {line.verb} needs '{name}:'")
    values = {name: readers[known[name].type](text) for name, text in given.items()}
    return line(**values)  # type: ignore[arg-type]
