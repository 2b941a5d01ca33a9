"""Makes whole PDFs, with the pieces in the order of tagging and then the one-page sheets."""

from collections.abc import Callable, Mapping
from difflib import get_close_matches

from mystery_engine.game import Game, Malformed
from mystery_table.printing.leaflets import LEAFLET
from mystery_table.printing.options import PAPERS, Options
from mystery_table.printing.pen import Pen
from mystery_table.printing.sheets import Leftover, Pieces, lay_out


def bound(
    pen: Pen,
    game: Game,
    pieces: Pieces,
    sheets: Mapping[str, Callable[[], None]],
    options: Options,
    leftover: Leftover | None = None,
) -> bytes:
    names = [*pieces.ids, *sheets]
    wanted = {_named(word, game, names) for word in options.only} or set(names)
    pieces = pieces._replace(ids=[one for one in pieces.ids if one in wanted])
    lay_out(pen, pieces, game.title, options, leftover)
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
            # A blank page keeps the staff sheet off the back of the players' aid.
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
