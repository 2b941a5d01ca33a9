"""Lists a game entry by entry, including what was later undone or reassigned."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from mystery_engine.game import Position, Secrets
from mystery_engine.match import Late, Match, Peek, Step, Undo
from mystery_engine.moves import SeatMove
from mystery_engine.phrase import Text, say
from mystery_table.store.games import SavedGame, State
from mystery_table.words.narration import changes, describe, narrate

_NO_SECRETS = Secrets(lambda _: False, lambda position: position, lambda move, _: move)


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


def leaves_out_undone(match: Match, saved: SavedGame) -> bool:
    """While a game is being played, an undone move may name a piece that is hidden again."""
    return saved.state == State.OPEN and _secrets_of(match) is not None


def moments_of(match: Match, saved: SavedGame) -> list[Moment]:
    """Lists the moments from the deal on. An unfinished game's secrets stay out of them."""
    shown = match.public()
    deal = Moment(shown.opening, (say("The deal."),))
    if leaves_out_undone(match, saved):
        return [deal, *(Moment(step.after, narrate(step)) for step in shown.steps)]
    secrets = _secrets_of(match) or _NO_SECRETS
    moments, now = [deal], Match(match.opening)
    # Each entry that stands has its own moment here, and the moment behind each step so far.
    standing: list[tuple[Moment, list[Moment]]] = [(deal, [])]
    for entry, line in zip(match.entries, saved.lines, strict=False):
        before, now = now, now.then(entry)
        clock = "{}:{:02}".format(*divmod(int(line.played), 60))
        moments.append(moment := Moment(secrets.public_position(now.position), (), clock))
        behind = standing[-1][1]
        if isinstance(entry, Undo):
            standing.pop()[0].undone = True
            moment.sentences = (*_of_undo(before, secrets), *_of_scores(before, now))
        elif isinstance(entry, Peek):
            moment.sentences = (say("A secret was seen during play."),)
        elif isinstance(entry, Late):
            standing.append((moment, [*behind[: -entry.count], moment, *behind[-entry.count :]]))
            moment.sentences = (*_of_late(entry, before, now, secrets), *_of_scores(before, now))
        elif step := now.last_step:
            standing.append((moment, [*behind, moment]))
            moment.seat = _seat_of(step)
            if move := secrets.public_move(step.move, step.after):
                moment.sentences = narrate(Step(moments[-2].position, move, moment.position))
    for moment, step in zip(standing[-1][1], now.steps, strict=True):
        if moment.seat and (seat := _seat_of(step)) and seat != moment.seat:
            moment.reassigned_to = step.after.setup.name(seat)
    return [moment for moment in moments if moment.sentences]


def _secrets_of(match: Match) -> Secrets | None:
    secrets = match.setup.game.secrets
    return secrets if secrets and secrets.kept(match.setup) and not match.position.over else None


def _seat_of(step: Step) -> int | None:
    return step.move.seat if isinstance(step.move, SeatMove) else None


def _of_undo(before: Match, secrets: Secrets) -> Iterator[Text]:
    entry = next(before.undoable())
    move = entry.move if isinstance(entry, Late) else entry
    if told := secrets.public_move(move, before.position):
        yield say("Taken back: {move}", move=describe(told, before.position.setup))


def _of_late(late: Late, before: Match, after: Match, secrets: Secrets) -> Iterator[Text]:
    setup = after.position.setup
    if told := secrets.public_move(late.move, after.position):
        yield say("Told late: {move}", move=describe(told, setup))
    for was, now in zip(before.steps[-late.count :], after.steps[-late.count :], strict=True):
        told = secrets.public_move(was.move, was.after)
        if told and (seat := _seat_of(now)) and seat != _seat_of(was):
            move = describe(told, setup)
            yield say("Now counts for {who}: {move}", who=setup.name(seat), move=move)


def _of_scores(before: Match, after: Match) -> Iterator[Text]:
    was, now = before.position, after.position
    if len(was.scores) == len(now.scores) and was.scores != now.scores:
        yield say("Scores: {changes}.", changes=changes(was, now))
