"""Writes templates and installs checked decks. A file with any problem changes nothing."""

from dataclasses import replace
from itertools import takewhile
from operator import eq
from pathlib import Path

from mystery_engine.dooing.cards import Card, Deck, write_card
from mystery_engine.dooing.printed import DECK_FORMAT
from mystery_table.decks import installed
from mystery_table.decks.findings import keep_images
from mystery_table.games.dooing.deck import reading
from mystery_table.games.dooing.deck.checking import check_deck
from mystery_table.games.dooing.deck.reading import DeckFile
from mystery_table.games.dooing.deck.translated import translated_decks
from mystery_table.spreadsheets import write_csv, write_xlsx
from mystery_table.store.restoring import no_restore


def install_deck(data: Path, path: Path) -> DeckFile:
    """Checks a deck, and installs it if it has no problems. Saved games keep their own cards."""
    found = check_deck(path)
    if not found.problems:
        with no_restore(data):
            art = keep_images(data, found)
            cards = [replace(card, art=art.get(card.id, "")) for card in found.cards.values()]
            installed.keep(
                data, installed.deck_file(DECK_FORMAT), [write_card(card) for card in cards]
            )
    return found


def deck_template(*, xlsx: bool = False, language: str = "en") -> bytes:
    """Returns the shipped deck as a spreadsheet."""
    translation = translated_decks().get(language)
    deck = reading.read_deck(translation) if translation else reading.shipped_deck()
    return deck_sheet(deck, xlsx=xlsx)


def deck_sheet(deck: Deck, *, xlsx: bool = False) -> bytes:
    """Writes a card's copies as one row again, so that their number can be changed."""
    write, counted = write_xlsx if xlsx else write_csv, _counted(deck)
    if len(counted) == len(deck):
        return write(reading.COLUMNS, map(_row, deck.values()))
    return write((*reading.COLUMNS, "copies"), [(*_row(card), n) for card, n in counted])


def _counted(deck: Deck) -> list[tuple[Card, int]]:
    counted, cards = [], list(deck.values())
    while cards:
        copies = (replace(cards[0], id=one) for one in reading.copy_ids(cards[0].id))
        alike = map(eq, copies, cards[: reading.MAX_COPIES])
        number = sum(takewhile(bool, alike))
        counted.append((cards[0], number))
        del cards[:number]
    return counted


def _row(card: Card) -> tuple[object, ...]:
    points = card.points if card.kind in reading.NAMING_KINDS else ""
    rules = (points, str(card.foot), card.letter, str(card.effect or ""))
    return (card.id, card.kind.value, card.name, *rules, card.text, card.art)
