"""The Dooing on the web pages."""

from collections.abc import Mapping
from dataclasses import replace
from typing import cast

from mystery_engine.dooing.cards import Card, Deck, deck_of
from mystery_engine.dooing.phases import Accused, Act, Chasing
from mystery_engine.dooing.position import DooingPosition
from mystery_engine.game import Position
from mystery_engine.moves import Seat
from mystery_engine.phrase import Series, Text, say, say_n
from mystery_table.decks.findings import Findings
from mystery_table.games.dooing.deck.in_use import art_path, installed_deck
from mystery_table.games.dooing.deck.reading import DeckFile
from mystery_table.games.dooing.emblems import illustration_of
from mystery_table.games.dooing.names import KIND_NAMES, place_and_monster
from mystery_table.web.game_page import GamePage, Group, Item, Middle, Token, art_url, emblem_url
from mystery_table.web.visit import data_folder


class DooingPage(GamePage):
    def middle(self, position: Position) -> Middle:
        table = cast(DooingPosition, position)
        banner = say("Last round!") if table.act is Act.LAST_ROUND and not table.over else ""
        chasing = isinstance(table.phase, Chasing)
        return Middle(_of_cards(table), banner=say("Chase!") if chasing else banner)

    def detail(self, position: Position, seat: Seat) -> Text:
        deck, player = deck_of(position.setup), position.setup.players[seat - 1]
        return Series(tuple(deck[card].character for card in player.characters))

    def preview(self, found: Findings | None, images: Mapping[str, str]) -> dict[str, object]:
        shown: dict[str, object] = {"kinds": {k: name.printed for k, name in KIND_NAMES.items()}}
        if isinstance(found, DeckFile):
            deck: Deck = found.cards
            urls = {c.id: emblem_url(illustration_of(c, deck)) for c in deck.values()} | dict(
                images
            )
            shown |= {"rows": found.rows, "at_fault": {problem.row for problem in found.problems}}
        else:
            deck = installed_deck(data_folder())
            urls = {card.id: card_url(card, deck) for card in deck.values()}
        return shown | {"cards": list(deck.values()), "urls": urls}

    def items(self, found: Findings | None) -> dict[str, Item]:
        deck = found.cards if isinstance(found, DeckFile) else installed_deck(data_folder())
        return {
            card.id: Item(
                card.name,
                found.images.get(card.id) if found else art_path(data_folder(), card),
                replace(card, art=""),
            )
            for card in deck.values()
        }


def card_url(card: Card, deck: Deck, monster: bool = False) -> str:
    art = art_path(data_folder(), card)
    return art_url(art) if art else emblem_url(illustration_of(card, deck, monster))


def _of_cards(position: DooingPosition) -> tuple[Group, ...]:
    deck, groups = position.deck, []

    def token(card_id: str, monster: bool = False) -> Token:
        card = deck[card_id]
        name = place_and_monster(card.name)[1] if monster else card.name
        colour = "monster" if monster else card.kind.value
        return Token(name, card_url(card, deck, monster), colour)

    match position.phase:
        case Chasing() as chase:
            openers = [token(card, monster=not chase.by_trap) for card in chase.opened_by]
            tokens = (*openers, *map(token, chase.cards))
            count = say_n("{n} card in the chase", "{n} cards in the chase", chase.count)
            groups.append(Group(say("Chase!"), tokens, count, urgent=True))
        case Accused(accusation=accusation, npc=npc):
            asked = say("Can anybody acquit {npc}?", npc=deck[npc].name)
            tokens = (token(accusation), token(npc))
            groups.append(Group(say("Accused!"), tokens, asked, urgent=True))
    if position.npcs:
        groups.append(Group(say("Suspects"), tuple(map(token, position.npcs))))
    return tuple(groups)
