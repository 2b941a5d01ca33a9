"""The ghost's rollouts play a game to its end here, changing the hands in place.

The referee makes a new position for each move and checks it, which would take most of a ghost's
time to think. These players make only legal moves, so they can do without. No real or simulated
game comes through here, and a test holds every end to the one that the referee reaches.
"""

from collections.abc import Callable, Mapping

from mystery_engine.dominoes.phases import Bonus, Ending, Over, Turn
from mystery_engine.dominoes.position import DominoesPosition
from mystery_engine.dominoes.tiles import PICTURES, TILES
from mystery_engine.game import left_of
from mystery_engine.moves import Seat

_FACES = {tile.id: (*tile.pictures, tile.special) for tile in TILES.values()}
_SHOWING = {one: {tile.id for tile in TILES.values() if one in tile.pictures} for one in PICTURES}


def play_to_the_end(
    table: DominoesPosition,
    hands: Mapping[Seat, list[str]],
    pile: list[str],
    put_back: Callable[[str], None],
) -> tuple[int, DominoesPosition]:
    """Plays an opened game out, and returns the move count and the end. `pile` has its top last."""
    phase, seated, rules = table.phase, table.seated, table.setup.rules
    if not isinstance(phase, (Turn, Bonus)):
        return 0, table
    seat, bonus = phase.seat, isinstance(phase, Bonus)
    passes = phase.passes if isinstance(phase, Turn) else 0
    ends, gone, figure = dict(table.open), {*table.played, *table.missing}, table.figure
    sides, always = 3 if rules["branching"] == "all" else 1, rules["bonus"] == "always"
    moves, over = 0, None
    while not over:
        moves, hand, best = moves + 1, hands[seat], None
        for tile in hand:
            one, other, special = _FACES[tile]
            if one in ends or other in ends:
                best = tile
                if special:
                    break
        if best:
            hand.remove(best)
            gone.add(best)
            one, other, special = _FACES[best]
            if one not in ends:
                one, other = other, one
            ends[other] = ends.get(other, 0) + (sides if one == other else 1)
            if left := ends.pop(one) - 1:
                ends[one] = left
            bonus, passes = special and (always or figure != seat), 0
            figure = seat if special else figure
        elif bonus:
            put_back(hand.pop())
            bonus = False
        elif pile:
            hand.append(pile.pop())
            continue
        else:
            passes += 1

        if not hand:
            over = Over(Ending.OUT, seat)
        elif passes >= len(seated):
            over = Over(Ending.ALL_PASSED)
        elif not bonus:
            for picture in ends:
                if not _SHOWING[picture] <= gone:
                    seat = left_of(seat, seated)
                    break
            else:
                over = Over(Ending.BLOCKED)
    tiles = list(table.tiles)
    for seat in seated:
        tiles[seat - 1] = len(hands[seat])
    played = frozenset(gone) - table.missing
    return moves, DominoesPosition(
        table.setup, over, seated, tuple(tiles), len(pile), figure, ends, played, table.missing
    )
