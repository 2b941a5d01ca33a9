"""The two moments of a timed game (C16). The engine has no clock, so they are told as moves."""

from mystery_engine.dooing.moves import LastRound, OpenAccusations
from mystery_engine.dooing.phases import Act
from mystery_engine.dooing.position import DooingPosition
from mystery_engine.game import Position
from mystery_engine.moves import Move

ACCUSATIONS_OPEN = 18 * 60
EPISODE = 30 * 60


def clock_moves(position: Position, played: float, rounds: int) -> tuple[Move, ...]:
    """What the clock has to say after `played` seconds and `rounds` whole rounds."""
    if not isinstance(position, DooingPosition) or not position.between_rounds or not rounds:
        return ()
    if position.setup.rules["ending"] != "timed" or position.act is Act.LAST_ROUND:
        return ()
    moves: list[Move] = []
    if position.act is Act.EARLY and played >= ACCUSATIONS_OPEN:
        moves.append(OpenAccusations())
    # The last round is the one whose end should fall nearest to the episode's length.
    if played >= ACCUSATIONS_OPEN and played + 1.5 * played / rounds >= EPISODE:
        moves.append(LastRound())
    return tuple(moves)


def ends_round(before: Position, after: Position) -> bool:
    if not isinstance(before, DooingPosition) or not isinstance(after, DooingPosition):
        return False
    return after.between_rounds and not before.between_rounds
