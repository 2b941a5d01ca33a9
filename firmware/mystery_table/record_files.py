"""Game records on disk, with the deck files that they name."""

from pathlib import Path

from mystery_engine.dooing.cards import Deck
from mystery_engine.game import Malformed
from mystery_engine.record import Record, read_record
from mystery_table.decks.reading import read_deck, shipped_deck
from mystery_table.files import decode, read_bytes

# A game of ten thousand moves takes a tenth of this.
MAX_BYTES = 2 * 1024 * 1024


def read_record_file(path: Path) -> Record:
    def deck_named(name: str | None) -> Deck:
        if name is None:
            return shipped_deck()
        try:
            return read_deck(path.parent / name)
        except Malformed as error:
            raise Malformed(f"its deck cannot be used: {error}") from None

    try:
        return read_record(decode(read_bytes(path, MAX_BYTES)), deck_named)
    except Malformed as error:
        error.file = str(path)
        raise
