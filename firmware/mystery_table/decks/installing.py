"""Templates out, checked files in. A file with any problem changes nothing."""

from dataclasses import replace
from pathlib import Path

from mystery_engine.dominoes.tiles import PICTURES
from mystery_engine.dooing.cards import Card, write_card
from mystery_table.decks import installed, pictures, reading
from mystery_table.decks.checking import check_deck
from mystery_table.decks.images import as_png
from mystery_table.decks.pictures import PicturesFile, check_pictures
from mystery_table.decks.reading import DeckFile, Findings
from mystery_table.locale.decks import translated_decks
from mystery_table.spreadsheets import write_csv, write_xlsx


def install_deck(data: Path, path: Path) -> DeckFile:
    """Installed if the result has no problems. Saved games keep their own cards."""
    found = check_deck(path)
    if not found.problems:
        art = _keep_images(data, found)
        cards = [replace(card, art=art.get(card.id, "")) for card in found.cards.values()]
        installed.keep(data, installed.DECK, [write_card(card) for card in cards])
    return found


def install_pictures(data: Path, path: Path) -> PicturesFile:
    """Installed if the result has no problems."""
    found = check_pictures(path)
    if not found.problems:
        art, names = _keep_images(data, found), found.names
        entries = [{"id": p, "name": names.get(p, ""), "art": art.get(p, "")} for p in PICTURES]
        installed.keep(data, installed.DOMINOES, entries)
    return found


def reset_deck(data: Path) -> None:
    installed.remove(data, installed.DECK)


def reset_pictures(data: Path) -> None:
    installed.remove(data, installed.DOMINOES)


def deck_template(*, xlsx: bool = False, language: str = "en") -> bytes:
    """The shipped deck as a spreadsheet."""
    translation = translated_decks().get(language)
    deck = reading.read_deck(translation) if translation else reading.shipped_deck()
    rows = map(_row, deck.values())
    return (write_xlsx if xlsx else write_csv)(reading.COLUMNS, rows)


def pictures_template(*, xlsx: bool = False) -> bytes:
    rows = ((picture, name, "") for picture, name in pictures.shipped_names().items())
    return (write_xlsx if xlsx else write_csv)(pictures.COLUMNS, rows)


def _row(card: Card) -> tuple[object, ...]:
    points = card.points if card.kind in reading.NAMING_KINDS else ""
    rules = (points, str(card.foot), card.letter, str(card.effect or ""))
    return (card.id, card.kind.value, card.name, *rules, card.text, card.art)


def _keep_images(data: Path, found: Findings) -> dict[str, str]:
    kept = {path: installed.keep_image(data, as_png(path)) for path in set(found.images.values())}
    return {owner: kept[path] for owner, path in found.images.items()}
