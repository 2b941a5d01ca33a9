"""Tracks where each card of The Dooing is. NPCs in play and characters are in no pile."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import cast

from mystery_engine.dooing.cards import CHARACTER_KINDS, deck_of
from mystery_engine.dooing.moves import End, Join
from mystery_engine.dooing.phases import Accused, Acquitted
from mystery_engine.dooing.position import DooingPosition
from mystery_engine.game import Position, Setup
from mystery_engine.moves import Found, Leave, Missing, Move, Seat
from mystery_table.bots import Hand
from mystery_table.games.dooing.bots.strategy import HAND, CardPlayer, from_the_left

DEALT = 5


class CardDealer:
    """It asks `player` what each seat draws and keeps, showing only that seat's hand."""

    def __init__(self, setup: Setup, seed: str, player: CardPlayer, first: Seat | None = 1) -> None:
        self._deck, self._player = deck_of(setup), player
        cards = [card.id for card in self._deck.values() if card.kind not in CHARACTER_KINDS]
        self._piles = CardPiles(cards, setup.seats, Random(seed))
        self._moves = 0
        self._whose_turn: Seat | None = None
        if first:
            self._begin_turn(first)

    def held_by(self, seat: Seat) -> list[str]:
        return list(self._piles.hands[seat])

    def hands_up(self, position: Position) -> Iterator[tuple[Seat, Hand]]:
        table = cast(DooingPosition, position)
        if seat := table.turn:
            others = from_the_left(table, seat) if isinstance(table.phase, Accused) else ()
            yield from ((one, self._hand(one)) for one in (seat, *others))

    def follow(self, move: Move, after: Position) -> None:
        table = cast(DooingPosition, after)
        self._moves += 1
        self._player.reseat(table.setup)
        for card in move.pieces:
            self._piles.take(card)
            if card not in table.npcs:
                self._piles.played.append(card)
        for event in table.happened:
            if isinstance(event, Acquitted) and event.npc not in table.missing:
                self._piles.discard.append(event.npc)
        if isinstance(move, Join):
            self._piles.deal(table.seated[-1])
        elif isinstance(move, End) or (isinstance(move, Leave) and move.seat not in table.seated):
            hand = self._hand(move.seat)
            kept = self._player.keeps(table, move.seat, hand) if isinstance(move, End) else []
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
        self._piles.draw(seat, lambda card: self._player.wants(seat, self._hand(seat), card))

    def _hand(self, seat: Seat) -> Hand:
        return Hand(self._piles.hands[seat], self._piles.discard[-1:], self._moves)


class CardPiles:
    """The top of a pile is the end of its list."""

    def __init__(self, cards: Iterable[str], seats: Iterable[Seat], dice: Random) -> None:
        self._dice = dice
        self.pile, self.discard, self.played = list(cards), list[str](), list[str]()
        dice.shuffle(self.pile)
        self.hands = {seat: self._off_the_top(DEALT) for seat in seats}
        self.discard = self._off_the_top(1)

    def deal(self, seat: Seat) -> None:
        self.hands[seat] = self._off_the_top(DEALT)

    def take(self, card: str) -> None:
        """Takes a card from wherever it lies, since a person may play one dealt to another."""
        for place in (*self.hands.values(), self.discard, self.played, self.pile):
            if card in place:
                place.remove(card)
                return

    def draw(self, seat: Seat, wanted: Callable[[str], bool]) -> None:
        """Draws up to six cards, from the discard for as long as its top card is wanted (C2)."""
        hand = self.hands[seat]
        while len(hand) < HAND and (self.pile or self.played or self.discard):
            if self.discard and wanted(self.discard[-1]):
                hand.append(self.discard.pop())
                continue
            if not self.pile:
                self.pile, self.played, self.discard = self.played + self.discard, [], []
                self._dice.shuffle(self.pile)
            hand.append(self.pile.pop())

    def keep_only(self, seat: Seat, kept: list[str]) -> None:
        self.discard += [card for card in self.hands[seat] if card not in kept]
        self.hands[seat] = kept

    def _off_the_top(self, count: int) -> list[str]:
        return [self.pile.pop() for _ in range(min(count, len(self.pile)))]
