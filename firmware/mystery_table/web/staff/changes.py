"""Works out what installing an upload would add, remove and change."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from mystery_table.decks.images import upright
from mystery_table.web.game_page import Item


class Changes(NamedTuple):
    added: list[str]
    removed: list[str]
    changed: list[str]


def changes_between(old: Mapping[str, Item], new: Mapping[str, Item]) -> Changes:
    return Changes(
        added=[item.name for key, item in new.items() if key not in old],
        removed=[item.name for key, item in old.items() if key not in new],
        changed=[
            item.name if item.name == was.name else f"{was.name} → {item.name}"
            for key, item in new.items()
            if (was := old.get(key)) and not _is_same(was, item)
        ],
    )


def _is_same(old: Item, new: Item) -> bool:
    return (old.name, old.rest) == (new.name, new.rest) and _pixels(old.image) == _pixels(new.image)


def _pixels(image: Path | None) -> bytes | None:
    """Returns the pixels to compare, since a stored image is not the file that was sent."""
    return upright(image).tobytes() if image else None
