"""Lists a game entry by entry, including what was later undone or reassigned."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from mystery_engine.game import Position
from mystery_engine.match import Late, Match, Step, Undo
from mystery_engine.moves import SeatMove
from mystery_engine.phrase import Text, say
from mystery_table.store.games import SavedGame
from mystery_table.words.narration import changes, describe, narrate


@dataclass
class Moment:
    position: Position
    sentences: tuple[Text, ...]
    # This gives the minutes and seconds of play.
    clock: str = ""
    # These say what became of the entry later.
    undone: bool = False
    reassigned_to: str = ""
    # This is the seat that made it, if it is one player's move.
    seat: int | None = field(default=None, repr=False)


def moments_of(match: Match, saved: SavedGame) -> list[Moment]:
    """Lists the moments from the deal on. `match` is the public one, which may hide undos."""
    deal = Moment(match.opening, (say("The deal."),))
    secrets = match.setup.game.secrets
    if secrets and secrets.kept(match.setup) and not match.position.over:
        return [deal, *(Moment(step.after, narrate(step)) for step in match.steps)]
    moments, now = [deal], Match(match.opening)
    # Each entry that stands has its own moment here, and the moment behind each step so far.
    standing: list[tuple[Moment, list[Moment]]] = [(deal, [])]
    for entry, line in zip(match.entries, saved.lines, strict=False):
        before, now = now, now.then(entry)
        moment = Moment(now.position, (), "{}:{:02}".format(*divmod(int(line.played), 60)))
        moments.append(moment)
        behind = standing[-1][1]
        if isinstance(entry, Undo):
            standing.pop()[0].undone = True
            moment.sentences = (*_of_undo(before), *_of_scores(before, now))
        elif isinstance(entry, Late):
            standing.append((moment, [*behind[: -entry.count], moment, *behind[-entry.count :]]))
            moment.sentences = (*_of_late(entry, before, now), *_of_scores(before, now))
        elif step := now.last_step:
            standing.append((moment, [*behind, moment]))
            moment.sentences, moment.seat = narrate(step), _seat_of(step)
    for moment, step in zip(standing[-1][1], now.steps, strict=True):
        if moment.seat and (seat := _seat_of(step)) and seat != moment.seat:
            moment.reassigned_to = step.after.setup.name(seat)
    return moments


def _seat_of(step: Step) -> int | None:
    return step.move.seat if isinstance(step.move, SeatMove) else None


def _of_undo(before: Match) -> Iterator[Text]:
    entry = next(before.undoable())
    move = entry.move if isinstance(entry, Late) else entry
    yield say("Taken back: {move}", move=describe(move, before.position.setup))


def _of_late(late: Late, before: Match, after: Match) -> Iterator[Text]:
    setup = after.position.setup
    yield say("Told late: {move}", move=describe(late.move, setup))
    for was, now in zip(before.steps[-late.count :], after.steps[-late.count :], strict=True):
        if (seat := _seat_of(now)) and seat != _seat_of(was):
            move = describe(was.move, setup)
            yield say("Now counts for {who}: {move}", who=setup.name(seat), move=move)


def _of_scores(before: Match, after: Match) -> Iterator[Text]:
    was, now = before.position, after.position
    if len(was.scores) == len(now.scores) and was.scores != now.scores:
        yield say("Scores: {changes}.", changes=changes(was, now))
