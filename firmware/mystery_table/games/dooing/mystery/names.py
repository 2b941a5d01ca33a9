"""Card names as they read in the middle of a sentence."""

from collections.abc import Sequence

from mystery_engine.dooing.cards import Card, Kind
from mystery_engine.phrase import Series, Text, say
from mystery_table.games.dooing.names import with_article

# Each thing of a case is one of a kind, so it takes the definite article.
_SHIPPED_THINGS = {
    *("Muddy Boots", "Glowing Paint", "Sheet with Eyeholes"),
    *("Hidden Projector", "Rattling Chains", "Forged Deed"),
}
_SPANISH_THINGS = {
    "Botas con barro": "las Botas con barro",
    "Pintura brillante": "la Pintura brillante",
    "Sábana con agujeros": "la Sábana con agujeros",
    "Proyector oculto": "el Proyector oculto",
    # The card is named after their noise, which nobody could see or carry.
    "Ruido de cadenas": "las Cadenas",
    "Escritura falsa": "la Escritura falsa",
}


def name_of(card: Card) -> str:
    """A Location goes by its place."""
    return card.name.partition(" / ")[0] if card.kind is Kind.LOCATION else card.name


def the(card: Card) -> Text:
    name = name_of(card)
    if card.kind is Kind.ACCUSATION and name in _SPANISH_THINGS:
        return _SPANISH_THINGS[name]
    return say("the {name}", name=name) if name in _SHIPPED_THINGS else with_article(name)


def monster_name(location: Card) -> Text:
    return location.name.partition(" / ")[2] or say("the monster")


def listed(names: Sequence[Text]) -> Text:
    if len(names) < 2:
        return Series(tuple(names))
    return say("{some} and {last}", some=Series(tuple(names[:-1])), last=names[-1])


def either(names: Sequence[Text]) -> Text:
    if len(names) < 2:
        return Series(tuple(names))
    return say("{some} or {last}", some=Series(tuple(names[:-1])), last=names[-1])


def neither(names: Sequence[Text]) -> Text:
    """Is for a denial, in which Spanish has another word for "or"."""
    if len(names) < 2:
        return Series(tuple(names))
    return say("{some} or {neither}", some=Series(tuple(names[:-1])), neither=names[-1])


def sentences(*parts: Text) -> Text:
    given = tuple(filter(None, parts))
    return Series(given, " ") if given else ""


def quoted(words: Text) -> Text:
    return say("“{words}”", words=words)
