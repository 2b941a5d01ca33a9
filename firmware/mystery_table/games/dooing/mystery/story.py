"""A case in words. Nothing here sees the secret: `ending.py` tells what comes out at the end."""

# Spoken.

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar
from zlib import crc32

from mystery_engine.dooing.cards import Deck
from mystery_engine.dooing.mystery.clues import Cleared, Clue, Glimpse, Interview, Search, Trace
from mystery_engine.dooing.mystery.moves import Case
from mystery_engine.phrase import Text, say, say_n
from mystery_table.games.dooing.deck.translated import english_name
from mystery_table.games.dooing.mystery import scenery
from mystery_table.games.dooing.mystery.crimes import CRIMES, UNKNOWN_CRIME, Crime
from mystery_table.games.dooing.mystery.facts import belongings_of, claim_of, fact_of, things_of
from mystery_table.games.dooing.mystery.manners import MANNERS, OTHER_MANNERS, Manner
from mystery_table.games.dooing.mystery.names import (
    listed,
    monster_name,
    name_of,
    sentences,
    the,
)
from mystery_table.games.dooing.mystery.remarks import remark_on
from mystery_table.games.dooing.mystery.solver import Lie, Mismatch, Reason
from mystery_table.games.dooing.names import with_article

_T = TypeVar("_T")

HOW_TO_REASON = (
    say("The innocent tell the truth. Only the culprit lies."),
    say("Anybody who really was somewhere else at nine is innocent."),
    say("An interview shows all the evidence that a suspect has."),
    say("The culprit has exactly the same things as the monster."),
)


class Told(NamedTuple):
    """A clue as it is given. The colour is for fun; the fact is what can be relied on."""

    heading: Text
    colour: tuple[Text, ...]
    fact: Text
    # The colour is a suspect's own speech, with their alibi in it.
    quoted: bool = False

    @property
    def aside(self) -> Text:
        words = sentences(self.colour)
        return say("“{words}”", words=words) if self.quoted else words

    @property
    def text(self) -> Text:
        return sentences((say("{heading}:", heading=self.heading), self.aside, self.fact))


@dataclass(frozen=True)
class Story:
    case: Case
    deck: Deck

    @property
    def crime(self) -> Crime:
        return CRIMES.get(self.case.crime, UNKNOWN_CRIME)

    @property
    def title(self) -> Text:
        return self._one_of(self.crime.titles, "title")

    @property
    def monster(self) -> Text:
        return with_article(monster_name(self.deck[self.case.scene]))

    def name(self, card: str) -> str:
        return name_of(self.deck[card])

    def the(self, card: str) -> Text:
        return the(self.deck[card])

    def premise(self) -> tuple[Text, ...]:
        monster = self._english(self.case.scene).partition(" / ")[2]
        return (
            say("It is nine o'clock at {place}.", place=self.the(self.case.scene)),
            say("Here comes {monster}!", monster=self.monster),
            self._one_of(scenery.ENTRANCES.get(monster, scenery.OTHER_ENTRANCES), "entrance"),
            self.crime.deed,
            self.crime.oddity,
        )

    def task(self) -> tuple[Text, ...]:
        return (
            say("One of these suspects is under the mask."),
            say("All of them sound guilty, so trust only the clues."),
            say_n(
                "You have {n} round until midnight.",
                "You have {n} rounds until midnight.",
                self.case.rounds,
            ),
        )

    def opening(self) -> tuple[Text, ...]:
        """All that players are told at the start, in paragraphs."""
        names = listed([self.name(suspect) for suspect in self.case.suspects])
        suspects = say("The suspects are {names}.", names=names)
        paragraphs = self.premise(), (suspects, *self.task()), HOW_TO_REASON
        return self.title, *map(sentences, paragraphs)

    def manner(self, suspect: str) -> Manner:
        turn = self.case.suspects.index(suspect) % len(OTHER_MANNERS)
        return MANNERS.get(self._english(suspect), OTHER_MANNERS[turn])

    def told(self, clue: Clue) -> Told:
        match clue:
            case Interview():
                return self._interview(clue)
            case Search(place) | Glimpse(place):
                witnesses = scenery.WITNESSES.get(self._english_place(place))
                colour = self._one_of(witnesses or scenery.OTHER_WITNESSES, place)
                return Told(self.name(place), (colour,), self.fact(clue))
            case Trace(evidence, has):
                own = scenery.TRACES.get(self._english(evidence))
                colour = own[not has] if own else self._one_of(scenery.OTHER_TRACES, evidence)
                return Told(say("A trace"), (colour,), self.fact(clue))
            case Cleared(suspect):
                protest = (self.manner(suspect).when_cleared,)
                return Told(self.name(suspect), protest, self.fact(clue), quoted=True)

    def fact(self, clue: Clue) -> Text:
        return fact_of(clue, self.deck)

    def why_not(self, suspect: str, reason: Reason) -> Text:
        who = self.name(suspect)
        match reason:
            case Search(place):
                return say("{suspect} was seen at {place}.", suspect=who, place=self.the(place))
            case Mismatch(trace=Trace(evidence, True)):
                thing = self.name(evidence)
                return say(
                    "Unlike the monster, {suspect} has no {thing}.", suspect=who, thing=thing
                )
            case Mismatch(trace=Trace(evidence)):
                owned = self.the(evidence)
                return say("Unlike the monster, {suspect} has {thing}.", suspect=who, thing=owned)
            case Lie():
                return say("{suspect} lied!", suspect=self.name(reason.interview.suspect))
        return say("{suspect} was accused, and cleared.", suspect=who)

    def lie(self, lie: Lie) -> tuple[Text, ...]:
        suspect, alibi = lie.interview.suspect, lie.interview.alibi
        steps = [claim_of(self.deck, suspect, alibi), self.fact(lie.search)]
        if isinstance(lie.search, Glimpse):
            steps.append(belongings_of(self.deck, suspect, lie.interview.evidence))
        return *steps, self.why_not(suspect, lie)

    def _interview(self, clue: Interview) -> Told:
        manner = self.manner(clue.suspect)
        speech = (
            remark_on(self.case.crime, self._english(clue.suspect)) or manner.greeting,
            replace(manner.alibi, values=(("place", self.the(clue.alibi)),)),
            manner.excuses.get(self._english_place(clue.alibi), manner.excuse),
        )
        spotted = say("You spot {things}.", things=things_of(self.deck, clue.evidence))
        return Told(self.name(clue.suspect), speech, spotted, quoted=True)

    def _english(self, card: str) -> str:
        return english_name(self.deck[card].name)

    def _english_place(self, card: str) -> str:
        return self._english(card).partition(" / ")[0]

    def _one_of(self, wordings: Sequence[_T], topic: str) -> _T:
        """The same choice every time that this case is told."""
        # A checksum's low bits follow its input too closely to choose between two.
        return wordings[crc32(f"{topic} {self.case.telling}".encode()) // 7919 % len(wordings)]
