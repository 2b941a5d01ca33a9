"""Says in words what each move did."""

from collections.abc import Iterator, Sequence

from mystery_engine.game import Position, Setup
from mystery_engine.match import Match, Step
from mystery_engine.moves import Adjust, Finish, Found, Leave, Missing, Move, Seat, SeatMove
from mystery_engine.phrase import Series, Text, say
from mystery_table.words.game_words import words_of

CALLED_OFF = "called_off"


def narrate(step: Step) -> tuple[Text, ...]:
    """Returns a sentence for each thing that the move caused. There is always at least one."""
    setup = step.after.setup
    told = words_of(setup.game).of_step(step)
    return told or (describe(step.move, setup),)


def describe(move: Move, setup: Setup) -> Text:
    """Describes a move in one short sentence, without its points."""
    if own := words_of(setup.game).of_move(move, setup):
        return own
    match move:
        case Finish():
            return say("The game is ended early.")
        case Missing(piece):
            return say("{piece} is missing from the box.", piece=setup.pieces[piece].name)
        case Found(piece):
            return say("{piece} has turned up.", piece=setup.pieces[piece].name)
        case Adjust(seat, by):
            return say("{who}'s count is corrected by {by}.", who=setup.name(seat), by=f"{by:+}")
        case Leave(seat):
            return say("{who} leaves the game.", who=setup.name(seat))
        case SeatMove(seat):
            return say("{who} plays {piece}.", who=setup.name(seat), piece=pieces_in(move, setup))
    return str(move)


def pieces_in(move: Move, setup: Setup) -> Text:
    return Series(tuple(setup.pieces[piece].name for piece in move.pieces), " + ")


def score_of(position: Position, seat: Seat) -> Text:
    return words_of(position.setup.game).score(position, seat)


def is_void(position: Position) -> bool:
    """Returns whether the game was called off with everybody level, so no winner is named."""
    scored = words_of(position.setup.game).counted is not None
    return scored and position.ending == CALLED_OFF and len(set(position.scores)) == 1


def announced_winners(position: Position) -> tuple[Seat, ...]:
    return () if is_void(position) else position.winners


def headline_of(position: Position) -> Text:
    """Returns the game's own headline, or "" to show who is up or who has won."""
    if is_void(position):
        return say("Ended early, with no winner")
    return words_of(position.setup.game).headline(position)


def ending_of(position: Position) -> Text:
    """Says why the game is over, or returns "" while it is not."""
    words = words_of(position.setup.game)
    why, won = words.ending(position.ending or "").why, words.why_won(position)
    return Series((why, won), " ") if won else why


def mark_of(match: Match, match_corrected: bool = False) -> Text:
    """Says why a result or its match is marked, or returns "" if neither is."""
    if match.spoiled:
        return say("A secret was seen during play.")
    if match.scores_corrected:
        only_left = all(isinstance(one, (Leave, Finish)) for one in match.corrections)
        return say("A player left early.") if only_left else say("The scores were corrected.")
    return say("An earlier game keeps this match off Leaders.") if match_corrected else ""


def match_won_by(seats: Sequence[Seat], setup: Setup) -> Text:
    return say("The match goes to {who}!", who=Series(tuple(map(setup.name, seats))))


def changes(before: Position, after: Position) -> Text:
    """Lists each score that differs, as "Ann from 11 to 5"."""
    return Series(tuple(_changes(before, after)))


def _changes(before: Position, after: Position) -> Iterator[Text]:
    for player, was, now in zip(before.setup.players, before.scores, after.scores, strict=False):
        if was != now:
            yield say("{who} from {was} to {now}", who=player.name, was=was, now=now)


def times_left(match: Match, phase: type) -> int:
    """Counts how often the game has left this kind of phase."""
    return sum(
        type(getattr(step.before, "phase", None)) is phase
        and type(getattr(step.after, "phase", None)) is not phase
        for step in match.recent_steps()
    )
