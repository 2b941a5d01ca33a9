"""A case's cast and its story, in words. Only `confession` is given the secret."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar
from zlib import crc32

from mystery_engine.dooing.cards import Deck
from mystery_engine.dooing.mystery.case import Case, Secret
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.phrase import Phrase, Series, Text, say
from mystery_table.games.dooing.deck.translated import english_name
from mystery_table.games.dooing.mystery import scenery
from mystery_table.games.dooing.mystery.names import monster_name, name_of, the
from mystery_table.games.dooing.mystery.stories.book import BLANK, shipped
from mystery_table.games.dooing.names import with_article

_T = TypeVar("_T")


class Story:
    def __init__(self, case: Case, deck: Deck, own: Mapping[str, str]) -> None:
        """`own` has the record's wordings, which come before the shipped ones."""
        self.case, self.deck, self._own = case, deck, own

    @property
    def title(self) -> Text:
        return self.of_crime("title") or say("The Monster at Nine")

    @property
    def monster(self) -> Text:
        return with_article(monster_name(self.deck[self.case.monster]))

    @property
    def entrance(self) -> Text:
        monster = english_name(self.deck[self.case.monster].name).partition(" / ")[2]
        return self.one_of(scenery.ENTRANCES.get(monster, scenery.OTHER_ENTRANCES), "entrance")

    def name(self, card: str) -> str:
        return self._own.get(f"name.{card}") or name_of(self.deck[card])

    def short(self, card: str) -> str:
        """The shipped suspects go by their last names."""
        shipped_name = f"name.{card}" not in self._own and self._has_a_manner(card)
        return self.name(card).split()[-1] if shipped_name else self.name(card)

    def brief(self, card: str) -> str:
        """Gives the last word of a name that no other card of its kind in this case has."""
        name, kind = self.short(card), self.deck[card].kind
        if " " not in name or f"name.{card}" in self._own:
            return name
        rivals = (one for one in self.case.face_up if one != card and self.deck[one].kind is kind)
        taken = {word for one in rivals for word in self.name(one).split()}
        return next((word for word in reversed(name.split()) if word not in taken), name)

    def the(self, card: str) -> Text:
        return self.short(card) if card in self.case.suspects else the(self.deck[card])

    def english(self, card: str) -> str:
        return english_name(self.deck[card].name).partition(" / ")[0]

    def voice(self, suspect: str) -> int:
        return self.case.suspects.index(suspect)

    def fill(self, template: Phrase, cards: Mapping[str, str]) -> Phrase:
        named = (
            (blank, card) for blank, card in cards.items() if f"{{{blank}}}" in template.template
        )
        return replace(template, values=tuple((blank, self.the(card)) for blank, card in named))

    def of_crime(self, part: str, about: str = "") -> Text:
        return self._own.get(part) or self._shipped(self.case.crime, part, about)

    def clears(self, suspect: str) -> Text:
        """Tells how the crime's odd detail clears a suspect."""
        if isinstance(text := self.of_crime("clears"), Phrase):
            return self.fill(text, {"suspect": suspect})
        return str(text).replace(BLANK, self.short(suspect))

    def says(self, suspect: str, part: str, about: str = "", turn: int = 0) -> Text:
        """Returns a suspect's line, or nothing if their manner has none for that part."""
        if own := self._own.get(f"{part}.{suspect}"):
            return own
        if part == "remark":
            return self._shipped(self.case.crime, part, self.english(suspect))
        spare = shipped().spare_manners
        manner = spare[self.voice(suspect) % len(spare)]
        manner = self.english(suspect) if self._has_a_manner(suspect) else manner
        return self._shipped(manner, part, about, turn)

    def confession(self, secret: Secret, caught: bool) -> Text:
        """Gives the motive, which also explains the crime's odd detail."""
        parts = (
            self._own.get(f"secret.{part}") or self.of_crime(part, secret.motive)
            for part in ("motive", "explains")
        )
        last_words = self.says(secret.culprits[-1], "caught") if caught else ""
        return Series(tuple(filter(None, (*parts, last_words))), " ")

    def one_of(self, wordings: Sequence[_T], topic: str, turn: int = 0) -> _T:
        """Makes the same choice every time that this case is told."""
        # A checksum's low bits follow its input too closely to choose between two.
        lot = crc32(f"{topic} {self.case.telling}".encode()) // 7919
        return wordings[(lot + turn) % len(wordings)]

    def _has_a_manner(self, card: str) -> bool:
        return bool(shipped().texts(self.english(card), "caught"))

    def _shipped(self, story: str, part: str, about: str, turn: int = 0) -> Text:
        texts = shipped().texts(story, part, about)
        return Phrase(self.one_of(texts, f"{story} {part}", turn)) if texts else ""


def story_of(position: MysteryPosition) -> Story:
    return Story(position.case, position.deck, {one.key: one.text for one in position.wordings})
