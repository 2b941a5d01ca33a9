"""From a spreadsheet to cards."""

import csv
import io
from functools import cache
from pathlib import Path

from mystery_engine.dooing.cards import Card, Deck, read_card
from mystery_engine.game import Malformed
from mystery_table.files import read_text

SHIPPED = Path(__file__).with_name("deck.csv")
MAX_BYTES = 1024 * 1024


@cache
def shipped_deck() -> Deck:
    return read_deck(SHIPPED)


def read_deck(path: Path) -> Deck:
    """The cards of a deck file, or `Malformed` with the file, the row and the cause."""
    rows = csv.DictReader(io.StringIO(read_text(path, MAX_BYTES), newline=""), restval="")
    deck: dict[str, Card] = {}
    try:
        for row in rows:
            card = _card({name: cell.strip() for name, cell in row.items() if name})
            if deck.setdefault(card.id, card) is not card:
                raise Malformed(f"the id '{card.id}' is used twice")
    except (Malformed, csv.Error) as error:
        raise Malformed(str(error), rows.line_num, str(path)) from None
    return deck


def _card(row: dict[str, str]) -> Card:
    points, names = row.pop("points", "") or "0", row.pop("characters", "")
    if not points.isdecimal():
        raise Malformed(f"the points '{points}' are not a whole number")
    everyone = names == "Anyone" or names.startswith("Everyone but ")
    names = "" if names == "Anyone" else names.removeprefix("Everyone but ")
    characters = [name.strip() for name in names.split("/") if name]
    return read_card({**row, "points": int(points), "characters": characters, "everyone": everyone})
