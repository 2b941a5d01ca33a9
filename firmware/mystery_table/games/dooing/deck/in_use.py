"""The owner's deck, once it is installed."""

from pathlib import Path
from typing import cast

from mystery_engine.dooing.cards import Card, Deck
from mystery_engine.dooing.printed import DECK_FORMAT
from mystery_table.decks.installed import deck, image_path
from mystery_table.games.dooing.deck.reading import shipped_deck


def installed_deck(data: Path) -> Deck:
    """Returns the deck that new games use, which is the owner's or else the shipped one."""
    return cast(Deck, deck(data, DECK_FORMAT)) or shipped_deck()


def art_path(data: Path, card: Card) -> Path | None:
    """Returns the owner's PNG for a card of the installed deck or of a saved game."""
    return image_path(data, card.art)
