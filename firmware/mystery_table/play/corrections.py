"""Corrects the likeliest slip: nobody pressed the end of a turn, and the next player played on."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from mystery_engine.game import Position, Refusal
from mystery_engine.match import Entry, Late, Match, Undo
from mystery_table.play.playable import playable

# Further back than this, nobody remembers whose piece was whose.
_PLAYS_REMEMBERED = 8


class Correction(NamedTuple):
    late: Late
    # This is the first piece that was somebody else's.
    piece: str
    after: Position
    # If the round turns out not to have ended, the clock's moves at its end are undone first.
    undos: int = 0

    @property
    def entries(self) -> list[Entry]:
        return [*[Undo()] * self.undos, self.late]


def find_corrections(match: Match) -> list[Correction]:
    """Returns a correction for each place where a turn could have ended, latest first."""
    found, undos, clock = [], 0, playable(match.setup).clock
    clock_moves = clock.kinds if clock else ()
    while isinstance(next(match.undoable(), None), clock_moves):
        match, undos = match.then(Undo()), undos + 1
    for late, piece in _candidates(match):
        with suppress(Refusal):
            found.append(Correction(late, piece, match.then(late).position, undos))
    return found


def takes(position: Position, piece: str) -> bool:
    try:
        return bool(position.readings(piece))
    except Refusal:
        return False


def _candidates(match: Match) -> Iterator[tuple[Late, str]]:
    plays, game = 0, playable(match.setup)
    for count, (before, move, _) in enumerate(match.recent_steps(), 1):
        # The slip is often noticed only when the next player has ended the wrong turn.
        if plays >= _PLAYS_REMEMBERED or (plays and type(move) is game.plain_end):
            return
        if move.pieces:
            plays += 1
            ends = (offer for offer in before.offers() if isinstance(offer, game.ends_of_turn))
            yield from ((Late(end, count), move.pieces[0]) for end in ends)
