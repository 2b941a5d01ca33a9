"""A seventies cartoon after dark. Colours are "#RRGGBB", as pygame, CSS and reportlab take them."""

from functools import lru_cache

# These are the backgrounds, darkest first. INK is also for outlines and for text on bright colours.
INK = "#1E1033"
NIGHT = "#2B1752"
DUSK = "#46288A"

# CREAM is for text on the dark backgrounds, and for the paper of a card.
CREAM = "#FFF4D6"
WHITE = "#FFFFFF"
MIST = "#CFC4EC"

# Text in INK is legible on each of these.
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

# The rulebook asks for the Gang in blue and the Guests in red.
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

# Each domino picture is drawn on its own colour.
PICTURE_COLOURS = {
    "scooby": YELLOW,
    "shaggy": LIME,
    "velma": ORANGE,
    "daphne": PINK,
    "fred": BLUE,
    "van": TEAL,
    "ghost": DUSK,
}

# Each player's emblem has a main colour. Seats are given the emblems in this order.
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
    """Returns the colour, moved this share of the way towards another."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(towards[1:]), strict=True)
    return "#" + bytes(round(one + (other - one) * share) for one, other in pairs).hex().upper()
