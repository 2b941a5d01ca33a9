"""The owner's deck, once it is installed."""

import logging
from pathlib import Path

from mystery_engine.dooing.cards import Card, Deck, read_card
from mystery_engine.game import Malformed
from mystery_table.decks.installed import DECK, entries_in, image_path
from mystery_table.games.dooing.deck.reading import shipped_deck

log = logging.getLogger(__name__)


def installed_deck(data: Path) -> Deck:
    """The deck that new games use: the owner's, or else the shipped one."""
    try:
        cards = installed_cards(data)
    except Malformed as error:
        log.error("the shipped deck is used, because the installed one is damaged: %s", error)
        cards = []
    return {card.id: card for card in cards} or shipped_deck()


def art_path(data: Path, card: Card) -> Path | None:
    """The owner's PNG for a card of the installed deck or of a saved game."""
    return image_path(data, card.art)


def installed_cards(data: Path) -> list[Card]:
    return [read_card(fields) for fields in entries_in(data, DECK)]
