"""The emblems, as SVG.

They are drawn in `drawings/*.svg`, one symbol each, on a square of 100 by 100. The drawings use
colour names, which stand for the palette's colours.
"""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from zlib import crc32

from mystery_engine.dooing.cards import CHARACTER_KINDS, Card, Deck, Kind, of_kind
from mystery_table.art import palette
from mystery_table.locale.decks import english_name

PLAYER_EMBLEMS = tuple(palette.PLAYER_COLOURS)

GANG = ("scooby", "shaggy", "velma", "daphne", "fred")
_GUESTS = ("guest-1", "guest-2", "guest-3", "guest-4", "guest-5")
# For an owner's own characters. Past the twelfth, the shapes come round again in other colours.
_CRESTS = 12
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


def emblem_names() -> tuple[str, ...]:
    return tuple(_drawings())


@cache
def emblem_svg(name: str, halo: bool = False) -> str:
    """A whole, square SVG document. A halo is a sticker's pale edge, for dark or busy grounds."""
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


def emblem_of(card: Card, deck: Deck | None = None) -> str:
    """A character's own emblem, and for any other card its kind's.

    Only the deck can tell which Guest an extra card copies, and keep two of an owner's
    characters from sharing a crest, so pass it where there is one.
    """
    if card.kind not in CHARACTER_KINDS:
        return card.kind.value
    return character_emblems(deck or {card.id: card}).get(card.character, "extra")


def illustration_of(card: Card, deck: Deck | None = None, monster: bool = False) -> str:
    """The picture drawn for a card of this name, in any shipped language, or else its emblem.

    A Location is named "Place / Monster", and has a picture for each.
    """
    if card.kind in CHARACTER_KINDS:
        return emblem_of(card, deck)
    place, _, its_monster = english_name(card.name).lower().partition(" / ")
    name = "-".join(["card", *re.findall(r"\w+", its_monster if monster else place)])
    if name in _drawings():
        return name
    return "monster" if monster else card.kind.value


def character_emblems(deck: Deck) -> dict[str, str]:
    """Each character's emblem by name. No two are the same."""
    emblems: dict[str, str] = {}
    for card in of_kind(deck, Kind.GANG, Kind.GUEST) + of_kind(deck, Kind.EXTRA):
        if card.character not in emblems:
            emblems[card.character] = _free_emblem(card, set(emblems.values()))
    return emblems


def _free_emblem(card: Card, taken: set[str]) -> str:
    for wish in (card.character.lower(), card.id):
        if wish in GANG + _GUESTS and wish not in taken:
            return wish
    # Chosen by name, so that a crest stays with its character when rows are added to the deck.
    start = crc32(card.character.encode(errors="replace"))
    rounds = range(len(taken) // _CRESTS + 1)
    crests = (lap * _CRESTS + (start + n) % _CRESTS for lap in rounds for n in range(_CRESTS))
    return next(name for crest in crests if (name := f"crest-{crest}") not in taken)


def _drawing(name: str) -> str:
    if not (crest := re.fullmatch(r"crest-([0-9]+)", name)):
        return _drawings()[name]
    lap, shape = divmod(int(crest[1]), _CRESTS)
    colour = _CREST_COLOURS[(shape + lap) % len(_CREST_COLOURS)]
    return _drawings()[f"crest-{shape}"].replace("currentColor", colour)


@cache
def _drawings() -> Mapping[str, str]:
    sheets = sorted((files(__package__) / "drawings").iterdir(), key=str)
    text = "".join(sheet.read_text("utf-8") for sheet in sheets if sheet.name.endswith(".svg"))
    return dict(re.findall(r'<symbol id="([^"]+)">(.*?)</symbol>', text, re.DOTALL))
