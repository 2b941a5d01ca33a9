"""Plays a game out quickly, with every seat playing simply."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random

from mystery_engine.dominoes.hands import known_tiles
from mystery_engine.dominoes.known_hands import KnownHands
from mystery_engine.dominoes.position import DominoesPosition
from mystery_engine.dominoes.tiles import TILES
from mystery_engine.moves import Seat
from mystery_table.games.dominoes.ghost.quick_play import play_to_the_end


def without_hands(position: DominoesPosition) -> DominoesPosition:
    return DominoesPosition(*position)._replace(hands=())


def unseen_tiles(table: DominoesPosition, seen: Sequence[str]) -> list[str]:
    gone = {*table.played, *table.missing, *seen}
    return [tile for tile in TILES if tile not in gone]


def play_out(
    table: DominoesPosition,
    seen: Mapping[Seat, Sequence[str]],
    unseen: Sequence[str],
    returned: Sequence[str] = (),
) -> tuple[Seat, ...]:
    """Returns who wins if `unseen` fills the hands in order, and the rest lies on `returned`."""
    pile, hands = list(unseen), {}
    for seat in table.seated:
        hand = seen.get(seat, ())
        lacking = table.tiles[seat - 1] - len(hand)
        hands[seat], pile = [*hand, *pile[:lacking]], pile[lacking:]
    pile[:0] = returned
    return play_to_the_end(table, hands, pile, partial(pile.insert, 0))[1].winners


def chance_of_winning(
    position: KnownHands, seats: Sequence[Seat], rng: Random, games: int
) -> float:
    """Estimates the chance from every known hand, so it is only for looking back at a game."""
    seen = {seat: known_tiles(position.hand(seat)) for seat in position.seated}
    table = without_hands(position)
    unseen = unseen_tiles(table, [tile for hand in seen.values() for tile in hand])
    won = 0
    for _ in range(games):
        mixed = {seat: rng.sample(hand, len(hand)) for seat, hand in seen.items()}
        won += not set(seats).isdisjoint(play_out(table, mixed, rng.sample(unseen, len(unseen))))
    return won / games
