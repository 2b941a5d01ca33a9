"""A hand as a row of numbered places, so that a ghost can name a tile that nobody may see."""

from typing import TypeAlias

from mystery_engine.game import Setup
from mystery_engine.moves import Seat

# Each place has a tile's id, or one of the marks below, which is also how a record spells it.
Hand: TypeAlias = tuple[str, ...]

EMPTY = "-"
# A tile that is held on trust, or that an onlooker may not know.
HIDDEN = "?"
# A tile that the table is waiting to be shown.
UNTAPPED = "*"


def tapped_seats(setup: Setup) -> tuple[Seat, ...]:
    """The seats whose tiles are tapped face down as they come and go."""
    if setup.rules.get("hands") == "known":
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
    """Where the next tile to be tapped belongs."""
    return place_of((*hand, EMPTY), UNTAPPED if UNTAPPED in hand else EMPTY)


def with_tile(hand: Hand, tile: str) -> Hand:
    return with_place(hand, next_place(hand), tile)


def without_tile(hand: Hand, tile: str) -> Hand:
    """The other tiles keep their places. One that is not known to be there was a hidden one."""
    return with_place(hand, place_of(hand, tile if tile in hand else HIDDEN), EMPTY)


def with_place(hand: Hand, place: int, tile: str) -> Hand:
    return (*hand[: place - 1], tile, *hand[place:])


def face_down(hand: Hand) -> Hand:
    return tuple(place if place in (EMPTY, UNTAPPED) else HIDDEN for place in hand)
