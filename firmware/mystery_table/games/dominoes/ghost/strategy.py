"""Chooses the ghost's move, at each of its levels.

It is given its own tiles, and reads from the position only what lies face up on the table and how
many tiles each seat holds. It guesses at the other hands, and plays each guess out in its head.
"""

from collections.abc import Iterator, Sequence
from random import Random

from mystery_engine.dominoes.moves import Play, Return
from mystery_engine.dominoes.phases import Bonus, Opening
from mystery_engine.dominoes.position import DominoesPosition
from mystery_engine.dominoes.tiles import TILES
from mystery_engine.moves import Seat
from mystery_table.games.dominoes.ghost.rollouts import play_out, unseen_tiles, without_hands

# This many games are played out for one decision, shared among the ghost's possible moves. Rules of
# thumb, such as taking the figure at once, do no better than chance in this game.
ROLLOUTS = {"easy": 0, "normal": 8, "hard": 240}


def choose(
    position: DominoesPosition, seat: Seat, hand: Sequence[str], rng: Random, level: str = "normal"
) -> Play | Return | None:
    """Returns the move, or None if the seat must draw, pass or let another open."""
    *_, best = consider(position, seat, hand, rng, level)
    return best


def dice_for(position: DominoesPosition, hand: Sequence[str]) -> Random:
    """Seeds a generator from what the ghost sees, so that it chooses the same again after an undo
    or a restart, when somebody may already be holding that tile."""
    return Random(f"{sorted(hand)} {sorted(position.played)} {position.tiles}")


def consider(
    position: DominoesPosition, seat: Seat, hand: Sequence[str], rng: Random, level: str
) -> Iterator[Play | Return | None]:
    """Yields the best move so far after each short spell of thought. The last is the choice."""
    # The hands are removed from the position, so that the ghost cannot look at them.
    table, hand = without_hands(position), sorted(hand)
    moves = _moves(table, seat, hand)
    if len(moves) < 2:
        yield moves[0] if moves else None
        return
    rng.shuffle(moves)
    yield moves[0]
    unseen = unseen_tiles(table, hand)
    wins = dict.fromkeys(moves, 0.0)
    after = {move: table.after(move) for move in moves}
    for _ in range(ROLLOUTS[level] // len(moves)):
        # Every move meets the same guessed deal, so that luck falls on them alike.
        rng.shuffle(unseen)
        for move in moves:
            kept = {seat: [tile for tile in hand if tile != move.tile]}
            returned = [str(move.tile)] if isinstance(move, Return) else []
            winners = play_out(after[move], kept, unseen, returned)
            wins[move] += (seat in winners) / len(winners)
        yield max(moves, key=wins.__getitem__)


def _moves(table: DominoesPosition, seat: Seat, hand: Sequence[str]) -> list[Play | Return]:
    if isinstance(table.phase, Opening):
        return [Play(seat, tile) for tile in hand if TILES[tile].double]
    moves: list[Play | Return] = [
        Play(seat, tile, on if len(fits) > 1 else None)
        for tile in hand
        for fits in [table.fits(tile)]
        for on in fits
    ]
    if not moves and isinstance(table.phase, Bonus):
        return [Return(seat, tile) for tile in hand]
    return moves
