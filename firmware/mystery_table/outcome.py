"""How a game ended, kept beside its record so that tallies and figures need no replay."""

from collections.abc import Sequence
from dataclasses import dataclass

from mystery_engine.match import Match


@dataclass(frozen=True)
class Outcome:
    game: str
    players: Sequence[str]
    scores: Sequence[int]
    winners: Sequence[int]
    ending: str
    corrected: bool
    moves: int
    seconds: int


def outcome_of(match: Match, played: float) -> Outcome | None:
    position = match.position
    if position.ending is None:
        return None
    return Outcome(
        game=match.setup.game.id,
        players=[player.name for player in match.setup.players],
        scores=list(position.scores),
        winners=list(position.winners),
        ending=position.ending,
        corrected=match.corrected,
        moves=len(match.steps),
        seconds=round(played),
    )
