"""Whole PDFs: the pieces in the order of tagging, then the one-page sheets."""

from collections.abc import Callable, Mapping
from difflib import get_close_matches
from functools import partial
from pathlib import Path

from mystery_engine.dominoes import DOMINOES
from mystery_engine.dominoes.tiles import SPECIAL, TILES
from mystery_engine.dooing import DOOING
from mystery_engine.dooing.cards import Deck
from mystery_engine.game import Game, Malformed
from mystery_engine.phrase import Voice
from mystery_table.decks.installed import (
    art_path,
    installed_deck,
    installed_pictures,
    picture_terms,
)
from mystery_table.printing.aids import dominoes_aid, dooing_aid
from mystery_table.printing.cards import CARD, CardFaces, card_back
from mystery_table.printing.guide import cards_guide, tiles_guide
from mystery_table.printing.leaflets import LEAFLET
from mystery_table.printing.options import PAPERS, Options
from mystery_table.printing.pen import Pen
from mystery_table.printing.sheets import Pieces, lay_out
from mystery_table.printing.staff import staff_sheet
from mystery_table.printing.tiles import TILE, tile_back, tile_face


def game_pdf(game: str, data: Path, options: Options, voice: Voice | None = None) -> bytes:
    """A game with the deck or the pictures that are installed in a data folder."""
    voice = voice or Voice()
    if game == DOOING.id:
        deck = installed_deck(data)
        art = {card.id: path for card in deck.values() if (path := art_path(data, card))}
        return cards_pdf(deck, art, options, voice)
    if game == DOMINOES.id:
        art = {key: one.image for key, one in installed_pictures(data).items() if one.image}
        return tiles_pdf(art, options, Voice(voice.translations, picture_terms(data)))
    raise Malformed(f"there is nothing to print for '{game}'")


def cards_pdf(deck: Deck, art: Mapping[str, Path], options: Options, voice: Voice) -> bytes:
    """Any deck, installed or not. `art` has the owner's pictures by card id."""
    pen = Pen(DOOING.title, voice, options.low_ink)
    pieces = Pieces(list(deck), CARD, CardFaces(pen, deck, art).draw, partial(card_back, pen))
    sheets = {
        "aid": lambda: dooing_aid(pen),
        "staff": lambda: staff_sheet(pen),
        "guide": lambda: cards_guide(pen, options.layout == "fold"),
    }
    return _bound(pen, DOOING, pieces, sheets, options)


def tiles_pdf(art: Mapping[str, Path], options: Options, voice: Voice) -> bytes:
    """`art` has the owner's pictures by picture id, and the voice has their names."""
    pen = Pen(DOMINOES.title, voice, options.low_ink)
    pieces = Pieces(list(TILES), TILE, partial(tile_face, pen, art=art), partial(tile_back, pen))
    sheets = {
        "figure": lambda: tiles_guide(pen, options.layout == "fold", art.get(SPECIAL)),
        "aid": lambda: dominoes_aid(pen, art),
    }
    return _bound(pen, DOMINOES, pieces, sheets, options)


def _bound(
    pen: Pen, game: Game, pieces: Pieces, sheets: Mapping[str, Callable[[], None]], options: Options
) -> bytes:
    names = [*pieces.ids, *sheets]
    wanted = {_named(word, game, names) for word in options.only} or set(names)
    lay_out(
        pen, pieces._replace(ids=[one for one in pieces.ids if one in wanted]), game.title, options
    )
    width, height = PAPERS[options.paper]
    for name, draw in sheets.items():
        if name not in wanted:
            continue
        with (
            pen.page(width, height),
            pen.at((width - LEAFLET.width) / 2, (height - LEAFLET.height) / 2),
        ):
            draw()
        if options.layout == "backs":
            # Or the staff sheet would come out on the back of the players' aid.
            with pen.page(width, height):
                pass
    return pen.finish()


def _named(word: str, game: Game, names: list[str]) -> str:
    by_lower = {name.lower(): name for name in names}
    if name := word if word in names else by_lower.get(game.spell(word).lower()):
        return name
    near = get_close_matches(word.lower(), by_lower, n=1)
    hint = f"; did you mean '{by_lower[near[0]]}'?" if near else ""
    raise Malformed(f"{game.id} has no piece or sheet '{word}'{hint}")
