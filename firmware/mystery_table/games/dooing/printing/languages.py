"""Prints the shipped deck in any of its languages."""

from mystery_engine.dooing.cards import Deck
from mystery_table.games.dooing.deck.reading import read_deck, shipped_deck
from mystery_table.games.dooing.deck.translated import translated_decks


def in_language(deck: Deck, language: str) -> Deck:
    """Swaps one shipped deck for another. An owner's own cards keep the owner's words."""
    if not language:
        return deck
    shipped = {code: read_deck(path) for code, path in translated_decks().items()}
    shipped["en"] = shipped_deck()
    return shipped.get(language, deck) if deck in shipped.values() else deck
