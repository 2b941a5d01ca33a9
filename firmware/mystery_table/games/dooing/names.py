"""The names of the kinds of card, and of the two sides of a Location card."""

from typing import NamedTuple

from mystery_engine.dooing.cards import Effect, Kind, Scoring
from mystery_engine.phrase import Text, say


class KindName(NamedTuple):
    in_a_menu: Text
    printed: Text
    # Of the characters only the Gang has a plural, since a box keeps them all together.
    plural: Text = ""


def _same(name: Text, plural: Text = "") -> KindName:
    return KindName(name, name, plural)


KIND_NAMES = {
    Kind.NPC: _same(say("NPC"), say("Suspects")),
    Kind.LOCATION: KindName(say("Location/Monster"), say("Location / Monster"), say("Locations")),
    Kind.BRIBE: _same(say("Bribe"), say("Bribes")),
    Kind.TRAP: _same(say("Trap"), say("Traps")),
    Kind.CHASE: _same(say("Chase"), say("Chases")),
    Kind.ACCUSATION: _same(say("Accusation"), say("Accusations")),
    Kind.ACQUITTAL: _same(say("Acquittal"), say("Acquittals")),
    Kind.GANG: _same(say("The Gang"), say("Characters")),
    Kind.GUEST: _same(say("Guest")),
    Kind.EXTRA: KindName(say("Extra copy"), say("Extra Copy")),
}
MYSTERY_KINDS = {
    Kind.NPC: _same(say("Suspect")),
    Kind.LOCATION: _same(say("Place")),
    Kind.ACCUSATION: _same(say("Thing")),
    **{kind: KIND_NAMES[kind] for kind in (Kind.BRIBE, Kind.TRAP, Kind.CHASE)},
}


def place_and_monster(name: str) -> tuple[str, str]:
    """Splits a Location card's name, "Place / Monster". A single name is used for both."""
    place, _, monster = name.partition(" / ")
    return place, monster or place


def effect_of(effect: Effect) -> Text:
    by = f"{effect.by:+}".replace("-", "\N{MINUS SIGN}")
    return {
        Scoring.LOCATION: say("{by} on every Location while this NPC is in play.", by=by),
        Scoring.MONSTER: say("{by} on every Monster while this NPC is in play.", by=by),
        Scoring.BRIBE: say("{by} on every Bribe while this NPC is in play.", by=by),
        Scoring.TRAP: say("{by} on every Trap while this NPC is in play.", by=by),
        Scoring.CHASE: say("{by} on every Chase card while this NPC is in play.", by=by),
    }[effect.on]


# Only the shipped names have articles: nobody can guess the right one for a café's own.
_THE = {
    *("Old Mill", "Foggy Pier", "Wax Museum", "Shut Funfair", "Silver Mine", "Bell Tower"),
    *("Flour Phantom", "Dodgem Demon", "Pickaxe Ghoul", "Ding-Dong Bat"),
}
_A = {"Sheet with Eyeholes", "Hidden Projector", "Forged Deed"}
_SPANISH = {
    **dict.fromkeys(("Viejo Molino", "Muelle Brumoso", "Museo de Cera", "Campanario"), "el"),
    **dict.fromkeys(("Espectro de Harina", "Almirante Percebe", "Diablo Chocón"), "el"),
    **dict.fromkeys(("Ogro del Pico", "Murciélago Din-Don"), "el"),
    **dict.fromkeys(("Feria Cerrada", "Mina de Plata"), "la"),
    **dict.fromkeys(("Sábana con agujeros", "Escritura falsa"), "una"),
    "Proyector oculto": "un",
}


def with_article(name: Text) -> Text:
    if name in _THE:
        return say("the {name}", name=name)
    if name in _A:
        return say("a {name}", name=name)
    return f"{_SPANISH[name]} {name}" if isinstance(name, str) and name in _SPANISH else name
