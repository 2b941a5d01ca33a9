"""The host's lines in dominoes. They never name a tile that is still in a hand."""

from collections.abc import Iterator, Sequence
from typing import cast

from mystery_engine.dominoes.hands import UNTAPPED, tapped_seats
from mystery_engine.dominoes.known_hands import KnownHands
from mystery_engine.dominoes.moves import Draw, Pass, Redeal, Return
from mystery_engine.dominoes.phases import Bonus, FigureTaken, Opening, Over
from mystery_engine.dominoes.position import HAND, DominoesPosition
from mystery_engine.match import Match, Step
from mystery_engine.moves import Seat
from mystery_engine.phrase import Series, say
from mystery_table.games.dominoes.ghost import lines as ghost
from mystery_table.games.dominoes.ghost.ghosts import is_ghost
from mystery_table.sound.line import Line, line
from mystery_table.words.game_words import words_of
from mystery_table.words.narration import CALLED_OFF, ending_of, is_void


def lines(steps: Sequence[Step], match: Match) -> Iterator[Line]:
    position = cast(DominoesPosition, match.position)
    if not steps and match.ends_in_a_move:
        # After a restart, the last tile may still be waiting to be laid.
        yield from _laying(match.last_step)
    for step in steps:
        yield from _of_step(step, match)
    if position.over:
        yield from _of_result(position)
    elif not (isinstance(position, KnownHands) and position.tapping):
        yield from _whose_move(position, steps)
    elif isinstance(position.phase, Opening):
        yield from _of_the_deal(position, match, fresh=bool(steps))
    # A tap cuts the host off, so a ghost's jokes wait until the players know whose move it is.
    for step in steps:
        yield from ghost.remarks(step, match)


def _of_the_deal(position: KnownHands, match: Match, fresh: bool) -> Iterator[Line]:
    seat = cast(Seat, position.tapping)
    who, left = position.setup.name(seat), position.hand(seat).count(UNTAPPED)
    if not match.last_step:
        yield line(
            say("Mix the tiles face down, and stand the figure by them."), short="", lesson=True
        )
    if not is_ghost(position.setup, seat):
        return
    if left == HAND:
        if not any(isinstance(step.move, Redeal) for step in match.steps):
            yield from ghost.greeting(position.setup, seat)
    elif not fresh:
        yield line(say("Tap another for {who}.", who=who))
    elif left == 1:
        yield line(say("And the last one."))
    else:
        yield line(say("Tap another."), say("And another."), say("And another."), shown=True)


def _laying(step: Step | None) -> Iterator[Line]:
    if where := ghost.where_to_lay(step):
        yield line(where, shown=True)


def _of_step(step: Step, match: Match) -> Iterator[Line]:
    after, name = cast(DominoesPosition, step.after), step.after.setup.name
    yield from _laying(step)
    match step.move:
        case Redeal():
            yield line(say("No doubles at all! Every tile goes back. Mix them well."))
        case Pass(seat):
            yield line(say("{who} cannot play, and passes.", who=name(seat)))
        case Draw() if not after.pile:
            yield line(say("That was the last of the pile."))
        case Return(seat) if not is_ghost(after.setup, seat) and not after.over:
            yield line(say("Mix it into the pile, face down."), short="", times=2, lesson=True)
    for event in after.happened:
        if isinstance(event, FigureTaken) and event.seat != event.holder_before:
            yield _of_figure(name(event.seat), is_ghost(after.setup, event.seat))
    if nearly_out := ghost.down_to_one(step, match):
        who = name(nearly_out)
        yield line(say("{who} has one tile left!", who=who), say("Last tile for {who}!", who=who))


def _of_figure(who: str, to_a_ghost: bool) -> Line:
    if to_a_ghost:
        return line(say("Give {who} the figure.", who=who))
    return line(
        say("{who}, take the figure! It takes two off your score.", who=who),
        short=(say("{who} takes the figure!", who=who), say("The figure goes to {who}!", who=who)),
        lesson=True,
    )


def _whose_move(position: DominoesPosition, steps: Sequence[Step]) -> Iterator[Line]:
    seat, setup = position.turn, position.setup
    if seat is None:
        return
    who = setup.name(seat)
    if steps and isinstance(steps[-1].move, Draw):
        if (
            isinstance(position, KnownHands)
            and is_ghost(setup, seat)
            and not position.must_play(seat)
        ):
            yield line(say("Draw another."), say("And another."), say("Keep drawing."), shown=True)
        return
    if is_ghost(setup, seat):
        if isinstance(position.phase, Bonus):
            yield line(say("A bonus for {who}!", who=who))
        else:
            yield line(say("{who}'s turn.", who=who))
    elif isinstance(position.phase, Bonus):
        yield _of_bonus(who, seat in tapped_seats(setup))
    else:
        yield line(
            say("{who}, your turn.", who=who),
            say("{who}, over to you.", who=who),
            say("{who}, you are next.", who=who),
            short=say("{who}!", who=who),
            times=9,
            lesson=True,
            topic="dominoes-turn",
        )


def _of_bonus(who: str, known: bool) -> Line:
    if known:
        whole = say("Bonus! Play again, {who}. If nothing fits, tap a tile to put back.", who=who)
    else:
        whole = say(
            "Bonus! Play again, {who}. If nothing fits, put one back and press OK.", who=who
        )
    return line(whole, short=say("Bonus! Go again, {who}.", who=who), times=2, lesson=True)


def _of_result(position: DominoesPosition) -> Iterator[Line]:
    setup, winners = position.setup, position.winners
    who = Series(tuple(map(setup.name, winners)))
    if len(winners) == 1 and not is_void(position):
        yield line(say("{who} wins!", who=who), shown=True)
    elif not is_void(position):
        yield line(say("{who} share the win!", who=who))
    if out := cast(Over, position.phase).out:
        yield line(say("{who} has no tiles left!", who=setup.name(out)))
        yield line(words_of(setup.game).why_won(position), shown=True)
    else:
        yield line(ending_of(position), shown=True)
    played_out = position.ending != CALLED_OFF and not is_void(position)
    if played_out and isinstance(position, KnownHands) and ghost.has_ghost(position):
        yield ghost.last_word(won=all(is_ghost(setup, seat) for seat in winners))
