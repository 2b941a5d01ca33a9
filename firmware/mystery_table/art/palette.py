"""A seventies cartoon after dark. Colours are "#RRGGBB", as pygame, CSS and reportlab take them."""

from functools import lru_cache

# Backgrounds, darkest first. INK also outlines every emblem and is the text on bright colours.
INK = "#1E1033"
NIGHT = "#2B1752"
DUSK = "#46288A"

# Text on the dark backgrounds, and the paper of a card.
CREAM = "#FFF4D6"
WHITE = "#FFFFFF"
MIST = "#CFC4EC"

# INK reads on each of these.
RED = "#F5524A"
ORANGE = "#FF8C26"
YELLOW = "#FFD23C"
LIME = "#A8DC3A"
GREEN = "#35B568"
TEAL = "#2CC9C0"
BLUE = "#3F94F5"
PURPLE = "#AC78F5"
PINK = "#FF86BC"
TAN = "#EDBE7E"
BROWN = "#BE7A3E"

# By card kind. The rulebook asks for the Gang in blue and the Guests in red.
KIND_COLOURS = {
    "gang": BLUE,
    "guest": RED,
    "extra": MIST,
    "npc": PURPLE,
    "location": GREEN,
    "monster": LIME,
    "bribe": YELLOW,
    "trap": ORANGE,
    "chase": TEAL,
    "accusation": PINK,
    "acquittal": MIST,
}

# The ground behind each domino picture.
PICTURE_COLOURS = {
    "scooby": YELLOW,
    "shaggy": LIME,
    "velma": ORANGE,
    "daphne": PINK,
    "fred": BLUE,
    "van": TEAL,
    "ghost": DUSK,
}

# The main colour of each player's emblem, in the order in which seats are given them.
PLAYER_COLOURS = {
    "owl": TAN,
    "bat": PURPLE,
    "cat": BLUE,
    "moon": CREAM,
    "key": TEAL,
    "lantern": RED,
    "pumpkin": ORANGE,
    "spider": LIME,
    "star": YELLOW,
    "boot": PINK,
}


@lru_cache(maxsize=256)
def tint(colour: str, share: float, towards: str = WHITE) -> str:
    """The colour, moved this share of the way towards another."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(towards[1:]), strict=True)
    return "#" + bytes(round(one + (other - one) * share) for one, other in pairs).hex().upper()
