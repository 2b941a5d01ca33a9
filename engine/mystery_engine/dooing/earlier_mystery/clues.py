"""What the gang can find out. Every field is a card's id."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Interview:
    """Where a suspect claims to have been, and all the evidence that they really have."""

    suspect: str
    alibi: str
    evidence: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Search:
    """Everybody who really was at a place while the monster was elsewhere."""

    place: str
    seen: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Glimpse:
    """A search that gives no names: whoever was at the place has, or lacks, this evidence."""

    place: str
    evidence: str
    has: bool


@dataclass(frozen=True, slots=True)
class Trace:
    """The monster, and so the culprit, has or lacks this evidence."""

    evidence: str
    has: bool


@dataclass(frozen=True, slots=True)
class Cleared:
    """This suspect was accused, and is innocent."""

    suspect: str


Clue: TypeAlias = Interview | Search | Glimpse | Trace | Cleared


def card_behind(clue: Clue) -> str | None:
    """The card whose play turns the clue up, if one card does."""
    match clue:
        case Interview(suspect=card) | Search(place=card) | Glimpse(place=card):
            return card
    return None
