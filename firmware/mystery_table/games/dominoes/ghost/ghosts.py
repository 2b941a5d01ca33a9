"""The ghosts' names and emblems."""

from typing import NamedTuple

from mystery_engine.game import Setup
from mystery_engine.moves import Seat
from mystery_engine.phrase import Text, say

PLACES_ON_A_MAT, PLACES_ACROSS = 12, 3


class Ghost(NamedTuple):
    name: str
    emblem: str


# Neither is called Ghost, which is also a picture on the tiles.
GHOSTS = (Ghost("Boo", "ghost"), Ghost("Grumble", "monster"))

LEVELS: dict[str, Text] = {"easy": say("Easy"), "normal": say("Normal"), "hard": say("Hard")}


def is_ghost(setup: Setup, seat: Seat | None) -> bool:
    return bool(seat and setup.players[seat - 1].ghost)
