"""Hands and a sensible player for The Dooing.

A bot decides from its own hand, the top of the discard and the screen. It picks only legal
moves, rather than trying each on the referee, which makes a simulation several times faster.
"""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import cast

from mystery_engine.dooing.cards import CHARACTER_KINDS, FIXED_POINTS, Card, Kind, Scoring, deck_of
from mystery_engine.dooing.characters import may_play
from mystery_engine.dooing.moves import (
    Accuse,
    Acquit,
    Chase,
    End,
    Location,
    Monster,
    Play,
    Reshuffle,
    Trap,
)
from mystery_engine.dooing.phases import Accused, Acquitted, Act, AfterTrap, Chasing, Turn
from mystery_engine.dooing.position import DooingPosition
from mystery_engine.game import Position, Reading, Setup
from mystery_engine.moves import Found, Leave, Missing, Move, Seat
from mystery_table.bots.card_piles import HAND, CardPiles

# Only the leader gains by ending an untimed game, and at a big table the Acquittals are nearly
# always in somebody's hand. People get tired: after this many moves the bots accuse whether or
# not they would win, and stop saving Acquittals.
PATIENCE = 300
# A hand that keeps everything that might come in useful never draws again.
_KEEP_IN_ALL = 4
_CHASES_KEPT = 2
# About what one good turn scores.
_WITHIN_REACH = 10
# Moves into a timed game, a round or two before accusations open, when bots start to prepare.
_FINALE_IN_SIGHT = 60


class DooingHands:
    def __init__(self, setup: Setup, seed: str) -> None:
        self._setup, self._deck = setup, deck_of(setup)
        cards = [card.id for card in self._deck.values() if card.kind not in CHARACTER_KINDS]
        self._piles = CardPiles(cards, setup.seats, Random(seed))
        self._allowed: dict[tuple[Seat, str], bool] = {}
        self._moves = 0
        self._begin_turn(1)

    def held_by(self, seat: Seat) -> list[str]:
        return list(self._piles.hands[seat])

    def choose(self, position: Position) -> Reading:
        table = cast(DooingPosition, position)
        move = next(self._wishes(table), None)
        if move is None:
            return table.offers()
        return (move,) if table.played.isdisjoint(move.pieces) else (Reshuffle(), move)

    def follow(self, move: Move, after: Position) -> None:
        table = cast(DooingPosition, after)
        self._moves += 1
        for card in move.pieces:
            self._piles.take(card)
            if card not in table.npcs:
                self._piles.played.append(card)
        for event in table.happened:
            if isinstance(event, Acquitted) and event.npc not in table.missing:
                self._piles.discard.append(event.npc)
        if isinstance(move, (End, Leave)):
            kept = self._worth_keeping(table, move.seat) if isinstance(move, End) else []
            self._piles.keep_only(move.seat, kept)
            if move.seat == self._whose_turn and table.turn:
                self._begin_turn(table.turn)
        elif isinstance(move, Missing):
            self._piles.take(move.piece)
        elif isinstance(move, Found):
            in_front = self._deck[move.piece].kind in CHARACTER_KINDS or move.piece in table.npcs
            self._piles.played += [] if in_front else [move.piece]

    def _begin_turn(self, seat: Seat) -> None:
        self._whose_turn = seat
        self._piles.draw(seat, partial(self._wants, seat))

    def _wants(self, seat: Seat, card: str) -> bool:
        """Only what it has a use for: bots that swap spare cards would never reach the pile."""
        kind = self._deck[card].kind
        if kind is Kind.ACQUITTAL:
            return self._finale and not self._tired
        room = {Kind.BRIBE: HAND, Kind.TRAP: 1, Kind.CHASE: _CHASES_KEPT}.get(kind, 0)
        return bool(room) and self._may(seat, card) and len(self._playable(seat, kind)) < room

    def _wishes(self, table: DooingPosition) -> Iterator[Move]:
        """Legal plays, best first."""
        match table.phase:
            case Chasing(seat):
                yield from (Chase(seat, card.id) for card in self._playable(seat, Kind.CHASE))
            case Accused(seat, accusation):
                yield from self._answers(table, seat, self._deck[accusation].letter)
            case Turn(seat):
                if isinstance(table.phase, AfterTrap):
                    yield from self._accusations(table, seat)
                yield from self._plays(table, seat)

    def _plays(self, table: DooingPosition, seat: Seat) -> Iterator[Move]:
        """NPCs first, because Monsters need them, and Traps last, to accuse on a full score."""
        yield from (Play(seat, card.id) for card in self._holding(seat, Kind.NPC))
        for card in self._holding(seat, Kind.LOCATION):
            yield (Monster if _monster_pays(table) else Location)(seat, card.id)
        traps = self._traps(table, seat)
        bait = {trap.bribe for trap in traps}
        yield from (Play(seat, c.id) for c in self._playable(seat, Kind.BRIBE) if c.id not in bait)
        yield from traps
        if self._setup.rules["loose-chase"] == "yes":
            spare = self._playable(seat, Kind.CHASE)[_CHASES_KEPT:]
            yield from (Play(seat, card.id) for card in spare)

    def _traps(self, table: DooingPosition, seat: Seat) -> list[Trap]:
        """Each takes the Bribe that costs least, and gives its points to whoever is last."""
        traps = self._playable(seat, Kind.TRAP)
        if not traps:
            return []
        # Among equals the right-hand neighbour, whose chase comes straight back to the trapper.
        rivals = _from_the_left(table, seat)[::-1]
        rivals.sort(key=lambda rival: table.scores[rival - 1])
        bribes = self._holding(seat, Kind.BRIBE)
        bribes.sort(key=lambda card: (self._may(seat, card.id), card.points))
        baits = []
        for bribe in bribes:
            if taker := next((rival for rival in rivals if self._may(rival, bribe.id)), None):
                baits.append((bribe.id, taker))
        return [Trap(seat, trap.id, *bait) for trap, bait in zip(traps, baits, strict=False)]

    def _accusations(self, table: DooingPosition, seat: Seat) -> Iterator[Move]:
        if table.act is Act.EARLY or not table.npcs:
            return
        to_end_it = _would_win(table, seat) or self._tired
        showing = self._letters(self._piles.discard[-1:])
        own = self._letters(self._piles.hands[seat]) if self._may_acquit_self else set()
        for card in self._holding(seat, Kind.ACCUSATION):
            # Answering one's own Accusation is five points for nothing.
            pays = card.letter in own or (to_end_it and card.letter not in showing)
            if pays and not table.retired(card):
                yield Accuse(seat, card.id, table.npcs[0])

    def _answers(self, table: DooingPosition, accuser: Seat, letter: str) -> Iterator[Move]:
        seats = _from_the_left(table, accuser)
        if self._may_acquit_self and not (_would_win(table, accuser) or self._tired):
            seats.insert(0, accuser)
        for seat in seats:
            for card in (*self._piles.hands[seat], *self._piles.discard[-1:]):
                if letter in self._letters([card]):
                    yield Acquit(seat, card)

    def _worth_keeping(self, table: DooingPosition, seat: Seat) -> list[str]:
        """The cards that can score out of turn come first. A leader dreams of accusing."""
        kept = self._playable(seat, Kind.CHASE)[:_CHASES_KEPT]
        if self._finale and not self._tired:
            kept += self._holding(seat, Kind.ACQUITTAL)
        kept += self._playable(seat, Kind.TRAP)[:1]
        if self._finale and (_behind(table, seat) <= _WITHIN_REACH or self._tired):
            accusations = self._holding(seat, Kind.ACCUSATION)
            kept += [card for card in accusations if not table.retired(card)][:1]
        rivals, bribes = _from_the_left(table, seat), self._holding(seat, Kind.BRIBE)
        kept += [card for card in bribes if any(self._may(one, card.id) for one in rivals)][:1]
        return [card.id for card in kept[:_KEEP_IN_ALL]]

    @property
    def _finale(self) -> bool:
        return self._moves > _FINALE_IN_SIGHT or self._setup.rules["ending"] != "timed"

    @property
    def _tired(self) -> bool:
        return self._moves > PATIENCE and self._setup.rules["ending"] != "timed"

    @property
    def _may_acquit_self(self) -> bool:
        return self._setup.rules["accuser-acquits"] == "yes"

    def _letters(self, cards: list[str]) -> set[str]:
        """Of the Acquittals among these cards."""
        return {self._deck[c].letter for c in cards if self._deck[c].kind is Kind.ACQUITTAL}

    def _holding(self, seat: Seat, kind: Kind) -> list[Card]:
        deck = self._deck
        return [deck[card] for card in self._piles.hands[seat] if deck[card].kind is kind]

    def _playable(self, seat: Seat, kind: Kind) -> list[Card]:
        """The cards of one kind that name this seat, the most points first."""
        cards = [card for card in self._holding(seat, kind) if self._may(seat, card.id)]
        return sorted(cards, key=lambda card: -card.points)

    def _may(self, seat: Seat, card: str) -> bool:
        if (seat, card) not in self._allowed:
            self._allowed[seat, card] = may_play(self._setup, seat, self._deck[card])
        return self._allowed[seat, card]


def _from_the_left(table: DooingPosition, seat: Seat) -> list[Seat]:
    """The other players, in the order of play."""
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
