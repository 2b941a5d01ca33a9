"""The emblems, as SVG.

They are drawn in `drawings/*.svg`, one symbol each, on a square of 100 by 100. The drawings use
colour names, which stand for the palette's colours.
"""

import re
from collections.abc import KeysView, Mapping
from functools import cache
from importlib.resources import files

from mystery_table.art import palette

PLAYER_EMBLEMS = tuple(palette.PLAYER_COLOURS)

GANG = ("scooby", "shaggy", "velma", "daphne", "fred")
# Crests are for an owner's own characters. After twelve, the shapes repeat in other colours.
CRESTS = 12
_CREST_COLOURS = ("red", "teal", "gold", "purple", "lime", "orange", "blue", "pink")
_COLOURS = {
    "black": palette.INK,
    "indigo": palette.DUSK,
    "ivory": palette.CREAM,
    "white": palette.WHITE,
    "silver": palette.MIST,
    "red": palette.RED,
    "orange": palette.ORANGE,
    "gold": palette.YELLOW,
    "lime": palette.LIME,
    "green": palette.GREEN,
    "teal": palette.TEAL,
    "blue": palette.BLUE,
    "purple": palette.PURPLE,
    "pink": palette.PINK,
    "tan": palette.TAN,
    "brown": palette.BROWN,
}
_OUTLINE, _HALO = 3.5, 6


def emblem_names() -> KeysView[str]:
    return _drawings().keys()


@cache
def emblem_svg(name: str, halo: bool = False) -> str:
    """Returns a square SVG document. A halo is a pale edge, for dark or busy backgrounds."""
    body = f'<g stroke="black" stroke-width="{_OUTLINE}" fill="none">{_drawing(name)}</g>'
    if halo:
        edge = re.sub(r'(fill|stroke)="(?!none)\w+"', r'\1="white"', body)
        edge = re.sub(r'(?<=stroke-width=")[\d.]+', lambda w: f"{float(w[0]) + _HALO:g}", edge)
        body = f'<g transform="translate(3 3) scale(.94)">{edge}{body}</g>'
    body = re.sub(r'(fill|stroke)="(?!none)(\w+)"', lambda m: f'{m[1]}="{_COLOURS[m[2]]}"', body)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100" viewBox="0 0 100 100">'
        f'<g stroke-linejoin="round" stroke-linecap="round">{body}</g></svg>'
    )


def _drawing(name: str) -> str:
    if not (crest := re.fullmatch(r"crest-([0-9]+)", name)):
        return _drawings()[name]
    lap, shape = divmod(int(crest[1]), CRESTS)
    colour = _CREST_COLOURS[(shape + lap) % len(_CREST_COLOURS)]
    return _drawings()[f"crest-{shape}"].replace("currentColor", colour)


@cache
def _drawings() -> Mapping[str, str]:
    sheets = sorted((files(__package__) / "drawings").iterdir(), key=str)
    text = "".join(sheet.read_text("utf-8") for sheet in sheets if sheet.name.endswith(".svg"))
    return dict(re.findall(r'<symbol id="([^"]+)">(.*?)</symbol>', text, re.DOTALL))
