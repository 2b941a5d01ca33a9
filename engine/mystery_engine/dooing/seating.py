"""Joining late (C17), and handing on the characters of somebody who has left (C18)."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from mystery_engine.dooing.cards import CHARACTER_KINDS, deck_of, of_kind
from mystery_engine.dooing.characters import characters_each, characters_of
from mystery_engine.dooing.moves import Inherit, Join
from mystery_engine.game import Refusal, Setup
from mystery_engine.moves import Seat
from mystery_engine.phrase import say


def joined(setup: Setup, seated: Sequence[Seat], move: Join) -> Setup:
    """A joiner may take any character cards, so long as everybody keeps one."""
    deck, most = deck_of(setup), setup.game.seats[-1]
    if len(setup.players) >= most:
        why = say("All {count} seats have been taken.", count=most)
        raise Refusal("C17", why, say("Share a hand, and join the next game."))
    taken = set(move.characters)
    if not taken or len(taken) < len(move.characters):
        raise Refusal("C17", say("A new player needs characters."), say("Deal another character."))
    for card in move.characters:
        if deck[card].kind not in CHARACTER_KINDS:
            why = say("{card} is not a character.", card=deck[card].name)
            raise Refusal("C17", why, say("Deal another character."))
    for seat in seated:
        if taken.issuperset(setup.players[seat - 1].characters):
            why = say("{who} must keep a character.", who=setup.name(seat))
            raise Refusal("C17", why, say("Deal another character."))
    return move.seating(_without(setup, taken))


def inherited(setup: Setup, seated: Sequence[Seat], move: Inherit) -> Setup:
    if move.card not in _left_behind(setup, seated):
        why = say("Nobody has left {card} behind.", card=setup.pieces[move.card].name)
        raise Refusal("C18", why, say("Only a leaver's characters are handed on."))
    players = list(_without(setup, {move.card}).players)
    heir = players[move.seat - 1]
    players[move.seat - 1] = replace(heir, characters=(*heir.characters, move.card))
    return replace(setup, players=tuple(players))


def characters_for_joiner(
    setup: Setup, seated: Sequence[Seat], missing: Collection[str] = ()
) -> tuple[str, ...]:
    """Picks a joiner's characters: a leaver's, then undealt ones, then from whoever has most."""
    deck = deck_of(setup)
    dealt = {card for player in setup.players for card in player.characters}
    undealt = [card.id for card in of_kind(deck, *CHARACTER_KINDS) if card.id not in dealt]
    wanted = characters_each(len(seated) + 1)
    spare = [
        card
        for keep in range(max(len(player.characters) for player in setup.players), wanted - 1, -1)
        for seat in seated
        for card in setup.players[seat - 1].characters[keep : keep + 1]
    ]
    by_character: dict[str, str] = {}
    for card in (*_left_behind(setup, seated), *undealt, *spare):
        if card not in missing:
            by_character.setdefault(deck[card].character, card)
    if not by_character:
        richest = max(seated, key=lambda seat: len(setup.players[seat - 1].characters))
        return setup.players[richest - 1].characters[1:][-1:]
    return tuple(by_character.values())[:wanted]


def handing_on(setup: Setup, seated: Sequence[Seat]) -> Iterator[Inherit]:
    """Gives each character that nobody plays any more to whoever has the fewest."""
    deck = deck_of(setup)
    for card in _left_behind(setup, seated):
        if not any(deck[card].character in characters_of(setup, seat) for seat in seated):
            counts = {seat: len(setup.players[seat - 1].characters) for seat in seated}
            move = Inherit(min(seated, key=counts.__getitem__), card)
            setup = inherited(setup, seated, move)
            yield move


def _left_behind(setup: Setup, seated: Sequence[Seat]) -> list[str]:
    gone = (setup.players[seat - 1] for seat in setup.seats if seat not in seated)
    return [card for player in gone for card in player.characters]


def _without(setup: Setup, cards: Collection[str]) -> Setup:
    players = (
        replace(player, characters=tuple(one for one in player.characters if one not in cards))
        for player in setup.players
    )
    return replace(setup, players=tuple(players))
