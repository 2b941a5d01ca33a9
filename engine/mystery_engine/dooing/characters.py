"""Decides who controls which character (C1), and so who may play which card (C7, C8, C10)."""

from collections.abc import Sequence

from mystery_engine.dooing.cards import CHARACTER_KINDS, Card, Deck, Kind, deck_of, of_kind
from mystery_engine.game import Refusal, SeatingRefusal, Setup
from mystery_engine.moves import Seat
from mystery_engine.phrase import Series, say, say_n


def characters_each(players: int) -> int:
    return {2: 5, 3: 3, 4: 3, 10: 1}.get(players, 2)


def guests_needed(deck: Deck, players: int) -> int:
    """Returns how many different Guests must be dealt, or all that a small deck has."""
    return min(5 if players == 4 else 4, len(of_kind(deck, Kind.GUEST)))


def characters_of(setup: Setup, seat: Seat) -> frozenset[str]:
    deck = deck_of(setup)
    return frozenset(deck[card].character for card in setup.players[seat - 1].characters)


def may_play(setup: Setup, seat: Seat, card: Card) -> bool:
    """Returns whether the names at the foot of a card let this seat play it."""
    mine = characters_of(setup, seat)
    if not card.everyone:
        return not mine.isdisjoint(card.characters)
    if setup.rules["everyone-but"] == "player":
        return mine.isdisjoint(card.characters)
    return not mine.issubset(card.characters)


def check_next_character(deck: Deck, players: int, dealt: Sequence[str], card_id: str) -> None:
    """Refuses a card that is dealt already, or after which the deal could not be completed."""
    card = deck[card_id]
    if card.kind not in CHARACTER_KINDS:
        why = say("{card} is not a character.", card=card.name)
        raise Refusal("C1", why, say("Deal only the Gang, the Guests and their extra copies."))
    if card_id in dealt:
        why = say("{card} is dealt already.", card=card.name)
        raise Refusal("C1", why, say("Deal another character."))
    present = {deck[other].character for other in (*dealt, card_id)}
    gang = tuple(one.name for one in of_kind(deck, Kind.GANG) if one.name not in present)
    guests = sum(one.name in present for one in of_kind(deck, Kind.GUEST))
    needed = guests_needed(deck, players)
    places_left = players * characters_each(players) - len(dealt) - 1
    if len(gang) + max(0, needed - guests) > places_left:
        why = say("All of the Gang and {count} Guests must be in the game.", count=needed)
        if gang:
            instead = say(
                "Deal {names} in place of {card}.", names=Series(gang, " / "), card=card.name
            )
        else:
            instead = say("Deal a new Guest in place of {card}.", card=card.name)
        raise Refusal("C1", why, instead)


def check_deal(setup: Setup) -> None:
    setup.check_size("C1")
    players, dealt = len(setup.players), list[str]()
    each = characters_each(players)
    for seat, player in zip(setup.seats, setup.players, strict=True):
        if len(player.characters) != each:
            why = say("{who} has the wrong number of characters.", who=player.name)
            instead = say_n("Deal {n} character each.", "Deal {n} characters each.", each)
            raise SeatingRefusal("C1", why, instead, seat)
        for card in player.characters:
            try:
                check_next_character(deck_of(setup), players, dealt, card)
            except Refusal as refusal:
                raise SeatingRefusal("C1", refusal.why, refusal.instead, seat) from None
            dealt.append(card)
