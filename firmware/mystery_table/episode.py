"""A game retold from its record. Only the moves that still stand are part of the story."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from mystery_engine.dominoes.moves import Draw
from mystery_engine.dominoes.phases import FigureTaken
from mystery_engine.dooing.cards import Card
from mystery_engine.dooing.phases import Chasing, Over, Scored
from mystery_engine.dooing.position import DooingPosition
from mystery_engine.game import Position
from mystery_engine.match import Match, Step
from mystery_engine.moves import Seat
from mystery_engine.phrase import Series, Text, say, say_n
from mystery_table.narration import describe, ending_of, score_of


@dataclass(frozen=True)
class LongestChase:
    starter: Seat
    # The Monster, or the Trap.
    opened_by: Card
    cards: int
    # What the Chase cards scored between them.
    points: int


@dataclass(frozen=True)
class TurningPoint:
    """The move after which a winner was never caught."""

    seat: Seat
    # Its place in `Episode.series`.
    at: int
    step: Step


@dataclass(frozen=True)
class Beat:
    """One scene of the episode."""

    title: Text
    text: Text
    emblem: str


@dataclass(frozen=True)
class Episode:
    # Every seat's score at the start, and after each move.
    series: tuple[tuple[int, ...], ...]
    longest_chase: LongestChase | None
    turning_point: TurningPoint | None
    culprit: Card | None
    # All of it in words. The last beat of a finished game is its ending.
    beats: tuple[Beat, ...]


def retell(match: Match) -> Episode:
    steps, end = match.steps, match.position
    series = (match.opening.scores, *(step.after.scores for step in steps))
    chase = max(_chases(steps), key=lambda one: (one.cards, one.points), default=None)
    turn, culprit = _turning_point(steps, end), _culprit(end)
    beats = (
        _of_chase(chase, end) if chase else None,
        _of_draws(steps, end),
        _of_figure(steps, end),
        _of_turn(turn) if turn else None,
        _of_ending(steps, end, culprit) if end.over else None,
    )
    return Episode(series, chase, turn, culprit, tuple(beat for beat in beats if beat))


def _chases(steps: Sequence[Step]) -> Iterator[LongestChase]:
    """Each chase as it stood after each of its cards, so one that was cut short counts too."""
    points = 0
    for before, _, after in steps:
        if not isinstance(before, DooingPosition) or not isinstance(before.phase, Chasing):
            points = 0
            continue
        chase = before.phase
        for event in after.happened:
            if isinstance(event, Scored):
                points += event.points
                opener = before.deck[chase.opened_by[0]]
                yield LongestChase(chase.starter, opener, len(chase.cards) + 1, points)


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
    return all(sign * scores[seat - 1] > sign * scores[other - 1] for other in rivals)


def _culprit(end: Position) -> Card | None:
    if isinstance(end, DooingPosition) and isinstance(end.phase, Over) and end.phase.culprit:
        return end.deck[end.phase.culprit]
    return None


def _of_chase(chase: LongestChase, end: Position) -> Beat:
    text = say_n(
        "{who} started it. It ran for {n} card, worth {points}.",
        "{who} started it. It ran for {n} cards, worth {points} in all.",
        chase.cards,
        who=end.setup.name(chase.starter),
        points=chase.points,
    )
    return Beat(say("The longest chase"), text, "chase")


def _of_draws(steps: Sequence[Step], end: Position) -> Beat | None:
    runs = groupby(step.move for step in steps)
    digs = [(len(list(run)), move.seat) for move, run in runs if isinstance(move, Draw)]
    if not digs:
        return None
    count, seat = max(digs)
    text = say_n(
        "{who} drew {n} tile.", "{who} drew {n} tiles in a row.", count, who=end.setup.name(seat)
    )
    return Beat(say("The longest search"), text, "lantern")


def _of_figure(steps: Sequence[Step], end: Position) -> Beat | None:
    events = (event for step in steps for event in step.after.happened)
    takers = [e.seat for e in events if isinstance(e, FigureTaken) and e.seat != e.holder_before]
    if not takers:
        return None
    text = say_n(
        "It was taken {n} time, by {who}.",
        "It was taken {n} times, last by {who}.",
        len(takers),
        who=end.setup.name(takers[-1]),
    )
    return Beat(say("The figure"), text, "figure")


def _of_turn(turn: TurningPoint) -> Beat:
    setup = turn.step.after.setup
    lead = say("From then on {who} led.", who=setup.name(turn.seat))
    return Beat(
        say("The turning point"), Series((describe(turn.step.move, setup), lead), " "), "star"
    )


def _of_ending(steps: Sequence[Step], end: Position, culprit: Card | None) -> Beat:
    if culprit and (sleuth := steps[-1].before.turn):
        who = end.setup.name(sleuth)
        text = say("It was {npc} all along, and {who} proved it.", npc=culprit.name, who=who)
        return Beat(say("The culprit"), text, "accusation")
    who = ", ".join(map(end.setup.name, end.winners))
    won = say("Won by {who}: {score}.", who=who, score=score_of(end, end.winners[0]))
    escaped = isinstance(end, DooingPosition)
    title = say("The culprit got away") if escaped else say("The end")
    return Beat(title, Series((ending_of(end), won), " "), "monster" if escaped else "trophy")
