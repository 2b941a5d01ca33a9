"""Teaches The Dooing during play, by giving the next step and what a card is for."""

from typing import cast

from mystery_engine.dooing.cards import CHARACTER_KINDS, Card, Kind
from mystery_engine.dooing.characters import characters_of, may_play
from mystery_engine.dooing.moves import (
    Accuse,
    Acquit,
    Chase,
    End,
    Location,
    Monster,
    Play,
    Stop,
    Trap,
)
from mystery_engine.dooing.phases import Act, AfterTrap, Turn
from mystery_engine.dooing.position import DooingPosition
from mystery_engine.game import Position
from mystery_engine.match import Match
from mystery_engine.moves import Move, Seat
from mystery_engine.phrase import Series, Text, say, say_n
from mystery_table.games.dooing.lessons import accusations_locked
from mystery_table.games.dooing.names import effect_of

_FIRST_PLAYS: dict[type, Text] = {
    Location: say("Put each card that you play on a played pile, beside the discard."),
    Monster: say("A Monster starts a chase! If you meant it as a Location, press LEFT."),
    Trap: say("A chase! It starts with the player who took the Bribe."),
    Chase: say("Each card in a chase adds 1 to every card after it. Keep it going!"),
    Stop: say("After a chase, the turn that it broke into goes on."),
    Accuse: say("Check your hands and the top of the discard. With no Acquittal, the game ends."),
    Acquit: say("Put the NPC on the discard. The accuser's turn goes on."),
}
# Each of the first turns has one tip, in the order in which players tend to need them.
_TURNS = (
    say("Cards score points, and the most points win. To ask about a card, press LEFT."),
    say("A card that shows characters must show one of yours. The others are for anybody."),
    say("To spring a Trap, hand somebody a Bribe that shows their character. Tap the Trap first."),
    say("Keep a Chase card or two. They score in chases, even on other people's turns."),
)
# With six cards a turn, the pile is thin after this many turns.
_TURNS_BEFORE_RESHUFFLE = 8


def coaching(match: Match) -> Text:
    position, step = cast(DooingPosition, match.position), match.last_step
    moves = [one.move for one in match.recent_steps()]
    turns = sum(isinstance(move, End) for move in moves)
    if isinstance(position.phase, Turn) and not (position.this_turn or position.acquitted):
        return _at_the_start_of_a_turn(position, turns)
    if step is None:
        return ""
    if _may_accuse(position):
        first = sum(_may_accuse(one.after) for one in match.recent_steps()) == 1
        return say("Now you may accuse an NPC. It can end the game, so be ahead!") if first else ""
    if sum(_sort(one, position) == _sort(step.move, position) for one in moves) == 1:
        if _sort(step.move, position) is Kind.NPC:
            return say("An NPC is a suspect. Leave it face up: now a Location can be a Monster.")
        if type(step.move) in _FIRST_PLAYS:
            return _FIRST_PLAYS[type(step.move)]
    return ending_a_turn(position, turns)


def ending_a_turn(position: DooingPosition, turns: int) -> Text:
    if not isinstance(position.phase, Turn):
        return ""
    if turns == 0:
        return say("Played cards have their own pile. Discard any others that you like, then OK.")
    if turns == 1:
        return say("You may draw the top of the discard, too. Keep cards that you will need.")
    return ""


def _sort(move: Move, position: DooingPosition) -> object:
    """Moves of one sort are explained once between them."""
    return position.deck[move.card].kind if isinstance(move, Play) else type(move)


def _may_accuse(position: Position) -> bool:
    table = cast(DooingPosition, position)
    return isinstance(table.phase, AfterTrap) and bool(table.npcs) and table.act is not Act.EARLY


def _at_the_start_of_a_turn(position: DooingPosition, turns: int) -> Text:
    if turns < len(_TURNS):
        return _TURNS[turns]
    if turns == len(_TURNS) and position.act is Act.EARLY:
        locked = accusations_locked(position.setup.rules)
        return Series((locked, say("One that sticks ends the game.")), " ")
    if turns == _TURNS_BEFORE_RESHUFFLE:
        return say(
            "When the pile runs out, shuffle the played pile and the discard into a new one."
        )
    return ""


def explain(card: Card, position: DooingPosition) -> tuple[Text, ...]:
    return (*_what(card, position), _who(card, position))


def _what(card: Card, position: DooingPosition) -> tuple[Text, ...]:
    rules, points = position.setup.rules, say_n("{n} point", "{n} points", card.points)
    match card.kind:
        case Kind.NPC:
            stays = say("An NPC: a suspect, who scores nothing and stays face up.")
            return (stays, effect_of(card.effect)) if card.effect else (stays,)
        case Kind.LOCATION:
            return (
                say(
                    "A Location for 3 points or, with an NPC in play, a Monster for 6 and a chase."
                ),
            )
        case Kind.BRIBE:
            bait = say("Anybody can use it as the bait for a Trap.")
            return say("A Bribe, worth {points}.", points=points), bait
        case Kind.TRAP:
            needs = say("It needs a Bribe for another player, and starts a chase.")
            return say("A Trap, worth {points}.", points=points), needs
        case Kind.CHASE:
            more = say("In a chase it scores 1 more for each card before it.")
            return say("A Chase card, worth {points}.", points=points), more
        case Kind.ACCUSATION:
            when = say("An Accusation. Play it right after your own Trap's chase, against an NPC.")
            return (when, accusations_locked(rules)) if position.act is Act.EARLY else (when,)
        case Kind.ACQUITTAL:
            return (
                say(
                    "An Acquittal. It answers Accusation {letter}, for 5 points.",
                    letter=card.letter,
                ),
            )
    return (say("A character. Its player may play the cards that show it."),)


def _who(card: Card, position: DooingPosition) -> Text:
    setup = position.setup
    if card.kind in CHARACTER_KINDS:
        return played_by(card, position)
    seats = position.seated
    if card.characters or card.everyone:
        seats = tuple(seat for seat in seats if may_play(setup, seat, card))
    if seats == position.seated:
        return say("Anybody may play it.")
    if not seats:
        return say("Nobody here can score it.")
    return say("It is for {who}.", who=Series(tuple(map(setup.name, seats))))


def players_of(card: Card, position: DooingPosition) -> tuple[Seat, ...]:
    """Goes by character and not by card, since a character and its copy look alike in the deal."""
    setup = position.setup
    return tuple(seat for seat in position.seated if card.character in characters_of(setup, seat))


def played_by(card: Card, position: DooingPosition) -> Text:
    if not (seats := players_of(card, position)):
        return say("Nobody plays {character}.", character=card.character)
    names = Series(tuple(map(position.setup.name, seats)))
    return say("{character} is played by {who}.", character=card.character, who=names)
