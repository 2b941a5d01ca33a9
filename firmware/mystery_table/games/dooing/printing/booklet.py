"""The whole PDF of The Dooing."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import cast

from mystery_engine.dooing.cards import Deck
from mystery_engine.game import Game, Malformed
from mystery_engine.phrase import Translator, say
from mystery_table.cafe.house_rules import presets
from mystery_table.decks.codes import codes_of
from mystery_table.games.dooing.deck.in_use import art_path, installed_deck
from mystery_table.games.dooing.game import DOOING
from mystery_table.games.dooing.mystery.maker import unfit
from mystery_table.games.dooing.mystery.sheet import mystery_aid, notebook_sheet
from mystery_table.games.dooing.printing.cards import CARD, CardFaces, card_back, staff_card
from mystery_table.games.dooing.printing.languages import in_language
from mystery_table.games.dooing.printing.mystery_cards import MysteryFaces
from mystery_table.games.dooing.printing.starter import starter_cards
from mystery_table.printing.aid import aid
from mystery_table.printing.booklets import bound
from mystery_table.printing.guide import cut_out, guide_steps, stencil
from mystery_table.printing.leaflets import TOP, banner
from mystery_table.printing.markers import seat_markers
from mystery_table.printing.options import Options
from mystery_table.printing.pen import Box, Pen
from mystery_table.printing.sheets import Pieces
from mystery_table.printing.staff import staff_sheet


def installed_pdf(data: Path, options: Options, translator: Translator) -> bytes:
    if options.deck:
        return cards_pdf(cast(Deck, options.deck.pieces), options.deck.images, options, translator)
    deck = in_language(installed_deck(data), options.language)
    art = {card.id: path for card in deck.values() if (path := art_path(data, card))}
    return cards_pdf(deck, art, options, translator)


def cards_pdf(
    deck: Deck, art: Mapping[str, Path], options: Options, translator: Translator
) -> bytes:
    """Any deck, installed or not. `art` has the owner's pictures by card id."""
    pen = Pen(DOOING.title, translator, options.low_ink)
    codes = codes_of(DOOING.id, DOOING.piece_set, deck) if options.codes else {}
    ids, faces = list(deck), CardFaces
    mode = DOOING.mode(options.house_rules or presets(DOOING)[0].rules)
    sheets = {
        "aid": lambda: _aid(pen, mode, options),
        "staff": lambda: staff_sheet(pen),
        "guide": lambda: cards_guide(pen, options.layout == "fold"),
        "markers": lambda: seat_markers(pen),
    }
    if not any(unfit(deck)):
        sheets["notebook"] = lambda: notebook_sheet(pen, deck, art)
    if options.starter:
        if "notebook" not in sheets or mode is DOOING:
            raise Malformed("the starter is for the mystery, and needs a deck and rules for one")
        ids, faces = starter_cards(deck), MysteryFaces
        sheets = {name: sheets[name] for name in ("aid", "notebook")}
    pieces = Pieces(ids, CARD, faces(pen, deck, art, codes).draw, partial(card_back, pen))
    return bound(pen, DOOING, pieces, sheets, options)


def _aid(pen: Pen, mode: Game, options: Options) -> None:
    if mode is not DOOING:
        mystery_aid(pen, DOOING, options)
        return
    banner(pen, DOOING.title, say("Act it out, and tap each card that you play."), "ghost", "gang")
    aid(pen, DOOING, options)


def cards_guide(pen: Pen, folded: bool) -> None:
    guide_steps(pen, Box(0, TOP, 190, 109), folded)
    cut_out(pen, 21, 158, say("Stencil"), CARD, lambda: stencil(pen, CARD))
    cut_out(pen, 105.5, 158, say("One more to tag"), CARD, lambda: staff_card(pen))
