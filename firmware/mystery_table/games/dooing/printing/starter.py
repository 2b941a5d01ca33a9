"""The fewest cards that make a good mystery. Importing this does not load reportlab."""

from collections.abc import Mapping
from typing import cast

from mystery_engine.dooing.cards import Deck, Kind, of_kind
from mystery_engine.game import Piece

_FACE_UP = (Kind.NPC, Kind.LOCATION, Kind.ACCUSATION)
_PILES = (Kind.BRIBE, Kind.TRAP, Kind.CHASE)
# A case lets any of these cards be played again, so a pile that runs out is turned over.
_IN_A_PILE = 6


def starter_cards(pieces: Mapping[str, Piece]) -> list[str]:
    """A case may use any face-up card, so only the piles are thinned."""
    deck = cast(Deck, pieces)
    piles = (card for kind in _PILES for card in [*of_kind(deck, kind)][:_IN_A_PILE])
    wanted = {card.id for card in (*of_kind(deck, *_FACE_UP), *piles)}
    return [card for card in deck if card in wanted]
