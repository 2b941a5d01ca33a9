"""Plays bots against the engine alone, with no table in between."""

from collections.abc import Iterator, Mapping
from random import Random

from mystery_engine.game import Piece, Player, Position, Setup
from mystery_engine.moves import Move
from mystery_table.bots import Bots
from mystery_table.bots.simulation import Policies, simulation_of
from mystery_table.games.table_game import TableGame
from mystery_table.play.playable import playable

NAMES = ("Ann", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal", "Ivy", "Jo")
# This is assumed, not measured. It covers one tap or press with its table talk.
SECONDS_PER_MOVE = 12.0


def seat_bots(
    game: TableGame,
    players: int,
    dice: Random,
    rules: Mapping[str, str] | None = None,
    deck: Mapping[str, Piece] | None = None,
) -> Setup:
    table = game.set_up(map(Player, NAMES[:players]), rules, deck or game.piece_set.shipped())
    return simulation_of(table.game).seat(table, dice)


def deal_bots(setup: Setup, seed: str) -> Bots:
    return simulation_of(setup.game).bots(setup, seed, {})


def play_out(
    setup: Setup,
    seed: str,
    seconds_per_move: float = SECONDS_PER_MOVE,
    policies: Policies | None = None,
) -> Iterator[tuple[Move, Position]]:
    """Yields each move of one honest game, with the position after it."""
    position = setup.game.start(setup)
    bots = simulation_of(setup.game).bots(setup, seed, policies or {})
    clock = playable(setup).clock
    clock = clock if clock and clock.runs_in(setup) else None
    moves = rounds = 0
    while not position.over:
        told = clock.moves(position, moves * seconds_per_move, rounds) if clock else ()
        for move in told or bots.choose(position):
            before, position = position, position.after(move)
            bots.dealer.follow(move, position)
            moves += 1
            rounds += bool(clock and clock.ends_round(before, position))
            yield move, position
