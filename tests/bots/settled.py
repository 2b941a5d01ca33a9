from itertools import takewhile

from mystery_engine.moves import SeatMove
from mystery_table.virtual.bot_games import play_out


def settled(setup, seed):
    """The moves that a table makes before play, such as a mystery's case."""
    moves = (move for move, _ in play_out(setup, seed))
    return list(takewhile(lambda move: move.permanent and not isinstance(move, SeatMove), moves))
