"""A case's pictures, as the pages show them."""

from mystery_table.games.dooing.deck.in_use import art_path
from mystery_table.games.dooing.mystery.pictures import Picture
from mystery_table.web.game_page import Token, art_url, emblem_url
from mystery_table.web.visit import data_folder


def token_of(picture: Picture) -> Token:
    """A picture goes by one word where it has one, so that six fit across a phone."""
    art = picture.card and art_path(data_folder(), picture.card)
    image = art_url(art) if art else emblem_url(picture.emblem)
    colour = picture.card.kind.value if picture.card else "extra"
    return Token(
        picture.brief or picture.name,
        image,
        colour,
        mark=picture.mark.name.lower() if picture.mark else "",
    )
