"""Reads a deck's cells. Each function returns the value or raises `Malformed`."""

import re
from collections.abc import Iterable

from mystery_engine.dooing.cards import Effect, Kind
from mystery_engine.game import Malformed
from mystery_table.decks.cells import key, nearest, one_line

MAX_NAMES = 40
_OTHER_KINDS = {
    "the gang": Kind.GANG,
    "extra copy": Kind.EXTRA,
    "suspect": Kind.NPC,
    "monster": Kind.LOCATION,
    "location monster": Kind.LOCATION,
    "aquittal": Kind.ACQUITTAL,
}
_KINDS = {kind.value: kind for kind in Kind} | _OTHER_KINDS
# 1.000 is left out, because it may mean a thousand.
_NUMBER = re.compile(
    r"'?(?![1-9][.,]\d{3}$)(\+?\d+(?:[.,]\d*)?(?:e[+-]?\d+)?) ?(?:pts?|points?)?", re.IGNORECASE
)
_MINUS = dict.fromkeys(map(ord, "\u2212\u2013\u2014"), "-")
_EVERYONE = re.compile(
    r"(?:(?:any|every) ?(?:one|body)|all|any)(?:,? (?:but|except(?: for)?):? (.+))?", re.IGNORECASE
)
_BETWEEN_NAMES = re.compile(r"([/,;|&+\n]|(?<!\S)(?:and|or)(?!\S))", re.IGNORECASE)

# The clearest mark between a place and its monster comes first. The slash of 24/7 is not one.
_BEFORE_A_MONSTER = (r" / ", r" /|/ ", r"(?<!\d)/|/(?!\d)", r"[|\\]")


def read_kind(cell: str) -> Kind:
    if kind := _KINDS.get(key(cell)) or _KINDS.get(key(cell).removesuffix("s")):
        return kind
    hint = nearest(cell, Kind) or f"; there is {', '.join(Kind)}"
    raise Malformed(f"'{cell}' is not a kind of card{hint}" if cell else f"it has no kind{hint}")


def read_location(name: str) -> str:
    """Returns a Location's name as "Place / Monster", if one mark sets the two apart."""
    for mark in _BEFORE_A_MONSTER:
        if len(sides := [side.strip() for side in re.split(mark, name)]) > 1:
            return " / ".join(sides) if len(sides) == 2 and all(sides) else name
    return name


def read_number(cell: str, column: str, most: int) -> int:
    found = _NUMBER.fullmatch(cell)
    value = float(found[1].replace(",", ".")) if found else -1.0
    if not (value.is_integer() and 0 <= value <= most):
        raise Malformed(f"the {column} must be a whole number from 0 to {most}, not '{cell}'")
    return int(value)


def read_effect(cell: str) -> Effect:
    plain = "".join(cell.lower().translate(_MINUS).split())
    found = re.fullmatch(r"([a-z]+?)s?:?([+-]\d+)(?:\.0)?", plain)
    try:
        return Effect.read(found[1] + found[2] if found else plain)
    except Malformed as error:
        raise Malformed(error.cause.replace(f"'{plain}'", f"'{cell}'", 1)) from None


class Cast:
    """A deck's characters, under every spelling that can only mean one of them."""

    def __init__(self, names_by_id: Iterable[tuple[str, str]]) -> None:
        pairs = list(names_by_id)
        self._spellings = {key(card): name for card, name in pairs}
        for _, name in pairs:
            self._spellings[key(name).removeprefix("the ")] = name
        self._spellings |= {key(name): name for _, name in pairs}
        parts = (len(_BETWEEN_NAMES.split(name, maxsplit=3)) for _, name in pairs)
        self._longest = max(parts, default=1)

    def spelt(self, name: str) -> str:
        """A stranger's name is left as it was typed, for the check to report."""
        return self._spellings.get(key(name), one_line(name))

    def read_foot(self, cell: str) -> tuple[tuple[str, ...], bool]:
        """Returns the names, and whether they are the ones barred from a card for everyone."""
        everyone = key(cell) not in self._spellings and _EVERYONE.fullmatch(one_line(cell))
        names = (everyone[1] or "") if everyone else cell
        return tuple(dict.fromkeys(self._names(names))), bool(everyone)

    def _names(self, cell: str) -> Iterable[str]:
        # Names and separators alternate. The longest wins: "Salt and Pepper" may be one Guest.
        parts = _BETWEEN_NAMES.split(cell)
        if len(parts) > 2 * MAX_NAMES:
            raise Malformed(f"a card names at most {MAX_NAMES} characters")
        while parts:
            spans = range(min(len(parts), self._longest), 0, -2)
            span = next((n for n in spans if key("".join(parts[:n])) in self._spellings), 1)
            if name := "".join(parts[:span]).strip():
                yield self.spelt(name)
            del parts[: span + 1]
