"""The owner's deck and domino pictures, as they are kept under `<data>/decks/`.

Each is one JSON file that is replaced whole. Images are named after their content and written
first, so a file never names an image that is not there, and a saved game keeps its own.
"""

import json
import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from mystery_engine.dominoes.tiles import PICTURES
from mystery_engine.dooing.cards import Card, Deck, read_card
from mystery_engine.game import Malformed
from mystery_table.decks.reading import shipped_deck
from mystery_table.files import write_whole

FORMAT = 1
DECK, DOMINOES = "deck.json", "pictures.json"
_IMAGE = re.compile(r"[0-9a-f]{32}\.png")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Picture:
    """What the owner has changed of one domino picture: "" and None leave it as shipped."""

    name: str = ""
    image: Path | None = None


def installed_deck(data: Path) -> Deck:
    """The deck that new games use: the owner's, or else the shipped one."""
    try:
        cards = _cards(data)
    except Malformed as error:
        log.error("the shipped deck is used, because the installed one is damaged: %s", error)
        cards = []
    return {card.id: card for card in cards} or shipped_deck()


def art_path(data: Path, card: Card) -> Path | None:
    """The owner's PNG for a card of the installed deck or of a saved game."""
    return _image(data, card.art)


def installed_pictures(data: Path) -> dict[str, Picture]:
    """An entry for each of the seven picture ids."""
    try:
        entries = _entries(data, DOMINOES)
    except Malformed as error:
        log.error("the shipped pictures are used, because the others are damaged: %s", error)
        entries = []
    own = {
        str(one.get("id")): Picture(str(one.get("name", "")), _image(data, str(one.get("art"))))
        for one in entries
    }
    return {picture: own.get(picture, Picture()) for picture in PICTURES}


def picture_terms(data: Path) -> dict[str, str]:
    """The renamed pictures, for `Voice(terms=...)`."""
    return {key: picture.name for key, picture in installed_pictures(data).items() if picture.name}


def damage(data: Path, file: str) -> Malformed | None:
    """Why what is installed cannot be used. The table itself falls back to what was shipped."""
    try:
        arts = [one.get("art") for one in _entries(data, file)]
        if file == DECK:
            _cards(data)
    except Malformed as error:
        return error
    lost = sum(_image(data, str(art)) is None for art in arts if art)
    return Malformed(f"pictures missing from {data / 'decks' / 'art'}: {lost}") if lost else None


def is_installed(data: Path, file: str) -> bool:
    return (data / "decks" / file).exists()


def keep(data: Path, file: str, entries: Sequence[Mapping[str, object]]) -> None:
    stored = json.dumps({"format": FORMAT, "entries": entries}, ensure_ascii=False, indent=1)
    write_whole(data / "decks" / file, stored.encode())


def keep_image(data: Path, png: bytes) -> str:
    """Gives the name under which `art_path` finds it."""
    from hashlib import sha256

    name = f"{sha256(png).hexdigest()[:32]}.png"
    write_whole(data / "decks" / "art" / name, png)
    return name


def remove(data: Path, file: str) -> None:
    """Goes back to what was shipped. Images stay, because saved games may show them."""
    (data / "decks" / file).unlink(missing_ok=True)


def _cards(data: Path) -> list[Card]:
    return [read_card(fields) for fields in _entries(data, DECK)]


def _image(data: Path, name: str) -> Path | None:
    # A record from elsewhere can put anything in a card's `art`.
    path = data / "decks" / "art" / name
    return path if _IMAGE.fullmatch(name) and path.is_file() else None


def _entries(data: Path, file: str) -> list[dict[str, object]]:
    path = data / "decks" / file
    try:
        stored = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return []
    except (OSError, ValueError) as error:
        raise Malformed(str(error), file=str(path)) from None
    match stored:
        case {"format": version, "entries": [*entries]} if version == FORMAT:
            if all(isinstance(entry, dict) for entry in entries):
                return entries
    raise Malformed(f"is not in format {FORMAT}", file=str(path))
