"""Real boxes for tests: stickers that the virtual box does not have."""

from dataclasses import astuple

from mystery_engine.dominoes.tiles import TILES
from mystery_table.cafe.boxes.contents import Stock
from mystery_table.games.catalog import GAMES
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.store.tags import Row, Tagged

CARDS = shipped_deck()
STOCK = Stock(GAMES, {"dooing": CARDS, "dominoes": TILES})
PIECES = [*CARDS, *TILES]
OWL, BAT = "Owl box", "Bat box"


def place(piece, box=OWL):
    return Tagged(box, "dominoes" if piece in TILES else "dooing", piece)


def uid(piece, box=OWL):
    """All digits, as a spreadsheet likes least."""
    return f"04{(OWL, BAT).index(box):02}000000{PIECES.index(piece):04}"


def fill(tags, pieces=PIECES, box=OWL):
    bind(tags, {uid(piece, box): place(piece, box) for piece in pieces})


def bind(tags, places):
    tags.apply(Row(*astuple(place), tag) for tag, place in places.items())
