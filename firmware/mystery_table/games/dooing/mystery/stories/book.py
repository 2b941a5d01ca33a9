"""The rows of a file of stories, and the shipped ones.

A stored case names a shipped crime and its motive by their keys, so those are never removed.
"""

import csv
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

SHIPPED = Path(__file__).with_name("stories.csv")
COLUMNS = ("story", "part", "about", "text")
# A crime needs each of these. Its `remark` rows, which may be left out, are about a suspect.
CRIME_PARTS = ("title", "deed", "oddity", "clears", "motive", "explains")
# A manner is named after a suspect's card, and may have any of these.
MANNER_PARTS = (
    *("greeting", "yes", "no", "bribed", "excuse", "cleared", "caught"),
    *("again", "released", "escaped", "mastermind"),
)
BLANK = "{suspect}"


class StoryRow(NamedTuple):
    story: str
    part: str
    about: str
    text: str


class Book:
    def __init__(self, rows: Iterable[StoryRow]) -> None:
        self.rows = tuple(rows)
        self._texts: dict[tuple[str, ...], list[str]] = {}
        for row in self.rows:
            self._texts.setdefault(row[:3], []).append(row.text)

    @property
    def crimes(self) -> list[str]:
        return [*dict.fromkeys(row.story for row in self.rows if row.part == "deed")]

    @property
    def spare_manners(self) -> list[str]:
        """Lists the manners for suspects who have none. Their names are in brackets."""
        return [*dict.fromkeys(row.story for row in self.rows if row.story.startswith("("))]

    def motives(self, crime: str) -> list[str]:
        return [row.about for row in self.rows if row[:2] == (crime, "motive")]

    def texts(self, story: str, part: str, about: str = "") -> list[str]:
        return self._texts.get((story, part, about), [])


@cache
def shipped() -> Book:
    with SHIPPED.open(encoding="utf-8", newline="") as file:
        return Book(StoryRow(**row) for row in csv.DictReader(file))
