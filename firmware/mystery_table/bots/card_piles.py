"""Where each card of The Dooing physically is. NPCs in play and characters are in no pile."""

from collections.abc import Callable, Iterable
from random import Random

from mystery_engine.moves import Seat

DEALT, HAND = 5, 6


class CardPiles:
    """The top of a pile is the end of its list."""

    def __init__(self, cards: Iterable[str], seats: Iterable[Seat], dice: Random) -> None:
        self._dice = dice
        self.pile, self.discard, self.played = list(cards), list[str](), list[str]()
        dice.shuffle(self.pile)
        self.hands = {seat: self._off_the_top(DEALT) for seat in seats}
        self.discard = self._off_the_top(1)

    def take(self, card: str) -> None:
        """From wherever it lies: a person may play a card that the deal gave to another."""
        for place in (*self.hands.values(), self.discard, self.played, self.pile):
            if card in place:
                place.remove(card)
                return

    def draw(self, seat: Seat, wanted: Callable[[str], bool]) -> None:
        """Up to six, from the discard for as long as its top card is wanted (C2)."""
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
