"""Retells a game from its record. Moves that were undone are left out."""

from collections.abc import Sequence
from dataclasses import dataclass

from mystery_engine.game import Position
from mystery_engine.match import Match, Step
from mystery_engine.moves import Seat
from mystery_engine.phrase import Series, say
from mystery_table.words.game_words import Beat, words_of
from mystery_table.words.narration import describe, ending_of, is_void, score_of


@dataclass(frozen=True)
class TurningPoint:
    """The move after which a winner was never caught."""

    seat: Seat
    # This is its index in `Episode.series`.
    at: int
    step: Step


@dataclass(frozen=True)
class Episode:
    # This has every seat's score at the start, and after each move.
    series: tuple[tuple[int, ...], ...]
    turning_point: TurningPoint | None
    # The beats tell it in words. The last beat of a finished game is its ending.
    beats: tuple[Beat, ...]


def retell(match: Match) -> Episode:
    steps, end, words = match.steps, match.position, words_of(match.setup.game)
    series = _series([match.opening.scores, *(step.after.scores for step in steps)])
    turn = _turning_point(steps, end)
    beats = (
        *words.beats(steps, end),
        _of_turn(turn) if turn else None,
        words.last_beat(steps, end, _of_ending(end)) if end.over else None,
    )
    return Episode(series, turn, tuple(beat for beat in beats if beat))


def _series(scores: list[tuple[int, ...]]) -> tuple[tuple[int, ...], ...]:
    """Until they join, a latecomer's line runs level at the score that they start with."""
    for at in range(len(scores) - 2, -1, -1):
        scores[at] += scores[at + 1][len(scores[at]) :]
    return tuple(scores)


def _turning_point(steps: Sequence[Step], end: Position) -> TurningPoint | None:
    if len(end.winners) != 1:
        return None
    [winner], found = end.winners, None
    for at in range(len(steps), 0, -1):
        if not _leads(winner, steps[at - 1].after):
            break
        found = TurningPoint(winner, at, steps[at - 1])
    return found


def _leads(seat: Seat, position: Position) -> bool:
    sign, scores = 1 if position.setup.game.highest_wins else -1, position.scores
    rivals = (other for other in position.seated if other != seat)
    return seat in position.seated and all(
        sign * scores[seat - 1] > sign * scores[other - 1] for other in rivals
    )


def _of_turn(turn: TurningPoint) -> Beat:
    setup = turn.step.after.setup
    lead = say("From then on {who} led.", who=setup.name(turn.seat))
    return Beat(
        say("The turning point"), Series((describe(turn.step.move, setup), lead), " "), "star"
    )


def _of_ending(end: Position) -> Beat:
    if not end.winners or is_void(end):
        return Beat(say("The end"), ending_of(end), "moon")
    who = ", ".join(map(end.setup.name, end.winners))
    won = say("Won by {who}: {score}.", who=who, score=score_of(end, end.winners[0]))
    return Beat(say("The end"), Series((ending_of(end), won), " "), "trophy")
