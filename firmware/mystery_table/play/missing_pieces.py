"""Tells a game which pieces its box lacks."""

from mystery_engine.game import Position, Refusal
from mystery_engine.moves import Found, Missing, Move
from mystery_table.store.tags import Tags


def box_moves(tags: Tags, box: str | None, position: Position) -> tuple[Move, ...]:
    """Returns the moves that bring a game into line with its box, in an order that is legal.

    One that the rules refuse is left out: a tile that was lost after it was played changes nothing.
    """
    if box is None or position.over:
        return ()
    lost = tags.missing(box, position.setup.game.id) & position.setup.pieces.keys()
    found, gone = sorted(position.missing - lost), sorted(lost - position.missing)
    moves: list[Move] = []
    for move in (*map(Found, found), *map(Missing, gone)):
        try:
            position = position.after(move)
        except Refusal:
            continue
        moves.append(move)
    return tuple(moves)
