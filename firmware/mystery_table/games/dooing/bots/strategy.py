"""A sensible player of The Dooing.

A bot decides from its own hand, the top of the discard and the screen. It picks only legal
moves, rather than trying each on the referee, which makes a simulation several times faster.
"""

from collections.abc import Iterator, Sequence
from typing import cast

from mystery_engine.dooing.cards import FIXED_POINTS, Card, Kind, Scoring, deck_of
from mystery_engine.dooing.characters import may_play
from mystery_engine.dooing.moves import (
    Accuse,
    Acquit,
    Chase,
    Location,
    Monster,
    Play,
    Reshuffle,
    Trap,
)
from mystery_engine.dooing.phases import Accused, Act, AfterTrap, Chasing, Turn
from mystery_engine.dooing.position import DooingPosition
from mystery_engine.game import Position, Reading, Setup
from mystery_engine.moves import Move, Seat
from mystery_table.bots import Hand

HAND = 6
# Only the leader gains by ending an untimed game, and at a big table the Acquittals are nearly
# always in somebody's hand. People get tired: after this many moves the bots accuse whether or
# not they would win, and stop saving Acquittals.
PATIENCE = 300
# A hand that keeps everything that might come in useful never draws again.
_KEEP_IN_ALL = 4
_CHASES_KEPT = 2
# One good turn scores about this much.
_WITHIN_REACH = 10
# Bots start to prepare this many moves into a timed game, shortly before accusations open.
_FINALE_IN_SIGHT = 60


class CardPlayer:
    def __init__(self, setup: Setup) -> None:
        self._setup, self._deck = setup, deck_of(setup)
        self._allowed: dict[tuple[Seat, str], bool] = {}

    def reseat(self, setup: Setup) -> None:
        """Follows the seats and their characters, which change when somebody joins or leaves."""
        if setup is not self._setup:
            self._setup, self._allowed = setup, {}

    def choose(self, position: Position, seat: Seat, hand: Hand) -> Reading | None:
        table = cast(DooingPosition, position)
        move = next(self._wishes(table, seat, hand), None)
        if move is None:
            return None
        return (move,) if table.played.isdisjoint(move.pieces) else (Reshuffle(), move)

    def wants(self, seat: Seat, hand: Hand, card: str) -> bool:
        """Wants only useful cards, since bots that swap spare ones would never reach the pile."""
        kind = self._deck[card].kind
        if kind is Kind.ACQUITTAL:
            return self._finale(hand) and not self._tired(hand)
        room = {Kind.BRIBE: HAND, Kind.TRAP: 1, Kind.CHASE: _CHASES_KEPT}.get(kind, 0)
        return bool(room) and self._may(seat, card) and len(self._playable(seat, hand, kind)) < room

    def _wishes(self, table: DooingPosition, seat: Seat, hand: Hand) -> Iterator[Move]:
        """Yields the legal plays, best first."""
        match table.phase:
            case Chasing():
                yield from (Chase(seat, card.id) for card in self._playable(seat, hand, Kind.CHASE))
            case Accused(accusation=accusation):
                yield from self._answers(table, seat, hand, self._deck[accusation].letter)
            case Turn():
                if isinstance(table.phase, AfterTrap):
                    yield from self._accusations(table, seat, hand)
                yield from self._plays(table, seat, hand)

    def _plays(self, table: DooingPosition, seat: Seat, hand: Hand) -> Iterator[Move]:
        """Plays NPCs first, as Monsters need them, and Traps last, to accuse on a full score."""
        yield from (Play(seat, card.id) for card in self._holding(hand, Kind.NPC))
        for card in self._holding(hand, Kind.LOCATION):
            yield (Monster if _monster_pays(table) else Location)(seat, card.id)
        traps = self._traps(table, seat, hand)
        bait = {trap.bribe for trap in traps}
        yield from (
            Play(seat, c.id) for c in self._playable(seat, hand, Kind.BRIBE) if c.id not in bait
        )
        yield from traps
        if self._setup.rules["loose-chase"] == "yes":
            spare = self._playable(seat, hand, Kind.CHASE)[_CHASES_KEPT:]
            yield from (Play(seat, card.id) for card in spare)

    def _traps(self, table: DooingPosition, seat: Seat, hand: Hand) -> list[Trap]:
        """Each takes the Bribe that costs least, and gives its points to whoever is last."""
        traps = self._playable(seat, hand, Kind.TRAP)
        if not traps:
            return []
        # Ties go to the right-hand neighbour, whose chase comes straight back to the trapper.
        rivals = from_the_left(table, seat)[::-1]
        rivals.sort(key=lambda rival: table.scores[rival - 1])
        bribes = self._holding(hand, Kind.BRIBE)
        bribes.sort(key=lambda card: (self._may(seat, card.id), card.points))
        baits = []
        for bribe in bribes:
            if taker := next((rival for rival in rivals if self._may(rival, bribe.id)), None):
                baits.append((bribe.id, taker))
        return [Trap(seat, trap.id, *bait) for trap, bait in zip(traps, baits, strict=False)]

    def _accusations(self, table: DooingPosition, seat: Seat, hand: Hand) -> Iterator[Move]:
        if table.act is Act.EARLY or not table.npcs:
            return
        to_end_it = _would_win(table, seat) or self._tired(hand)
        showing = self._letters(hand.face_up)
        own = self._letters(hand.pieces) if self._may_acquit_self else set()
        for card in self._holding(hand, Kind.ACCUSATION):
            # Answering one's own Accusation is five points for nothing.
            pays = card.letter in own or (to_end_it and card.letter not in showing)
            if pays and not table.retired(card):
                yield Accuse(seat, card.id, table.npcs[0])

    def _answers(
        self, table: DooingPosition, seat: Seat, hand: Hand, letter: str
    ) -> Iterator[Move]:
        wants_it_to_stick = _would_win(table, seat) or self._tired(hand)
        if seat != table.turn or (self._may_acquit_self and not wants_it_to_stick):
            cards = (*hand.pieces, *hand.face_up)
            yield from (Acquit(seat, card) for card in cards if letter in self._letters([card]))

    def keeps(self, table: DooingPosition, seat: Seat, hand: Hand) -> list[str]:
        """Keeps the cards that can score out of turn first. A leader also keeps cards to accuse."""
        kept = self._playable(seat, hand, Kind.CHASE)[:_CHASES_KEPT]
        if self._finale(hand) and not self._tired(hand):
            kept += self._holding(hand, Kind.ACQUITTAL)
        kept += self._playable(seat, hand, Kind.TRAP)[:1]
        if self._finale(hand) and (_behind(table, seat) <= _WITHIN_REACH or self._tired(hand)):
            accusations = self._holding(hand, Kind.ACCUSATION)
            kept += [card for card in accusations if not table.retired(card)][:1]
        rivals, bribes = from_the_left(table, seat), self._holding(hand, Kind.BRIBE)
        kept += [card for card in bribes if any(self._may(one, card.id) for one in rivals)][:1]
        return [card.id for card in kept[:_KEEP_IN_ALL]]

    def _finale(self, hand: Hand) -> bool:
        return hand.moves > _FINALE_IN_SIGHT or self._setup.rules["ending"] != "timed"

    def _tired(self, hand: Hand) -> bool:
        return hand.moves > PATIENCE and self._setup.rules["ending"] != "timed"

    @property
    def _may_acquit_self(self) -> bool:
        return self._setup.rules["accuser-acquits"] == "yes"

    def _letters(self, cards: Sequence[str]) -> set[str]:
        return {self._deck[c].letter for c in cards if self._deck[c].kind is Kind.ACQUITTAL}

    def _holding(self, hand: Hand, kind: Kind) -> list[Card]:
        deck = self._deck
        return [deck[card] for card in hand.pieces if deck[card].kind is kind]

    def _playable(self, seat: Seat, hand: Hand, kind: Kind) -> list[Card]:
        """Returns the cards of one kind that name this seat, the most points first."""
        cards = [card for card in self._holding(hand, kind) if self._may(seat, card.id)]
        return sorted(cards, key=lambda card: -card.points)

    def _may(self, seat: Seat, card: str) -> bool:
        if (seat, card) not in self._allowed:
            self._allowed[seat, card] = may_play(self._setup, seat, self._deck[card])
        return self._allowed[seat, card]


def from_the_left(table: DooingPosition, seat: Seat) -> list[Seat]:
    """Returns the other players, in the order of play."""
    place = table.seated.index(seat)
    return [*table.seated[place + 1 :], *table.seated[:place]]


def _behind(table: DooingPosition, seat: Seat) -> int:
    return max(table.scores[other - 1] for other in table.seated) - table.scores[seat - 1]


def _would_win(table: DooingPosition, seat: Seat) -> bool:
    return _behind(table, seat) <= FIXED_POINTS[Scoring.UNMASKING]


def _monster_pays(table: DooingPosition) -> bool:
    """A Monster's chase feeds the other players first, so it must beat a Location clearly."""

    def worth(way: Scoring) -> int:
        return FIXED_POINTS[way] + sum(by for _, by in table.effects(way))

    return bool(table.npcs) and worth(Scoring.MONSTER) > worth(Scoring.LOCATION) + 1
