"""The fewest cards that make a good mystery. Importing this does not load reportlab."""

from collections.abc import Mapping
from typing import cast

from mystery_engine.dooing.cards import Deck, Kind
from mystery_engine.game import Piece

_FACE_UP = (Kind.NPC, Kind.LOCATION, Kind.ACCUSATION)
_PILE = (Kind.BRIBE, Kind.TRAP, Kind.CHASE)
# Seven sheets hold this many cards.
_MOST = 63
_SMALLEST_PILE = 18


def starter_cards(pieces: Mapping[str, Piece]) -> list[str]:
    """A case may use any face-up card, so only the pile is thinned, from its commonest kind."""
    deck = cast(Deck, pieces)
    face_up = [card.id for card in deck.values() if card.kind in _FACE_UP]
    piles = [[card.id for card in deck.values() if card.kind is kind] for kind in _PILE]
    while sum(map(len, piles)) > max(_MOST - len(face_up), _SMALLEST_PILE):
        max(piles, key=len).pop()
    wanted = set(face_up).union(*piles)
    return [card for card in deck if card in wanted]
