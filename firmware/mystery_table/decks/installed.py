"""The owner's deck and pictures, as they are kept under `<data>/decks/`.

Each is one JSON file that is replaced whole. Images are named after their content and written
first, so a file never names an image that is not there, and a saved game keeps its own.
"""

import json
import logging
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from mystery_engine.game import DeckFormat, Malformed, Piece
from mystery_table.files import read_bytes, write_whole

FORMAT = 1
PICTURES = "pictures.json"
STORIES = "stories.json"
EARLIER_PICTURES = "earlier-pictures.json"
SIZE_LIMIT = 16 * 2**20
IMAGE = re.compile(r"[0-9a-f]{32}\.png")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Picture:
    """An owner's changes to one picture. "" and None leave it as shipped."""

    name: str = ""
    image: Path | None = None


def deck_file(form: DeckFormat) -> str:
    return f"{form.name}.json"


def read_deck(data: Path, form: DeckFormat) -> dict[str, Piece]:
    """Returns the owner's deck, which is empty if there is none. Raises `Malformed`."""
    return {piece.id: piece for piece in map(form.read, entries_in(data, deck_file(form)))}


def deck(data: Path, form: DeckFormat) -> dict[str, Piece]:
    """Returns the owner's deck, which is empty if there is none or it is damaged."""
    try:
        return read_deck(data, form)
    except Malformed as error:
        log.error("the shipped deck is used, because the installed one is damaged: %s", error)
        return {}


def installed_pictures(data: Path, saved_game: int | None = None) -> dict[str, Picture]:
    """Returns the owner's pictures by id, as they are now or were in a saved game."""
    try:
        entries = _pictures_then(data, saved_game)
    except Malformed as error:
        log.error("the shipped pictures are used, because the others are damaged: %s", error)
        entries = []
    return {
        str(one.get("id")): Picture(str(one.get("name", "")), image_path(data, str(one.get("art"))))
        for one in entries
    }


def picture_terms(data: Path, saved_game: int | None = None) -> dict[str, str]:
    """Returns the renamed pictures, for `Translator(terms=...)`."""
    pictures = installed_pictures(data, saved_game)
    return {key: picture.name for key, picture in pictures.items() if picture.name}


def _pictures_then(data: Path, saved_game: int | None) -> list[dict[str, object]]:
    for earlier in entries_in(data, EARLIER_PICTURES) if saved_game else ():
        match earlier:
            case {"until": int(last), "pictures": [*pictures]} if (saved_game or 0) <= last:
                return [one for one in pictures if isinstance(one, dict)]
    return entries_in(data, PICTURES)


def damage(data: Path, file: str) -> Malformed | None:
    """Returns why an installed file is unusable. The table then uses the shipped one."""
    try:
        arts = [one.get("art") for one in entries_in(data, file)]
    except Malformed as error:
        return error
    lost = sum(image_path(data, str(art)) is None for art in arts if art)
    return Malformed(f"pictures missing from {data / 'decks' / 'art'}: {lost}") if lost else None


def is_installed(data: Path, file: str) -> bool:
    return (data / "decks" / file).exists()


def keep(data: Path, file: str, entries: Sequence[Mapping[str, object]]) -> None:
    stored = json.dumps({"format": FORMAT, "entries": entries}, ensure_ascii=False, indent=1)
    write_whole(data / "decks" / file, stored.encode())


def keep_image(data: Path, png: bytes) -> str:
    """Stores an image, and returns the name under which `image_path` finds it."""
    from hashlib import sha256

    name = f"{sha256(png).hexdigest()[:32]}.png"
    write_whole(data / "decks" / "art" / name, png)
    return name


def remove(data: Path, file: str) -> None:
    """Goes back to what was shipped. Images stay, because saved games may show them."""
    (data / "decks" / file).unlink(missing_ok=True)


def image_path(data: Path, name: str) -> Path | None:
    # A record from elsewhere can put anything in a card's `art`.
    path = data / "decks" / "art" / name
    return path if IMAGE.fullmatch(name) and path.is_file() else None


def entries_in(data: Path, file: str) -> list[dict[str, object]]:
    path = data / "decks" / file
    if not os.path.lexists(path):
        return []
    content = read_bytes(path, SIZE_LIMIT)
    try:
        stored = json.loads(content)
        # An escape can spell half a surrogate pair, which could never be saved or shown.
        json.dumps(stored, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as error:
        raise Malformed(str(error), file=str(path)) from None
    match stored:
        case {"format": version, "entries": [*entries]} if version == FORMAT:
            if all(isinstance(entry, dict) for entry in entries):
                return entries
    raise Malformed(f"is not in format {FORMAT}", file=str(path))
