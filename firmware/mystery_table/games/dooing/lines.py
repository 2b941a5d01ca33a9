"""The host's lines in The Dooing."""

from collections.abc import Iterator, Sequence
from typing import cast

from mystery_engine.dooing.cards import Card, Kind, Scoring
from mystery_engine.dooing.moves import Accuse, End, Play, Reshuffle
from mystery_engine.dooing.phases import (
    Accused,
    Acquitted,
    Act,
    AfterTrap,
    ChaseEnded,
    Chasing,
    Scored,
)
from mystery_engine.dooing.position import DooingPosition
from mystery_engine.match import Match, Step
from mystery_engine.phrase import Series, Text, say, say_n
from mystery_table.games.dooing.acting import FITS_ANY_SCREEN, words_on
from mystery_table.games.dooing.names import place_and_monster, with_article
from mystery_table.sound.line import Line, line
from mystery_table.words.narration import is_void

_KINDS = {
    Scoring.LOCATION: say("Locations"),
    Scoring.MONSTER: say("Monsters"),
    Scoring.BRIBE: say("Bribes"),
    Scoring.TRAP: say("Traps"),
    Scoring.CHASE: say("Chase cards"),
}


# The host keeps quiet for this many seconds after an acting cue.
TO_ACT = 3.0


def lines(steps: Sequence[Step], match: Match) -> Iterator[Line]:
    position = cast(DooingPosition, match.position)
    if position.over:
        yield from _result(position)
        return
    # A tap cuts the host off, so the score comes before the jokes. Whose move it is comes last,
    # because that invites the next tap.
    told = [one for step in steps for one in of_step(step, last=step is steps[-1])]
    yield from (one for one in told if not one.extra)
    phase = position.phase
    if (
        steps
        and isinstance(phase, Chasing)
        and phase.cards
        and phase != _before(position, steps).phase
    ):
        yield _count(phase.count)
    yield from (one for one in told if one.extra)
    yield from _call(position, steps)


def of_step(step: Step, last: bool) -> Iterator[Line]:
    position = cast(DooingPosition, step.after)
    deck, name = position.deck, position.setup.name
    match step.move:
        case Play(seat, card) if deck[card].kind is Kind.NPC:
            yield from _npc(deck[card], name(seat))
        case Accuse(seat, card, npc):
            yield line(say("{who} accuses {npc}!", who=name(seat), npc=deck[npc].name))
            yield from _reading(deck[card], name(seat))
        case Reshuffle() if last:
            yield line(say("The played cards are reshuffled."))
    match position.happened:
        case [Scored() as trap, Scored() as bribe]:
            yield from _trap(trap, bribe, position)
        case [Scored(seat, card) as scored, Acquitted(npc)]:
            yield line(say("{npc} is innocent!", npc=deck[npc].name))
            yield _points_for(name(seat), scored)
            yield from _reading(deck[card], name(seat))
        case [Scored() as scored, *_]:
            yield from _scored(scored, deck[scored.card], name(scored.seat))
    # If the same gesture went on to something else, the host announces that instead.
    if last and position.happened and isinstance(end := position.happened[-1], ChaseEnded):
        yield _chase_ended(end)


def _npc(card: Card, who: str) -> Iterator[Line]:
    npc = card.name
    yield line(
        say("A new suspect: {npc}.", npc=npc),
        say("Here comes {npc}.", npc=npc),
        say("Look who is here: {npc}.", npc=npc),
    )
    if (effect := card.effect) and effect.by:
        kind, by = _KINDS[effect.on], abs(effect.by)
        more = say("{cards} now score {n} more.", cards=kind, n=by)
        yield line(more if effect.by > 0 else say("{cards} now score {n} less.", cards=kind, n=by))
    yield from _reading(card, who)


def _scored(scored: Scored, card: Card, who: str) -> Iterator[Line]:
    points = _points(scored.points)
    if scored.how is Scoring.MONSTER:
        name = with_article(place_and_monster(card.name)[1])
        news = [
            say("Look out! It's {monster}!", monster=name),
            say("Behind you! It's {monster}!", monster=name),
            say("Oh no. Here comes {monster}!", monster=name),
        ]
    elif scored.how is Scoring.LOCATION:
        name = with_article(place_and_monster(card.name)[0])
        news = [say("Here is {place}.", place=name), say("Next stop: {place}.", place=name)]
    else:
        news = [say("{card}.", card=card.name)]
    yield line(*(Series((points, one), " ") for one in news))
    yield from _reading(card, who)


def _trap(trap: Scored, bribe: Scored, position: DooingPosition) -> Iterator[Line]:
    """The Bribe has only its name and cue, since two cards' jokes would hold up the chase."""
    card, name = position.deck[trap.card], position.setup.name
    news = say("It's a Trap: {card}.", card=card.name), say("A Trap! {card}.", card=card.name)
    yield line(*(Series((_points(trap.points), one), " ") for one in news))
    yield from _reading(card, name(trap.seat))
    bait = say("{who} takes the bait.", who=name(bribe.seat))
    tempted = say("{who} cannot resist.", who=name(bribe.seat))
    yield line(*(Series((one, _points(bribe.points)), " ") for one in (bait, tempted)))
    offered = position.deck[bribe.card]
    yield line(say("{card}.", card=offered.name), extra=True)
    yield from _cue(offered, name(bribe.seat), shown=False)


def _reading(card: Card, who: str) -> Iterator[Line]:
    """A joke is told once. The cue comes every time, since somebody else may be acting it."""
    shown = len(card.text) <= FITS_ANY_SCREEN
    yield line(words_on(card).line, short="", extra=True, shown=shown)
    yield from _cue(card, who, shown)


def _cue(card: Card, who: str, shown: bool) -> Iterator[Line]:
    """The player is named first, so that the act can begin as the cue ends."""
    if cue := words_on(card).cue:
        named, whole = say("{who}!", who=who), say("Here is your cue, {who}.", who=who)
        yield line(whole, short=named, times=2, lesson=True, extra=True, shown=shown)
        yield line(cue, extra=True, shown=shown, rest=TO_ACT)


def _points(points: int) -> Text:
    return say_n("{n} point.", "{n} points.", points) if points else say("No points.")


def _points_for(who: str, scored: Scored) -> Line:
    return line(say_n("{n} point for {who}.", "{n} points for {who}.", scored.points, who=who))


def _chase_ended(end: ChaseEnded) -> Line:
    if not end.chase.cards:
        return line(say("Nobody runs."), say("No chase this time."), "", say("Frozen with fear."))
    if end.chase.by_trap:
        return line(say("Snap! The Trap shuts."), say("What a mess!"), say("The chase is over."))
    return line(say("The chase is over."), say("Phew. It's gone."), say("Safe, for now."))


def _before(position: DooingPosition, steps: Sequence[Step]) -> DooingPosition:
    return cast(DooingPosition, steps[0].before) if steps else position


def _call(position: DooingPosition, steps: Sequence[Step]) -> Iterator[Line]:
    """Says whose move it is, if that has changed."""
    phase, who = position.phase, position.setup.name(position.turn or 1)
    before = _before(position, steps)
    if steps and phase == before.phase:
        return
    back = say("Back to {who}.", who=who), say("Carry on, {who}.", who=who)
    match phase:
        case Chasing():
            yield line(
                say("Run, {who}! Tap a Chase card, or press OK.", who=who),
                short=(
                    say("Run, {who}!", who=who),
                    say("Quick, {who}!", who=who),
                    say("Go, {who}, go!", who=who),
                ),
                times=2,
                lesson=True,
            )
        case Accused(accusation=card):
            letter = position.deck[card].letter
            yield line(
                say("Who has Acquittal {letter}? If nobody has, press OK.", letter=letter),
                short=say("Who has Acquittal {letter}?", letter=letter),
                lesson=True,
            )
        case AfterTrap() if position.npcs and position.act is not Act.EARLY:
            yield line(say("You may accuse, {who}.", who=who), short=back, times=2, lesson=True)
        case _ if not steps:
            yield line(say("It is {who}'s move.", who=who))
        case _ if any(isinstance(step.move, End) for step in steps):
            yield line(
                say("Your turn, {who}.", who=who),
                say("Over to {who}.", who=who),
                say("{who}, you're up.", who=who),
                say("Now {who}.", who=who),
                say("What next, {who}?", who=who),
            )
            yield from _standing(position) if position.between_rounds else ()
        case _ if before.turn != position.turn and not steps[-1].move.pieces:
            yield line(*back)


def _count(count: int) -> Line:
    return line(
        say("The count is {count}. The next card scores that much extra.", count=count),
        short=(say("That makes {count}!", count=count), say("Up to {count}!", count=count)),
        lesson=True,
    )


def _standing(position: DooingPosition) -> Iterator[Line]:
    """Gives the scores once a round."""
    best = max(position.scores[seat - 1] for seat in position.seated)
    leaders = [seat for seat in position.seated if position.scores[seat - 1] == best]
    if len(leaders) > 1:
        yield line(say("It's neck and neck."), "", extra=True)
    else:
        who = position.setup.name(leaders[0])
        yield line(
            say("{who} leads, with {score}.", who=who, score=best),
            say("{who} is ahead, on {score}.", who=who, score=best),
            extra=True,
        )


def _result(position: DooingPosition) -> Iterator[Line]:
    if is_void(position):
        return
    first, *others = winners = [position.setup.name(seat) for seat in position.winners]
    won = say("{who} wins!", who=first)
    if others:
        won = say("It's a tie: {names}.", names=Series(tuple(winners)))
    yield line(Series((won, _points(position.scores[position.winners[0] - 1])), " "), shown=True)
