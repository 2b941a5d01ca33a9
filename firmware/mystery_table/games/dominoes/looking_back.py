"""A finished game with its hands open: each move, and the one that turned it."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, cast

from mystery_engine.dominoes.hands import HIDDEN, Hand, known_tiles, size
from mystery_engine.dominoes.known_hands import KnownHands
from mystery_engine.dominoes.moves import Draw, Keep, Pass, Play, Return
from mystery_engine.dominoes.tiles import TILES
from mystery_engine.match import Match, Step
from mystery_engine.moves import Seat
from mystery_engine.phrase import Text, say
from mystery_table.games.dominoes.ghost.rollouts import chance_of_winning
from mystery_table.words.narration import narrate

# This many games are played out from each move. More would be steadier, but slow on a Pi.
_ROLLOUTS = 24


class Moment(NamedTuple):
    # This many of the game's steps came before it.
    at: int
    step: Step
    seat: Seat
    # These are the hands before the move, but with any drawn tile already added.
    hands: tuple[Hand, ...]
    tile: str | None

    @property
    def told(self) -> Text:
        move, who = self.step.move, self.step.after.setup.name(self.seat)
        if self.tile and isinstance(move, Draw):
            return say("{who} draws {tile}.", who=who, tile=TILES[self.tile].name)
        if self.tile and isinstance(move, Return):
            return say("{who} puts back {tile}.", who=who, tile=TILES[self.tile].name)
        return narrate(self.step)[0]


def moments(match: Match) -> list[Moment]:
    """Returns the moves to look through, if the game is over and a hand was known in it."""
    if not match.position.over or not isinstance(match.position, KnownHands):
        return []
    found = []
    for at, step in enumerate(match.steps):
        if isinstance(move := step.move, (Play, Draw, Return, Pass, Keep)):
            shown = cast(KnownHands, step.after if isinstance(move, Draw) else step.before)
            tile = getattr(move, "tile", None)
            hands = tuple(
                _packed(hand, tile if seat == move.seat else None)
                for seat, hand in enumerate(shown.hands, 1)
            )
            found.append(Moment(at, step, move.seat, hands, tile))
    return found


def _packed(hand: Hand, shown: str | None) -> Hand:
    """Returns a hand without its gaps. An unknown hand shows only the tile being played."""
    tiles = known_tiles(hand) or ((shown,) if shown else ())
    return (*tiles, *(HIDDEN,) * (size(hand) - len(tiles)))


def turning_move(all_moments: Sequence[Moment], winners: Sequence[Seat]) -> int:
    """Returns the index of the move that most raised the winner's chances."""

    def chance(position: object) -> float:
        # Every position gets the same luck, so that a difference comes from the move.
        return chance_of_winning(cast(KnownHands, position), winners, Random(0), _ROLLOUTS)

    # The opening has nothing before it, and the last move only finishes what is settled.
    chances = [chance(moment.step.after) for moment in all_moments[:-1]]
    gains = {at: chances[at] - chances[at - 1] for at in range(1, len(chances))}
    return max(gains, key=gains.__getitem__, default=0)
