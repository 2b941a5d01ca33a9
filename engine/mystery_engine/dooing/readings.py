"""Lists what a tapped card might mean. These are only candidates: `after` judges them."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from mystery_engine.dooing.cards import Card, Kind
from mystery_engine.dooing.moves import (
    Accuse,
    Acquit,
    Chase,
    Location,
    Monster,
    Play,
    Reshuffle,
    Stop,
    Trap,
)
from mystery_engine.dooing.phases import Accused, Chasing, Over
from mystery_engine.game import Reading
from mystery_engine.moves import Found, Move, Seat

if TYPE_CHECKING:
    from mystery_engine.dooing.position import DooingPosition


def candidates(position: "DooingPosition", card: Card, bribes: Iterable[str]) -> Iterator[Reading]:
    """The likeliest meaning comes first."""
    phase = position.phase
    if isinstance(phase, Over):
        yield (Play(1, card.id),)
        return
    seat, stop = phase.seat, list[Move]()
    if isinstance(phase, Chasing) and card.kind is not Kind.CHASE:
        seat, stop = phase.starter, [Stop(phase.seat)]
    for move in _moves(position, seat, card, bribes):
        yield (*stop, *_to_free(position, move.pieces), move)


def _to_free(position: "DooingPosition", cards: tuple[str, ...]) -> Iterator[Move]:
    """Yields the moves that must have happened for these cards to be in somebody's hand."""
    yield from (Found(card) for card in cards if card in position.missing)
    if not position.played.isdisjoint(cards):
        yield Reshuffle()


def _moves(position: "DooingPosition", seat: Seat, card: Card, bribes: Iterable[str]) -> list[Move]:
    moves: list[Move] = []
    match card.kind:
        case Kind.LOCATION if position.npcs:
            moves = [Monster(seat, card.id), Location(seat, card.id)]
        case Kind.LOCATION:
            moves = [Location(seat, card.id)]
        case Kind.CHASE if isinstance(position.phase, Chasing):
            moves = [Chase(seat, card.id)]
        case Kind.TRAP:
            # Spent Bribes come last, so that a refusal is about the Trap if it can be.
            baits = [one for one in bribes if position.deck[one].kind is Kind.BRIBE]
            baits.sort(key=position.this_turn.__contains__)
            others = [other for other in position.seated if other != seat]
            moves = [Trap(seat, card.id, bait, other) for bait in baits for other in others]
        case Kind.ACCUSATION:
            moves = [Accuse(seat, card.id, npc) for npc in position.accusable or (card.id,)]
        case Kind.ACQUITTAL if isinstance(position.phase, Accused):
            seats = sorted(position.seated, key=lambda other: other == seat)
            moves = [Acquit(other, card.id) for other in seats]
    return moves or [Play(seat, card.id)]
