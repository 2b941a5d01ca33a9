"""The number in the code on a piece's face. Printed cards keep it, so it can never change."""

from collections.abc import Iterable
from zlib import crc32

from mystery_engine.game import Malformed
from mystery_table.decks.piece_set import DeckSheet, PieceSet


def code_of(game: str, pieces: PieceSet, piece: str) -> str:
    """Makes the digits from the ids alone, so that any table knows any print of the piece.

    A fixed set needs only six digits to tell its pieces apart, and they make a smaller code.
    """
    number = crc32(f"{game} {piece}".encode())
    return f"{number:010}" if isinstance(pieces.sheet, DeckSheet) else f"{number % 10**6:06}"


def codes_of(game: str, pieces: PieceSet, ids: Iterable[str]) -> dict[str, str]:
    """Returns the codes by id, and refuses two pieces that a camera could not tell apart."""
    owners: dict[str, str] = {}
    for piece in ids:
        if (other := owners.setdefault(code_of(game, pieces, piece), piece)) != piece:
            raise Malformed(f"'{other}' and '{piece}' would get the same code; change either id")
    return {piece: code for code, piece in owners.items()}
