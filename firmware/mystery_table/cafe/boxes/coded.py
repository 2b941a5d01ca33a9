"""Finds the piece that has a printed code."""

from mystery_table.cafe.boxes.contents import Stock
from mystery_table.decks.codes import code_of
from mystery_table.store.tags import Tagged


def piece_with_code(code: str, stock: Stock) -> Tagged | None:
    """Every print of a piece has the same code, so the piece belongs to no box."""
    for game in stock.games.values():
        for piece in stock.pieces[game.id]:
            if code_of(game.id, game.piece_set, piece) == code:
                return Tagged("", game.id, piece)
    return None
