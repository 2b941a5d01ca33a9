"""The number in the code on a piece's face. Printed cards keep it, so it can never change."""

from zlib import crc32

from mystery_table.decks.piece_set import DeckSheet, PieceSet


def code_of(game: str, pieces: PieceSet, piece: str) -> str:
    """Makes the digits from the ids alone, so that any table knows any print of the piece.

    A fixed set needs only six digits to tell its pieces apart, and they make a smaller code.
    """
    number = crc32(f"{game} {piece}".encode())
    return f"{number:010}" if isinstance(pieces.sheet, DeckSheet) else f"{number % 10**6:06}"
