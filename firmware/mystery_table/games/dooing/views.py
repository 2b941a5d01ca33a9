"""The Dooing's own screens, as values."""

from typing import NamedTuple

from mystery_engine.dooing.cards import Card
from mystery_engine.phrase import Text


class Deal(NamedTuple):
    title: Text
    # This has each player's name, and their character cards with what each is called.
    hands: tuple[tuple[str, tuple[tuple[Card, Text], ...]], ...]
