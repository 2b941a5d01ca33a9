"""Game records on disk, with the deck files that they name."""

import logging
from collections.abc import Mapping
from pathlib import Path

from mystery_engine.game import DeckFormat, Malformed, Piece
from mystery_engine.record import Record, read_record
from mystery_table.files import decode, guess_in, read_bytes
from mystery_table.games.catalog import GAMES

log = logging.getLogger(__name__)

# A game of ten thousand moves takes a tenth of this.
MAX_BYTES = 2 * 1024 * 1024


def read_record_file(path: Path) -> Record:
    def deck_named(name: str | None) -> Mapping[str, Piece]:
        # Only a game that has a deck asks for one.
        cards = next(g.piece_set for g in GAMES.values() if isinstance(g.pieces, DeckFormat))
        if name is None:
            return cards.shipped()
        try:
            return cards.read_file(path.parent / name)
        except Malformed as error:
            raise Malformed(f"its deck cannot be used: {error}") from None

    try:
        text = decode(data := read_bytes(path, MAX_BYTES))
        if guess := guess_in(data, text):
            log.warning("%s: %s", path, guess)
        return read_record(text, deck_named, GAMES)
    except Malformed as error:
        error.file = str(path)
        raise
