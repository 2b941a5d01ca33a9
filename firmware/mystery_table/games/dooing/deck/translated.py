"""The shipped deck in other languages: the same ids and rules, under other names."""

import csv
from collections.abc import Mapping
from functools import cache
from pathlib import Path

_ENGLISH = Path(__file__).with_name("deck.csv")


def translated_decks() -> dict[str, Path]:
    """Returns the spreadsheets, by language."""
    return {path.name.split(".")[1]: path for path in _ENGLISH.parent.glob("deck.*.csv")}


def english_name(name: str) -> str:
    """Returns a translated card's name in the shipped deck. Any other name is unchanged."""
    return _english_names().get(name, name)


@cache
def _english_names() -> Mapping[str, str]:
    english = _names(_ENGLISH)
    decks = map(_names, translated_decks().values())
    return {name: english.get(card, name) for deck in decks for card, name in deck.items()}


def _names(path: Path) -> dict[str, str]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["id"]: row["name"] for row in csv.DictReader(file)}
