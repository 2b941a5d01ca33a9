"""The whole PDF of dominoes."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from mystery_engine.dominoes.tiles import SPECIAL, TILES
from mystery_engine.phrase import Translator, say
from mystery_table.art import fonts
from mystery_table.art.palette import DUSK, INK
from mystery_table.decks.codes import code_of
from mystery_table.decks.installed import installed_pictures, picture_terms
from mystery_table.games.dominoes.game import DOMINOES
from mystery_table.games.dominoes.ghost.mat import mats
from mystery_table.games.dominoes.printing.aid import dominoes_aid
from mystery_table.games.dominoes.printing.starter import rest_of_sheet
from mystery_table.games.dominoes.printing.tiles import TILE, figure, tile_back, tile_face
from mystery_table.printing.booklets import bound
from mystery_table.printing.guide import cut_out, guide_steps, stencil
from mystery_table.printing.leaflets import TOP
from mystery_table.printing.options import Options
from mystery_table.printing.pen import Box, Pen
from mystery_table.printing.sheets import Pieces


def installed_pdf(data: Path, options: Options, translator: Translator) -> bytes:
    art = {key: one.image for key, one in installed_pictures(data).items() if one.image}
    return tiles_pdf(art, options, Translator(translator.translations, picture_terms(data)))


def tiles_pdf(art: Mapping[str, Path], options: Options, translator: Translator) -> bytes:
    """`art` has the owner's pictures by picture id, and the translator has their names."""
    pen = Pen(DOMINOES.title, translator, options.low_ink)

    def face(tile: str) -> None:
        code = code_of(DOMINOES.id, DOMINOES.piece_set, tile) if options.codes else ""
        tile_face(pen, tile, art, code)

    pieces = Pieces(list(TILES), TILE, face, partial(tile_back, pen))
    if options.starter:
        return bound(pen, DOMINOES, pieces, {}, options, rest_of_sheet(pen, art, options))
    sheets = {
        "figure": lambda: tiles_guide(pen, options.layout == "fold", art.get(SPECIAL)),
        "aid": lambda: dominoes_aid(pen, art, options),
        **mats(pen),
    }
    return bound(pen, DOMINOES, pieces, sheets, options)


def tiles_guide(pen: Pen, folded: bool, image: Path | None) -> None:
    guide_steps(pen, Box(0, TOP, 135, 141), folded)
    cut_out(pen, 35.5, 198, say("Stencil"), TILE, lambda: stencil(pen, TILE))
    pen.write(say("The figure"), Box(142, 36, 48, 7), 5, DUSK)
    with pen.at(148, 45):
        figure(pen, image)
    how = say(
        "Fold on the dashes and glue one flap over the other. Tape a small coin inside, or the"
        " magnet if your stand needs one. It takes no sticker."
    )
    pen.write(how, Box(142, 197, 48, 34), 3.6, INK, fonts.TEXT)
