"""A ghost's lines: its requests, and its gloating, sulking and haunting."""

from collections.abc import Iterator
from typing import cast

from mystery_engine.dominoes.hands import Hand, place_of
from mystery_engine.dominoes.known_hands import KnownHands
from mystery_engine.dominoes.moves import Draw, Hold, Pass, Play, Return
from mystery_engine.dominoes.phases import FigureTaken
from mystery_engine.dominoes.position import DominoesPosition
from mystery_engine.game import Setup
from mystery_engine.match import Match, Peek, Step
from mystery_engine.moves import Seat, SeatMove
from mystery_engine.phrase import Phrase, Text, say
from mystery_table.games.dominoes.ghost.ghosts import is_ghost
from mystery_table.games.dominoes.picture_lines import as_it_looks
from mystery_table.sound.line import Line, line


def instruction(match: Match, seat: Seat, move: Play | Return | None) -> Line:
    position, who = cast(KnownHands, match.position), match.setup.name(seat)
    if move is None:
        if not position.pile:
            return line(say("{who} cannot play. Press OK.", who=who), shown=True)
        whole = say("Draw a tile for {who}, and tap it face down.", who=who)
        return line(
            whole, short=say("Draw one for {who}.", who=who), times=3, shown=True, lesson=True
        )
    n = place_of(position.hand(seat), str(move.tile))
    if isinstance(move, Return):
        return line(
            say("Take number {n}. Tap it face down, and mix it into the pile.", n=n), shown=True
        )
    if not position.played:
        whole = say(
            "{who} opens. Turn over number {n}. Tap it, and lay it in the middle.", who=who, n=n
        )
        return line(whole, shown=True)
    picture = as_it_looks(move.on or position.fits(move.tile)[0])
    if just_drawn(match) == move.tile:
        whole = say("Turn it over. Tap it, and put it on {picture}.", picture=picture)
        return line(whole, shown=True)
    return line(
        say("Turn over number {n}. Tap it, and put it on {picture}.", n=n, picture=picture),
        short=say("Turn over number {n}. Put it on {picture}.", n=n, picture=picture),
        times=3,
        lesson=True,
        shown=True,
    )


def just_drawn(match: Match) -> str | None:
    """Returns the tile that somebody has just taken from the pile, and is still holding."""
    entry = next((one for one in match.recent_entries() if not isinstance(one, Peek)), None)
    return entry.tile if isinstance(entry, Draw) else None


def where_to_lay(step: Step | None) -> Text:
    """Says where to lay a tile that has just been tapped for a ghost, or returns ""."""
    match step:
        case Step(
            KnownHands() as before, Hold(seat, str(tile)) | Draw(seat, str(tile)) as move, after
        ):
            checking = isinstance(move, Hold) and before.played
            if is_ghost(before.setup, seat) and not checking and isinstance(after, KnownHands):
                if isinstance(move, Draw) and after.fits(tile):
                    return say("That one fits!")
                return say("Lay it on number {n}.", n=place_of(after.hand(seat), tile))
    return ""


def belongs_on(hand: Hand, tile: str) -> Text:
    return say("It belongs on number {n}.", n=place_of(hand, tile))


def wrong_tile(hand: Hand | None, tile: str, wanted: int) -> tuple[Text, Text]:
    """With no hand, it does not say whether the ghost has the tile."""
    if hand is None:
        why = say("That is the wrong tile.")
    elif tile in hand:
        why = say("That is number {n}. Put it back, face down.", n=place_of(hand, tile))
    else:
        why = say("That is not my tile!")
    return why, say("I want number {n}. If that was it, press RIGHT.", n=wanted)


def remarks(step: Step, match: Match) -> Iterator[Line]:
    """Yields remarks on what everybody can see, so none reveals a ghost's tiles."""
    after, move = step.after, step.move
    if not isinstance(after, KnownHands) or not isinstance(move, SeatMove) or after.over:
        return
    mine = is_ghost(after.setup, move.seat)
    taken = next((one for one in after.happened if isinstance(one, FigureTaken)), None)
    if taken and taken.holder_before != taken.seat:
        if mine:
            yield _aside(*_TAKES_THE_FIGURE)
        elif is_ghost(after.setup, taken.holder_before):
            yield _aside(*_LOSES_THE_FIGURE)
    elif isinstance(move, Draw) and _draws_in_a_row(match) == 3:
        yield _aside(*(_DIGS if mine else _WATCHES_A_DIG if has_ghost(after) else ("",)))
    elif isinstance(move, Pass) and mine:
        yield _aside(*_PASSES)
    elif down_to_one(step, match) and has_ghost(after):
        yield _aside(*(_NEARLY_OUT if mine else _IS_WORRIED))
    elif isinstance(move, Play) and mine:
        yield _aside(*_HAUNTS)


def greeting(setup: Setup, seat: Seat) -> Iterator[Line]:
    who = setup.name(seat)
    if is_ghost(setup, seat - 1):
        yield line(say("And I am {who}. I did not want to come.", who=who), short="", extra=True)
    else:
        yield line(
            say("I am {who}, and I have had three hundred years to practise.", who=who),
            short=(say("Did it just get colder?"), "", say("You cannot get rid of me."), ""),
            extra=True,
        )
    yield line(say("Put {who}'s mat by the reader.", who=who), short="", topic=f"mat {who}")


def last_word(won: bool) -> Line:
    return _aside(*(_WINS if won else _LOSES))


def down_to_one(step: Step, match: Match) -> Seat | None:
    """Returns the seat that this move leaves with one tile for the first time, if any."""

    def seat_of(one: Step) -> Seat | None:
        move, after = one.move, cast(DominoesPosition, one.after)
        if isinstance(move, (Play, Return)) and after.tiles[move.seat - 1] == 1 and not after.over:
            return move.seat
        return None

    seat = seat_of(step)
    return seat if seat and [*map(seat_of, match.steps)].count(seat) == 1 else None


def has_ghost(position: KnownHands) -> bool:
    return any(is_ghost(position.setup, seat) for seat in position.seated)


def _draws_in_a_row(match: Match) -> int:
    steps = enumerate(match.recent_steps())
    return next((count for count, step in steps if not isinstance(step.move, Draw)), 0)


def _aside(*wordings: Phrase | str) -> Line:
    return line(*wordings, extra=True)


_TAKES_THE_FIGURE = (
    say("Come to me, little doggy!"),
    say("Mine! I have always wanted a pet."),
    say("He likes me best, you know."),
)
_LOSES_THE_FIGURE = (
    say("Give him back! I was haunting that."),
    say("Hmph. He was shivering too much anyway."),
    say("I shall remember this. For ever."),
)
_DIGS = (
    say("Who mixed these? I demand to know."),
    say("This is so much to carry, with no hands."),
    say("I meant to do this."),
)
_WATCHES_A_DIG = (
    say("Dig, dig, dig! Take them all."),
    say("Oh dear. What a shame. Hee hee."),
)
_PASSES = (say("I am not stuck. I am lurking."), say("Bother."))
_NEARLY_OUT = (say("Do you feel a chill?"), say("Nearly time to vanish!"))
_IS_WORRIED = (say("Now I am the one who is scared."), say("I have gone quite pale. Paler."))
# Most of these are silence.
_HAUNTS = (
    *(say("Oooh, lovely."), "", "", ""),
    *(say("Was that a creak behind you?"), "", "", ""),
    *(say("I can see right through you. That makes a change."), "", "", ""),
    *(say("Mind my chains."), "", "", ""),
)
_WINS = (
    say("Beaten by a bedsheet! Hee hee hee."),
    say("I shall tell all the other ghosts."),
    say("And I never lifted a finger."),
)
_LOSES = (
    say("I am going to sulk in the attic."),
    say("I let you win. Boo hoo."),
    say("Next time I bring the big chains."),
)
