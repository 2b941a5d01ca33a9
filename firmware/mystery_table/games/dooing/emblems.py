"""Chooses the drawing for each card and character."""

import re
from zlib import crc32

from mystery_engine.dooing.cards import CHARACTER_KINDS, Card, Deck, Kind, of_kind
from mystery_table.art import emblem_names
from mystery_table.art.emblems import CRESTS, GANG
from mystery_table.games.dooing.deck.translated import english_name
from mystery_table.games.dooing.names import place_and_monster

_GUESTS = ("guest-1", "guest-2", "guest-3", "guest-4", "guest-5")
# Any six of a deck's cards may meet in a mystery, so each series goes on past six. Places and
# things have half of the crests each, which come round again in other colours.
_FACE_UP = {
    Kind.NPC: (*(f"suspect-{n}" for n in range(8)), *_GUESTS),
    Kind.LOCATION: tuple(f"crest-{n}" for n in range(8 * CRESTS) if n % CRESTS < 6),
    Kind.ACCUSATION: tuple(f"crest-{n}" for n in range(8 * CRESTS) if n % CRESTS >= 6),
}


def emblem_of(card: Card, deck: Deck | None = None) -> str:
    """Returns a character's own emblem, or any other card's kind's.

    Only the deck can tell which Guest an extra card copies, and keep two of an owner's
    characters from sharing a crest, so pass it where there is one.
    """
    if card.kind not in CHARACTER_KINDS:
        return card.kind.value
    return character_emblems(deck or {card.id: card}).get(card.character, "extra")


def illustration_of(card: Card, deck: Deck | None = None, monster: bool = False) -> str:
    """Returns the picture for a card of this name, in any shipped language, or its emblem."""
    if card.kind in CHARACTER_KINDS:
        return emblem_of(card, deck)
    place, its_monster = place_and_monster(english_name(card.name).lower())
    name = "-".join(["card", *re.findall(r"\w+", its_monster if monster else place)])
    # A card with a single name has no picture of its monster.
    if name in emblem_names() and not (monster and place == its_monster):
        return name
    if deck and not monster and card.kind in _FACE_UP:
        # These lie side by side in a mystery, so each needs a picture of its own.
        ids = [other.id for other in of_kind(deck, card.kind)]
        series = _FACE_UP[card.kind]
        return series[ids.index(card.id) % len(series)] if card.id in ids else card.kind.value
    return "monster" if monster else card.kind.value


def needs_its_deck(card: Card) -> bool:
    """Says whether the card's picture depends on which other cards there are."""
    has_none = card.kind in _FACE_UP and illustration_of(card) == card.kind.value
    return has_none or card.kind in CHARACTER_KINDS


def character_emblems(deck: Deck) -> dict[str, str]:
    """Returns each character's emblem by name. No two are the same."""
    emblems: dict[str, str] = {}
    for card in of_kind(deck, Kind.GANG, Kind.GUEST) + of_kind(deck, Kind.EXTRA):
        if card.character not in emblems:
            emblems[card.character] = _free_emblem(card, set(emblems.values()))
    return emblems


def _free_emblem(card: Card, taken: set[str]) -> str:
    for wish in (card.character.lower(), card.id):
        if wish in GANG + _GUESTS and wish not in taken:
            return wish
    # The name picks the crest, so that it stays the same when rows are added to the deck.
    start = crc32(card.character.encode(errors="replace"))
    rounds = range(len(taken) // CRESTS + 1)
    crests = (lap * CRESTS + (start + n) % CRESTS for lap in rounds for n in range(CRESTS))
    return next(name for crest in crests if (name := f"crest-{crest}") not in taken)
