"""What the screen can show in place of the open ends."""

from dataclasses import dataclass
from enum import Enum, auto

from mystery_engine.dominoes.hands import Hand


@dataclass(frozen=True)
class Dealt:
    """A person's tiles, as far as they have been tapped."""

    hand: Hand


@dataclass(frozen=True)
class Mat:
    """A ghost's places, and a tile's move in pictures, from `source` to `goal`.

    Each of those is the number of a place, a picture, or a word from below.
    """

    hand: Hand
    source: int | str | None = None
    goal: int | str | None = None


PILE, READER, MIDDLE = "pile", "reader", "middle"


@dataclass(frozen=True)
class Hint:
    ends: tuple[str, ...]
    # This says whether the tile that was tapped last fits.
    fits: bool | None


@dataclass(frozen=True)
class LaidTiles:
    tiles: tuple[str, ...]


@dataclass(frozen=True)
class OpenHands:
    """Every seat's tiles before a move, and the tile that it moved."""

    hands: tuple[Hand, ...]
    ends: tuple[str, ...]
    moved: str | None


class Topic(Enum):
    """The lessons that are shown in pictures, in order."""

    MIX = auto()
    DEAL = auto()
    DOUBLE = auto()
    MATCH = auto()
    DRAW = auto()
    FIGURE = auto()
    WIN = auto()


@dataclass(frozen=True)
class Pictured:
    """A lesson with no words. It has the whole screen."""

    topic: Topic
    # These are the emblems of the people who play.
    emblems: tuple[str, ...]
    # This is True if their tiles are tapped face down.
    known: bool
    # This gives its place among the pages, from 0, and their number.
    page: tuple[int, int] = (0, 1)
