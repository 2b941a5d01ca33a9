"""The high points of a game of The Dooing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mystery_engine.dooing.cards import Card, Deck, Kind, deck_of
from mystery_engine.dooing.phases import Chasing, Over, Scored
from mystery_engine.dooing.position import DooingPosition
from mystery_engine.game import Position
from mystery_engine.match import Step
from mystery_engine.moves import Seat
from mystery_engine.phrase import Text, say, say_n
from mystery_table.games.dooing.emblems import illustration_of
from mystery_table.words.game_words import Beat


@dataclass(frozen=True)
class LongestChase:
    starter: Seat
    # This is the Monster, or the Trap.
    opened_by: Card
    cards: int
    # The Chase cards scored this much between them.
    points: int


def longest_chase(steps: Sequence[Step]) -> LongestChase | None:
    return max(_chases(steps), key=lambda one: (one.cards, one.points), default=None)


def _chases(steps: Sequence[Step]) -> Iterator[LongestChase]:
    """Yields each chase after each of its cards, so that one that was cut short counts too."""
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


def culprit_of(end: Position) -> Card | None:
    if isinstance(end, DooingPosition) and isinstance(end.phase, Over) and end.phase.culprit:
        return end.deck[end.phase.culprit]
    return None


def beat_about(deck: Deck, card_id: str, title: Text, text: Text, emblem: str) -> Beat:
    card = deck[card_id]
    picture = illustration_of(card, deck, monster=card.kind is Kind.LOCATION)
    return Beat(title, text, emblem, picture, card.art)


def chase_beat(chase: LongestChase, end: Position) -> Beat:
    text = say_n(
        "{who} started it. It ran for {n} card, worth {points}.",
        "{who} started it. It ran for {n} cards, worth {points} in all.",
        chase.cards,
        who=end.setup.name(chase.starter),
        points=chase.points,
    )
    return beat_about(
        deck_of(end.setup), chase.opened_by.id, say("The longest chase"), text, "chase"
    )


def last_beat(steps: Sequence[Step], end: Position, usual: Beat) -> Beat:
    if (culprit := culprit_of(end)) and (sleuth := steps[-1].before.turn):
        who = end.setup.name(sleuth)
        text = say("It was {npc} all along, and {who} proved it.", npc=culprit.name, who=who)
        return beat_about(deck_of(end.setup), culprit.id, say("The culprit"), text, "accusation")
    return Beat(say("The culprit got away"), usual.text, "monster")
