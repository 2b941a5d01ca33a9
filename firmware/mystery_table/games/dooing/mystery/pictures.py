"""A different picture for every suspect, place and thing in a case."""

from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from mystery_engine.dooing.cards import Card
from mystery_engine.phrase import Text
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.games.dooing.emblems import illustration_of
from mystery_table.games.dooing.mystery.codes import SYMBOLS
from mystery_table.games.dooing.mystery.names import monster_name
from mystery_table.games.dooing.mystery.story import Story


class Mark(Enum):
    CROSSED = auto()
    TICKED = auto()
    # A chase has found that the monster has been at this place, or that it has not.
    TRACKS = auto()
    QUIET = auto()
    # A runner was warm, and this thing is next to the one that they chose.
    WARM = auto()


class Picture(NamedTuple):
    emblem: str
    name: Text = ""
    # If the owner gave this card an image, that is shown in the emblem's place.
    card: Card | None = None
    mark: Mark | None = None
    # This one word stands in for the name where there is little room.
    brief: Text = ""
    # This emblem is drawn small, in a corner.
    badge: str = ""


def picture_of(
    story: Story, card_id: str, mark: Mark | None = None, *, monster: bool = False
) -> Picture:
    card = story.deck[card_id]
    if monster:
        return Picture(illustration_of(card, monster=True), monster_name(card))
    emblem, name = illustration_of(card, story.deck), story.short(card_id)
    return Picture(emblem, name, card, mark, _briefs().get(emblem) or story.brief(card_id))


def pictures_of_code(code: str) -> tuple[Picture, ...]:
    """Every table draws a code with the shipped pictures, whatever its deck."""
    symbols = (SYMBOLS[word] for word in code.split("-") if word in SYMBOLS)
    return tuple(Picture(illustration_of(shipped_deck()[one.card]), one.name) for one in symbols)


@cache
def _briefs() -> dict[str, Text]:
    return {picture.emblem: picture.name for picture in pictures_of_code("-".join(SYMBOLS))}
