"""Card names as they read in the middle of a sentence."""

# Spoken.

from collections.abc import Sequence

from mystery_engine.dooing.cards import Card, Kind
from mystery_engine.phrase import Series, Text, say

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


def name_of(card: Card) -> str:
    """A Location goes by its place."""
    return card.name.partition(" / ")[0] if card.kind is Kind.LOCATION else card.name


def the(card: Card) -> Text:
    return with_article(name_of(card))


def monster_name(location: Card) -> Text:
    return location.name.partition(" / ")[2] or say("the monster")


def with_article(name: Text) -> Text:
    if name in _THE:
        return say("the {name}", name=name)
    if name in _A:
        return say("a {name}", name=name)
    return f"{_SPANISH[name]} {name}" if isinstance(name, str) and name in _SPANISH else name


def listed(names: Sequence[Text]) -> Text:
    if len(names) < 2:
        return Series(tuple(names))
    return say("{some} and {last}", some=Series(tuple(names[:-1])), last=names[-1])


def sentences(parts: Sequence[Text]) -> Text:
    return Series(tuple(parts), " ")
