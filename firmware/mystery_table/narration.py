"""What each move did, in words, with every sum spelled out."""

from collections.abc import Iterator

from mystery_engine.dominoes import moves as dominoes
from mystery_engine.dominoes.phases import FigureTaken, Laid
from mystery_engine.dominoes.position import FIGURE_WORTH, DominoesPosition
from mystery_engine.dominoes.tiles import TILES, picture_name
from mystery_engine.dooing import moves as dooing
from mystery_engine.dooing.cards import Deck, Scoring, deck_of
from mystery_engine.dooing.phases import Acquitted, ChaseEnded, Scored
from mystery_engine.game import Position, Setup
from mystery_engine.match import Step
from mystery_engine.moves import Adjust, Finish, Found, Leave, Missing, Move, Seat, SeatMove
from mystery_engine.phrase import Series, Text, say, say_n

_ENDINGS = {
    "unmasked": say("The culprit is unmasked."),
    "time_up": say("The last round is over."),
    "called_off": say("The game was ended early."),
    "out": say("A player has no tiles left."),
    "blocked": say("No tile fits any open end."),
    "all_passed": say("Everybody passed."),
}


def narrate(step: Step) -> tuple[Text, ...]:
    """One sentence for each thing that the move brought about. There is always at least one."""
    setup = step.after.setup
    told = tuple(_of_event(event, setup) for event in step.after.happened)
    return told or (describe(step.move, setup),)


def describe(move: Move, setup: Setup) -> Text:
    """A move in one short sentence, without its points."""
    if isinstance(move, SeatMove):
        return _of_player(move, setup.name(move.seat), setup)
    match move:
        case dooing.Reshuffle():
            return say("The played cards are reshuffled.")
        case dooing.OpenAccusations():
            return say("Accusations are open!")
        case dooing.LastRound():
            return say("Last round!")
        case Finish():
            return say("The game is ended early.")
        case Missing(piece):
            return say("{piece} is missing from the box.", piece=setup.pieces[piece].name)
        case Found(piece):
            return say("{piece} has turned up.", piece=setup.pieces[piece].name)
    return str(move)


def sum_of(scored: Scored, deck: Deck) -> Text:
    """Such as "2 + 3 in the chase + 1 The Caretaker = 6", or the bare number if that is all."""
    parts: list[Text] = [str(scored.base)]
    if scored.count:
        parts.append(say("+ {count} in the chase", count=scored.count))
    parts += [f"{'-' if by < 0 else '+'} {abs(by)} {deck[npc].name}" for npc, by in scored.effects]
    if len(parts) == 1:
        return parts[0]
    if scored.base + scored.count + sum(by for _, by in scored.effects) < 0:
        return Series((*parts, say("= 0, never less")), " ")
    return Series((*parts, f"= {scored.points}"), " ")


def score_of(position: Position, seat: Seat) -> Text:
    """A seat's score, with the sum if the figure is a part of it."""
    score = position.scores[seat - 1]
    if not isinstance(position, DominoesPosition) or position.figure != seat:
        return str(score)
    return say_n(
        "{n} tile - {worth} for the figure = {score}",
        "{n} tiles - {worth} for the figure = {score}",
        position.tiles[seat - 1],
        worth=FIGURE_WORTH,
        score=score,
    )


def ending_of(position: Position) -> Text:
    """Why the game is over. Empty while it is not."""
    return _ENDINGS.get(position.ending or "", "")


def changes(before: Position, after: Position) -> Text:
    """Each score that differs, as "Ann from 11 to 5"."""
    return Series(tuple(_changes(before, after)))


def _changes(before: Position, after: Position) -> Iterator[Text]:
    for player, was, now in zip(before.setup.players, before.scores, after.scores, strict=True):
        if was != now:
            yield say("{who} from {was} to {now}", who=player.name, was=was, now=now)


def _of_player(move: SeatMove, who: str, setup: Setup) -> Text:
    match move:
        case dooing.Accuse(npc=npc):
            return say("{who} accuses {npc}!", who=who, npc=setup.pieces[npc].name)
        case dooing.Stop():
            return say("{who} has no Chase card.", who=who)
        case dooing.Unmask():
            return say("{who} unmasks the suspect.", who=who)
        case dooing.End():
            return say("{who} ends the turn.", who=who)
        case dominoes.Draw():
            return say("{who} draws a tile.", who=who)
        case dominoes.Pass():
            return say("{who} passes.", who=who)
        case dominoes.Return():
            return say("{who} puts a tile back.", who=who)
        case dominoes.Keep():
            return say("{who} keeps every tile.", who=who)
        case Adjust(by=by):
            return say("{who}'s count is corrected by {by}.", who=who, by=f"{by:+}")
        case Leave():
            return say("{who} leaves the game.", who=who)
    pieces = Series(tuple(setup.pieces[piece].name for piece in move.pieces), " + ")
    return say("{who} plays {piece}.", who=who, piece=pieces)


def _of_event(event: object, setup: Setup) -> Text:
    match event:
        case Scored():
            return _of_score(event, setup)
        case ChaseEnded(chase, lap_complete=True):
            return say("Everybody has run. The chase is over.")
        case ChaseEnded(chase) if not chase.cards:
            return say("{who} has no Chase card. Nobody runs.", who=setup.name(chase.seat))
        case ChaseEnded(chase):
            return say_n(
                "The chase ends at {who} after {n} Chase card.",
                "The chase ends at {who} after {n} Chase cards.",
                len(chase.cards),
                who=setup.name(chase.seat),
            )
        case Acquitted(npc):
            return say("{npc} is innocent and is discarded.", npc=setup.pieces[npc].name)
        case Laid(seat, tile, None):
            return say("{who} opens with {tile}.", who=setup.name(seat), tile=TILES[tile].name)
        case Laid(seat, tile, str(joined)):
            who, name, end = setup.name(seat), TILES[tile].name, picture_name(joined)
            return say("{who} plays {tile} on {end}.", who=who, tile=name, end=end)
        case FigureTaken(seat, None):
            return say("{who} takes the figure!", who=setup.name(seat))
        case FigureTaken(seat, int(holder)) if holder != seat:
            who, loser = setup.name(seat), setup.name(holder)
            return say("{who} takes the figure from {loser}!", who=who, loser=loser)
        case FigureTaken(seat):
            return say("{who} keeps the figure.", who=setup.name(seat))
    return str(event)


def _of_score(scored: Scored, setup: Setup) -> Text:
    deck = deck_of(setup)
    who, card, points = setup.name(scored.seat), deck[scored.card].name, sum_of(scored, deck)
    # A Location is named "Place / Monster".
    place, _, monster = card.partition(" / ")
    match scored.how:
        case Scoring.LOCATION:
            return say("{who} explores {card}: {sum}", who=who, card=place, sum=points)
        case Scoring.MONSTER:
            return say("{who} lets loose {card}: {sum}", who=who, card=monster or card, sum=points)
        case Scoring.BRIBE:
            return say("{who} is tempted by {card}: {sum}", who=who, card=card, sum=points)
        case Scoring.TRAP:
            return say("{who} springs {card}: {sum}", who=who, card=card, sum=points)
        case Scoring.CHASE:
            return say("{who} runs with {card}: {sum}", who=who, card=card, sum=points)
        case Scoring.ACQUITTAL:
            return say("{who} acquits with {card}: {sum}", who=who, card=card, sum=points)
    return say("{who} solves the mystery: {sum}", who=who, sum=points)
