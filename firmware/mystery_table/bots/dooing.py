"""Hands and a sensible player for The Dooing."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import cast

from mystery_engine.dooing.cards import CHARACTER_KINDS, FIXED_POINTS, Kind, Scoring, deck_of
from mystery_engine.dooing.characters import may_play
from mystery_engine.dooing.moves import Acquit, End, Trap
from mystery_engine.dooing.phases import Accused, Acquitted, AfterTrap, Chasing
from mystery_engine.dooing.position import DooingPosition
from mystery_engine.game import Position, Reading, Refusal, Setup
from mystery_engine.moves import Move, Seat

DEALT, HAND = 5, 6
# An NPC turns a Location into a Monster, and a Bribe is worth more under a Trap than alone.
_ORDER = (Kind.NPC, Kind.LOCATION, Kind.TRAP, Kind.BRIBE, Kind.CHASE)
# A hand that keeps everything that might come in useful never draws again.
_KEEP_IN_ALL = 4
_KEEP_OF_KIND = {Kind.CHASE: 2, Kind.TRAP: 1, Kind.BRIBE: 1, Kind.ACCUSATION: 1, Kind.ACQUITTAL: 1}


class DooingHands:
    def __init__(self, setup: Setup, seed: str) -> None:
        self._setup, self._deck, self._dice = setup, deck_of(setup), Random(seed)
        self._pile = [card.id for card in self._deck.values() if card.kind not in CHARACTER_KINDS]
        self._dice.shuffle(self._pile)
        self._discard: list[str] = []
        self._played: list[str] = []
        self._hands: dict[Seat, list[str]] = {seat: [] for seat in setup.seats}
        for seat in setup.seats:
            self._draw(seat, DEALT)
        self._discard, self._pile = self._pile[-1:], self._pile[:-1]
        self._draw(1, HAND)

    def held_by(self, seat: Seat) -> list[str]:
        return list(self._hands[seat])

    def choose(self, position: Position) -> Reading:
        table = cast(DooingPosition, position)
        return next(self._wishes(table), table.offers())

    def follow(self, move: Move, after: Position) -> None:
        for card in move.pieces:
            for place in (self._pile, self._discard, self._played, *self._hands.values()):
                if card in place:
                    place.remove(card)
            if self._deck[card].kind is not Kind.NPC:
                self._played.append(card)
        self._discard += [event.npc for event in after.happened if isinstance(event, Acquitted)]
        if isinstance(move, End) and after.turn:
            self._tidy(move.seat)
            self._draw(after.turn, HAND)

    def _wishes(self, table: DooingPosition) -> Iterator[Reading]:
        """Legal plays, best first."""
        phase, seat = table.phase, table.turn
        assert seat is not None
        if isinstance(phase, Accused):
            yield from self._answers(table, seat)
            return
        kinds: tuple[Kind, ...] = (Kind.CHASE,) if isinstance(phase, Chasing) else _ORDER
        if isinstance(phase, AfterTrap) and self._would_win(table, seat):
            kinds = (Kind.ACCUSATION, *kinds)
        hand = sorted((self._deck[card] for card in self._hands[seat]), key=lambda c: -c.points)
        for kind in kinds:
            for card in hand:
                if card.kind is kind:
                    yield from self._honest(table, seat, card.id)

    def _honest(self, table: DooingPosition, seat: Seat, card: str) -> list[Reading]:
        hand = self._hands[seat]
        with suppress(Refusal):
            readings = table.readings(card, bribes=hand)
            # A Bribe's points do least harm with whoever is furthest behind.
            return sorted(readings, key=lambda r: _score_of_bribed(table, r[-1]))
        return []

    def _answers(self, table: DooingPosition, accuser: Seat) -> Iterator[Reading]:
        """Anybody but the accuser, who stands to win, gladly acquits."""
        for seat in sorted(table.seated, key=lambda other: (other < accuser, other)):
            for card in (*self._hands[seat], *self._discard[-1:]):
                if seat != accuser and self._deck[card].kind is Kind.ACQUITTAL:
                    with suppress(Refusal):
                        yield from (r for r in table.readings(card) if r[-1] == Acquit(seat, card))

    def _would_win(self, table: DooingPosition, seat: Seat) -> bool:
        best = max(table.scores[other - 1] for other in table.seated)
        return table.scores[seat - 1] + FIXED_POINTS[Scoring.UNMASKING] >= best

    def _tidy(self, seat: Seat) -> None:
        room, kept = dict(_KEEP_OF_KIND), 0
        for card in [self._deck[card] for card in self._hands[seat]]:
            named = card.kind not in (Kind.CHASE, Kind.TRAP) or may_play(self._setup, seat, card)
            if named and room.get(card.kind) and kept < _KEEP_IN_ALL:
                kept += 1
                room[card.kind] -= 1
            else:
                self._hands[seat].remove(card.id)
                self._discard.append(card.id)

    def _draw(self, seat: Seat, up_to: int) -> None:
        hand = self._hands[seat]
        while len(hand) < up_to and (self._pile or self._played or self._discard):
            if not self._pile:
                self._pile, self._played, self._discard = self._played + self._discard, [], []
                self._dice.shuffle(self._pile)
            hand.append(self._pile.pop())


def _score_of_bribed(table: DooingPosition, move: Move) -> int:
    return table.scores[move.bribed - 1] if isinstance(move, Trap) else 0
