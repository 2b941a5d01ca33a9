"""The 28 tiles. An owner may change a picture's shown name, but its id never changes."""

from dataclasses import dataclass
from itertools import combinations_with_replacement

from mystery_engine.phrase import Series, Term, Text, say

SPECIAL = "scooby"
_NAMES: dict[str, Text] = {
    SPECIAL: "Scooby",
    "shaggy": "Shaggy",
    "velma": "Velma",
    "daphne": "Daphne",
    "fred": "Fred",
    "van": say("Van"),
    "ghost": say("Ghost"),
}
PICTURES = tuple(_NAMES)


def picture_name(picture: str) -> Term:
    return Term(picture, _NAMES[picture])


@dataclass(frozen=True, slots=True)
class Tile:
    id: str
    pictures: tuple[str, str]
    double: bool
    special: bool

    @property
    def name(self) -> Text:
        return Series(tuple(map(picture_name, self.pictures)), "-")


TILES = {
    f"{one}-{other}": Tile(f"{one}-{other}", (one, other), one == other, one == SPECIAL)
    for one, other in combinations_with_replacement(PICTURES, 2)
}


def spell(word: str) -> str:
    """Returns a tile's id, whichever way round its pictures were written."""
    word = word.lower()
    return word if word in TILES else "-".join(reversed(word.split("-")))
