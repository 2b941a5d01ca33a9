"""Splits a card's text into its line and its acting cue."""

from typing import NamedTuple

from mystery_engine.dooing.cards import Card
from mystery_table.sound.sentences import split_sentences

# A last sentence shorter than this, such as "Count again.", needs the one before it.
_CUE_WORDS = 4
# The smallest screen has room for a text this long. A longer one is shown as it is read out.
FITS_ANY_SCREEN = 120


class CardWords(NamedTuple):
    line: str
    cue: str


def words_on(card: Card) -> CardWords:
    """A card's text ends with its acting cue. A text of one sentence is all line."""
    sentences = split_sentences(card.text)
    at = max(len(sentences) - 1, 1)
    while at > 1 and len(" ".join(sentences[at:]).split()) < _CUE_WORDS:
        at -= 1
    return CardWords(" ".join(sentences[:at]), " ".join(sentences[at:]))
