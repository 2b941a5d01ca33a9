"""The cards, and how a record carries them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias, TypeVar, cast

from mystery_engine.game import PIECE_ID, Malformed, Piece, Setup
from mystery_engine.phrase import Series, Text, say

MAX_POINTS = 999


class Kind(StrEnum):
    GANG = "gang"
    GUEST = "guest"
    EXTRA = "extra"
    NPC = "npc"
    LOCATION = "location"
    BRIBE = "bribe"
    TRAP = "trap"
    CHASE = "chase"
    ACCUSATION = "accusation"
    ACQUITTAL = "acquittal"


CHARACTER_KINDS = (Kind.GANG, Kind.GUEST, Kind.EXTRA)


class Scoring(StrEnum):
    """The ways to score. A Location/Monster card has two."""

    LOCATION = "location"
    MONSTER = "monster"
    BRIBE = "bribe"
    TRAP = "trap"
    CHASE = "chase"
    ACQUITTAL = "acquittal"
    UNMASKING = "unmasking"


# The rulebook gives these points for the cards that have none printed on them.
FIXED_POINTS = {Scoring.LOCATION: 3, Scoring.MONSTER: 6, Scoring.ACQUITTAL: 5, Scoring.UNMASKING: 5}


@dataclass(frozen=True, slots=True)
class Effect:
    """An NPC in play adds this to every card of one kind."""

    on: Scoring
    by: int

    def __str__(self) -> str:
        return f"{self.on}{self.by:+}"

    @classmethod
    def read(cls, text: str) -> "Effect":
        found = re.fullmatch(r"(location|monster|bribe|trap|chase)([+-][0-9]{1,3})", text)
        if not found:
            raise Malformed(
                f"the effect '{text}' is not location, monster, bribe, trap or chase"
                " with a signed number, such as monster+1"
            )
        return cls(Scoring(found[1]), int(found[2]))


@dataclass(frozen=True, slots=True)
class Card:
    id: str
    kind: Kind
    name: str
    points: int = 0
    # These are the names at the card's foot or, on an extra copy, the character that it copies.
    characters: tuple[str, ...] = ()
    # If this is set, `characters` are barred instead: none for Anyone, one for Everyone but X.
    everyone: bool = False
    letter: str = ""
    effect: Effect | None = None
    text: str = ""
    # This names the owner's picture. The rules never look at it.
    art: str = ""

    @property
    def character(self) -> str:
        """Returns the character that a character card stands for."""
        return self.characters[0] if self.kind is Kind.EXTRA and self.characters else self.name

    @property
    def foot(self) -> Text:
        """Says who may play the card, as it is printed at its foot."""
        names = Series(self.characters, " / ")
        if not self.everyone:
            return names
        return say("Everyone but {names}", names=names) if self.characters else say("Anyone")


# A deck maps ids to cards, in print order.
Deck: TypeAlias = Mapping[str, Card]


def deck_of(setup: Setup) -> Deck:
    return cast(Deck, setup.pieces)


def of_kind(deck: Deck, *kinds: Kind) -> list[Card]:
    return [card for card in deck.values() if card.kind in kinds]


def write_card(piece: Piece) -> dict[str, object]:
    card = cast(Card, piece)
    optional: dict[str, object] = {
        "points": card.points,
        "characters": list(card.characters),
        "everyone": card.everyone,
        "letter": card.letter,
        "effect": str(card.effect or ""),
        "text": card.text,
        "art": card.art,
    }
    given = {name: value for name, value in optional.items() if value}
    return {"id": card.id, "kind": card.kind.value, "name": card.name, **given}


def read_card(fields: Mapping[str, object]) -> Card:
    if unknown := set(fields) - set(Card.__slots__):
        raise Malformed(f"a card has no field '{min(unknown)}'")
    card_id, kind = _field(fields, "id", ""), _field(fields, "kind", "")
    points, effect = _field(fields, "points", 0), _field(fields, "effect", "")
    characters = _field(fields, "characters", list[object]())
    if not PIECE_ID.fullmatch(card_id):
        raise Malformed(f"a card's id is one word, and '{card_id}' is not")
    if kind not in list(Kind):
        raise Malformed(f"'{kind}' is not a kind of card; there is {', '.join(Kind)}")
    if not 0 <= points <= MAX_POINTS:
        raise Malformed(f"a card's points run from 0 to {MAX_POINTS}")
    if not all(isinstance(name, str) for name in characters):
        raise Malformed("a card's characters are a list of names")
    return Card(
        id=card_id,
        kind=Kind(kind),
        name=_field(fields, "name", card_id),
        points=points,
        characters=tuple(map(str, characters)),
        everyone=_field(fields, "everyone", False),
        letter=_field(fields, "letter", ""),
        effect=Effect.read(effect) if effect else None,
        text=_field(fields, "text", ""),
        art=_field(fields, "art", ""),
    )


_T = TypeVar("_T")


def _field(fields: Mapping[str, object], name: str, default: _T) -> _T:
    value = fields.get(name, default)
    if type(value) is not type(default):
        raise Malformed(f"a card's {name} cannot be {value!r}")
    return value
