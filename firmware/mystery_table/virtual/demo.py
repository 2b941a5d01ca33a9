"""Bots play one game through the whole product."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from mystery_engine.game import Game
from mystery_engine.match import Entry, Match
from mystery_engine.moves import Move
from mystery_table.virtual.bot_games import SECONDS_PER_MOVE
from mystery_table.virtual.fingers import Gesture, Stuck
from mystery_table.virtual.headless import HeadlessTable
from mystery_table.virtual.seats import Seats

# This is called with each entry once it is saved and shown, and with the match after it.
Report: TypeAlias = Callable[[Entry, Match], None]


def play_to_the_end(headless: HeadlessTable, seed: str, report: Report) -> Match:
    if (game := headless.table.game) is None:
        raise Stuck("no game is on the table")
    seats, reported = Seats(game.match, seed), Match.start(game.setup)

    def catch_up() -> None:
        nonlocal reported
        for entry in game.match.entries[len(reported.entries) :]:
            reported = reported.then(entry)
            report(entry, reported)

    def made(move: Move) -> Gesture:
        yield from headless.fingers.make(game.setup.game, move)
        # A mystery ends by itself, while the host speaks of the last move.
        yield 0
        if game.position.over:
            yield from headless.fingers.read_on()

    catch_up()
    headless.watcher = catch_up
    while not game.position.over:
        seats.follow(before := game.match)
        move = seats.next_move()
        headless.wait(SECONDS_PER_MOVE)
        headless.do(made(move))
        if game.match is before:
            raise Stuck(f"the table did not take '{move}': {headless.fingers}")
    return game.match


def demonstrate(
    headless: HeadlessTable,
    game: Game,
    players: int,
    seed: str,
    report: Report,
    keys: Sequence[str] = (),
) -> Match:
    headless.do(headless.fingers.set_up(game.id, players, keys))
    return play_to_the_end(headless, seed, report)
