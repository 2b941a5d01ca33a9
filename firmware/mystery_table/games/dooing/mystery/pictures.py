"""A different picture for every suspect, place and piece of evidence in a case."""

from typing import NamedTuple

from mystery_engine.dooing.cards import Card
from mystery_engine.dooing.mystery.moves import MOST_PLACES
from mystery_engine.phrase import Text
from mystery_table.games.dooing.emblems import illustration_of
from mystery_table.games.dooing.mystery.names import monster_name
from mystery_table.games.dooing.mystery.story import Story


class Picture(NamedTuple):
    emblem: str
    name: Text = ""
    # If the owner gave this card an image, that is shown in the emblem's place.
    card: Card | None = None
    # Ticked, crossed or neither.
    mark: bool | None = None


def picture_of(story: Story, card_id: str, mark: bool | None = None) -> Picture:
    """A café's own cards would all share their kind's emblem, so they get faces and crests."""
    case, card = story.case, story.deck[card_id]
    emblem = illustration_of(card)
    if emblem == card.kind.value:
        places = [one for one in story.deck if one == case.scene or one in case.places]
        if card_id in case.suspects:
            emblem = f"suspect-{case.suspects.index(card_id)}"
        elif card_id in places:
            emblem = f"crest-{places.index(card_id)}"
        elif card_id in case.evidence:
            emblem = f"crest-{MOST_PLACES + case.evidence.index(card_id)}"
    return Picture(emblem, story.name(card_id), card, mark)


def monster_of(story: Story) -> Picture:
    card = story.deck[story.case.scene]
    return Picture(illustration_of(card, monster=True), monster_name(card))
