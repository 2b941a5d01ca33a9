"""Deals the characters (C1)."""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import cast

from mystery_engine.dooing.cards import Deck, Kind, of_kind
from mystery_engine.dooing.characters import characters_each, check_deal
from mystery_engine.dooing.printed import PRINTED
from mystery_engine.game import Piece, Player, Refusal
from mystery_engine.phrase import Phrase, say


def deal_characters(
    deck: Deck, names: Sequence[str], dice: Random, lost: Collection[str] = ()
) -> tuple[Player, ...]:
    """Deals the Gang, then Guests, then extra copies, with nobody holding a character twice.

    Cards that are `lost` are dealt only if the table cannot be filled without them.
    """
    each = characters_each(len(names))
    guests, extras = of_kind(deck, Kind.GUEST), of_kind(deck, Kind.EXTRA)
    dice.shuffle(guests)
    dice.shuffle(extras)
    cards = [*of_kind(deck, Kind.GANG), *guests, *extras]
    for at, card in enumerate(cards):
        if card.id in lost:
            # C1 needs the character, so a copy takes the lost card's place in the order.
            copies = (n for n in range(at + 1, len(cards)) if cards[n].id not in lost)
            spare = at >= len(cards) - len(extras)
            other = next((n for n in copies if spare or cards[n].character == card.character), at)
            cards[at], cards[other] = cards[other], card
    del cards[each * len(names) :]
    # Shuffling until it fits makes every fair deal equally likely. Most shuffles fit.
    for _ in range(1000):
        dice.shuffle(cards)
        hands = [cards[seat :: len(names)] for seat in range(len(names))]
        if all(len({card.character for card in hand}) == each for hand in hands):
            return tuple(
                Player(name, tuple(card.id for card in hand))
                for name, hand in zip(names, hands, strict=True)
            )
    raise Refusal(
        "C1",
        say("This deck has too few characters for {count} players.", count=len(names)),
        say("Play with fewer, or add extra copies to the deck."),
    )


def obstacle(players: int, pieces: Mapping[str, Piece]) -> Phrase | None:
    """Gives the reason why this deck's characters cannot be dealt to that many, if there is one."""
    deck, names = cast(Deck, pieces), [str(seat) for seat in range(players)]
    try:
        check_deal(PRINTED.set_up(deal_characters(deck, names, Random(0)), deck=deck))
    except Refusal as refusal:
        return refusal.why
    return None
