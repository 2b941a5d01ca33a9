"""A hand as a row of numbered places, so that a ghost can name a tile that nobody may see."""

from typing import TypeAlias

from mystery_engine.game import Setup
from mystery_engine.moves import Seat

# Each place holds a tile's id or one of the marks below. A record spells them the same way.
Hand: TypeAlias = tuple[str, ...]

EMPTY = "-"
# This marks a tile that the table does not know, or that an onlooker may not know.
HIDDEN = "?"
# This marks a tile that has yet to be tapped.
UNTAPPED = "*"


def are_known(setup: Setup) -> bool:
    return setup.rules.get("hands") == "known"


def tapped_seats(setup: Setup) -> tuple[Seat, ...]:
    """Returns the seats whose tiles are tapped face down when drawn or returned."""
    if are_known(setup):
        return setup.seats
    return tuple(seat for seat, player in enumerate(setup.players, 1) if player.ghost)


def known_tiles(hand: Hand) -> tuple[str, ...]:
    return tuple(place for place in hand if place not in (EMPTY, HIDDEN, UNTAPPED))


def size(hand: Hand) -> int:
    return len(hand) - hand.count(EMPTY)


def place_of(hand: Hand, tile: str) -> int:
    """Places count from 1, as they do on the ghost's mat."""
    return hand.index(tile) + 1


def next_place(hand: Hand) -> int:
    """Returns the place for the next tile that is tapped."""
    return place_of((*hand, EMPTY), UNTAPPED if UNTAPPED in hand else EMPTY)


def with_tile(hand: Hand, tile: str) -> Hand:
    return with_place(hand, next_place(hand), tile)


def without_tile(hand: Hand, tile: str) -> Hand:
    """Empties the tile's place, or a hidden place if the hand is not known to hold the tile."""
    return with_place(hand, place_of(hand, tile if tile in hand else HIDDEN), EMPTY)


def with_place(hand: Hand, place: int, tile: str) -> Hand:
    return (*hand[: place - 1], tile, *hand[place:])


def face_down(hand: Hand) -> Hand:
    return tuple(place if place in (EMPTY, UNTAPPED) else HIDDEN for place in hand)


def forgotten(hand: Hand) -> Hand:
    return tuple(place if place in (HIDDEN, UNTAPPED) else EMPTY for place in hand)


def to_tap_again(hand: Hand) -> Hand:
    return tuple(EMPTY if place == EMPTY else UNTAPPED for place in hand)
