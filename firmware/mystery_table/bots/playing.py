"""Bots at the engine alone, with no table in between."""

from collections.abc import Iterator, Mapping
from random import Random

from mystery_engine.dooing.cards import Deck
from mystery_engine.game import DeckFormat, Game, Player, Position, Setup
from mystery_engine.moves import Move
from mystery_table.bots import deal_hands
from mystery_table.dealing import deal_characters
from mystery_table.decks.reading import shipped_deck
from mystery_table.episode_clock import clock_moves, ends_round

NAMES = ("Ann", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal", "Ivy", "Jo")
# Assumed, not measured: one tap or press with its table talk.
SECONDS_PER_MOVE = 12.0


def seat_bots(
    game: Game,
    players: int,
    dice: Random,
    rules: Mapping[str, str] | None = None,
    deck: Deck | None = None,
) -> Setup:
    if not isinstance(game.pieces, DeckFormat):
        return game.set_up(map(Player, NAMES[:players]), rules)
    deck = deck or shipped_deck()
    return game.set_up(deal_characters(deck, NAMES[:players], dice), rules, deck)


def play_out(
    setup: Setup, seed: str, seconds_per_move: float = SECONDS_PER_MOVE
) -> Iterator[tuple[Move, Position]]:
    """Each move of one honest game, with the position after it."""
    position, hands = setup.game.start(setup), deal_hands(setup, seed)
    timed = setup.rules.get("ending") == "timed"
    moves = rounds = 0
    while not position.over:
        told = clock_moves(position, moves * seconds_per_move, rounds) if timed else ()
        for move in told or hands.choose(position):
            before, position = position, position.after(move)
            hands.follow(move, position)
            moves += 1
            rounds += timed and ends_round(before, position)
            yield move, position
