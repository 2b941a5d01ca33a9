"""Card names as they read in the middle of a sentence."""

# Spoken.

from collections.abc import Sequence

from mystery_engine.dooing.cards import Card, Kind
from mystery_engine.phrase import Series, Text, say
from mystery_table.games.dooing.names import with_article


def name_of(card: Card) -> str:
    """A Location goes by its place."""
    return card.name.partition(" / ")[0] if card.kind is Kind.LOCATION else card.name


def the(card: Card) -> Text:
    return with_article(name_of(card))


def monster_name(location: Card) -> Text:
    return location.name.partition(" / ")[2] or say("the monster")


def listed(names: Sequence[Text]) -> Text:
    if len(names) < 2:
        return Series(tuple(names))
    return say("{some} and {last}", some=Series(tuple(names[:-1])), last=names[-1])


def sentences(parts: Sequence[Text]) -> Text:
    return Series(tuple(parts), " ")
