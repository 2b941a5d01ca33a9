"""Dominoes on the web pages."""

from collections.abc import Mapping
from typing import cast

from mystery_engine.dominoes.phases import Opening
from mystery_engine.dominoes.position import DominoesPosition
from mystery_engine.dominoes.tiles import PICTURES, picture_name
from mystery_engine.game import Position
from mystery_engine.moves import Seat
from mystery_engine.phrase import Text, say, say_n
from mystery_table.decks.findings import Findings
from mystery_table.decks.installed import installed_pictures, picture_terms
from mystery_table.games.dominoes.pictures import PicturesFile, shipped_names
from mystery_table.games.dominoes.words import TILES_HELD
from mystery_table.web.game_page import GamePage, Group, Item, Middle, Token, art_url, emblem_url
from mystery_table.web.visit import data_folder, game_shown
from mystery_table.words.game_words import words_of


class DominoesPage(GamePage):
    def middle(self, position: Position) -> Middle:
        return Middle(_of_tiles(cast(DominoesPosition, position)))

    def detail(self, position: Position, seat: Seat) -> Text:
        words, holder = words_of(position.setup.game), cast(DominoesPosition, position).figure
        tiles = TILES_HELD.amount(TILES_HELD.by_seat(position)[seat - 1])
        return words.score(position, seat) if holder == seat else tiles

    def preview(self, found: Findings | None, images: Mapping[str, str]) -> dict[str, object]:
        if isinstance(found, PicturesFile):
            names, urls = found.names, {one: emblem_url(one) for one in PICTURES} | dict(images)
        else:
            names, urls = picture_terms(data_folder()), picture_urls()
        named = shipped_names() | names
        return {"pictures": [Token(name, urls[one], one) for one, name in named.items()]}

    def items(self, found: Findings | None) -> dict[str, Item]:
        if isinstance(found, PicturesFile):
            names, images = found.names, found.images
        else:
            names, own = picture_terms(data_folder()), installed_pictures(data_folder())
            images = {picture: one.image for picture, one in own.items() if one.image}
        return {one: Item(name, images.get(one)) for one, name in (shipped_names() | names).items()}


def picture_urls() -> dict[str, str]:
    own = installed_pictures(data_folder(), game_shown())
    images = {picture: art_url(one.image) for picture, one in own.items() if one.image}
    return {picture: images.get(picture) or emblem_url(picture) for picture in PICTURES}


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
