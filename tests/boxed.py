"""Real boxes for tests: stickers that the virtual box does not have."""

from mystery_engine.dominoes.tiles import TILES
from mystery_table.decks.reading import shipped_deck
from mystery_table.store.tags import Tagged

CARDS = shipped_deck()
PIECES = [*CARDS, *TILES]
OWL, BAT = "Owl box", "Bat box"


def place(piece, box=OWL):
    return Tagged(box, "dominoes" if piece in TILES else "dooing", piece)


def uid(piece, box=OWL):
    """All digits, as a spreadsheet likes least."""
    return f"04{(OWL, BAT).index(box):02}000000{PIECES.index(piece):04}"


def fill(tags, pieces=PIECES, box=OWL):
    tags.bind({uid(piece, box): place(piece, box) for piece in pieces})
