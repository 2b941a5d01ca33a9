"""A position as the pages show it: the seats, and the pieces in the middle of the table."""

from dataclasses import dataclass
from functools import lru_cache

from flask import url_for

from mystery_engine.dominoes.phases import Opening
from mystery_engine.dominoes.position import DominoesPosition
from mystery_engine.dominoes.tiles import PICTURES, picture_name
from mystery_engine.dooing.cards import Card, Deck, deck_of
from mystery_engine.dooing.phases import Accused, Act, Chasing
from mystery_engine.dooing.position import DooingPosition
from mystery_engine.game import Malformed, Position
from mystery_engine.match import Match
from mystery_engine.moves import Seat
from mystery_engine.phrase import Series, Text, say, say_n
from mystery_engine.record import read_record, replay
from mystery_table.art import illustration_of
from mystery_table.decks.installed import art_path, installed_pictures
from mystery_table.narration import score_of
from mystery_table.party import party_of
from mystery_table.web.visit import data_folder, store


@dataclass(frozen=True)
class Place:
    name: str
    emblem: str
    score: int
    detail: Text
    is_up: bool
    has_won: bool
    has_left: bool
    has_figure: bool


@dataclass(frozen=True)
class Token:
    """A small picture with a caption. `colour` is a key of the palette."""

    name: Text
    image: str
    colour: str
    badge: str = ""


@dataclass(frozen=True)
class Group:
    title: Text
    tokens: tuple[Token, ...]
    detail: Text = ""
    urgent: bool = False


@dataclass(frozen=True)
class Board:
    title: str
    headline: Text
    banner: Text
    places: tuple[Place, ...]
    groups: tuple[Group, ...]


# Every phone in the room asks for the same game.
@lru_cache(maxsize=4)
def match_of(record: str) -> Match:
    """As far as the record can be refereed."""
    replayed = replay(read_record(record))
    if replayed.match is None:
        raise Malformed(f"this game cannot be replayed: {replayed.refusal}")
    return replayed.match


def board_of(position: Position, game_uuid: str) -> Board:
    party = party_of(game_uuid, store().preferences)
    places = tuple(_place(position, seat, party.emblem(seat)) for seat in position.setup.seats)
    groups: tuple[Group, ...] = ()
    banner: Text = ""
    if isinstance(position, DooingPosition):
        groups, banner = _of_cards(position), _banner(position)
    elif isinstance(position, DominoesPosition):
        groups = _of_tiles(position)
    return Board(position.setup.game.title, _headline(position), banner, places, groups)


def emblem_url(name: str) -> str:
    return url_for("look.emblem", name=name)


def card_url(card: Card, deck: Deck, monster: bool = False) -> str:
    if art := art_path(data_folder(), card):
        return url_for("look.art", name=art.name)
    return emblem_url(illustration_of(card, deck, monster))


def picture_urls() -> dict[str, str]:
    return {
        picture: url_for("look.art", name=own.image.name) if own.image else emblem_url(picture)
        for picture, own in installed_pictures(data_folder()).items()
    }


def _headline(position: Position) -> Text:
    name = position.setup.name
    if winners := position.winners:
        who = Series(tuple(map(name, winners)))
        if len(winners) > 1:
            return say("{who} share the win!", who=who)
        return say("{who} wins!", who=who)
    if position.turn is None:
        return say("Who has a double?")
    return say("{who} is up", who=name(position.turn))


def _banner(position: DooingPosition) -> Text:
    if isinstance(position.phase, Chasing):
        return say("Chase!")
    return say("Last round!") if position.act is Act.LAST_ROUND and not position.over else ""


def _place(position: Position, seat: Seat, emblem: str) -> Place:
    player, has_left = position.setup.players[seat - 1], seat not in position.seated
    has_figure = False
    detail: Text = Series(tuple(deck_of(position.setup)[c].character for c in player.characters))
    if isinstance(position, DominoesPosition):
        has_figure = position.figure == seat
        tiles = say_n("{n} tile", "{n} tiles", position.tiles[seat - 1])
        detail = score_of(position, seat) if has_figure else tiles
    return Place(
        name=player.name,
        emblem=emblem,
        score=position.scores[seat - 1],
        detail=say("Left the game") if has_left else detail,
        is_up=position.turn == seat,
        has_won=seat in position.winners,
        has_left=has_left,
        has_figure=has_figure,
    )


def _of_cards(position: DooingPosition) -> tuple[Group, ...]:
    deck, groups = position.deck, []

    def token(card_id: str, monster: bool = False) -> Token:
        card = deck[card_id]
        name = card.name.rpartition(" / ")[2] if monster else card.name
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


def _of_tiles(position: DominoesPosition) -> tuple[Group, ...]:
    if isinstance(position.phase, Opening):
        return ()
    urls = picture_urls()
    ends = tuple(
        Token(picture_name(picture), urls[picture], picture, str(count) if count > 1 else "")
        for picture in PICTURES
        if (count := position.open.get(picture))
    )
    pile = say_n("{n} tile in the pile", "{n} tiles in the pile", position.pile)
    return (Group(say("Open ends"), ends, pile),)
