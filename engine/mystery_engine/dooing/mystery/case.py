"""A case, which is settled before the first move.

It is two lines of a record. The first is told to the players, and the second is not. Together they
hold every fact, so a stored case never depends on how cases are made.
"""

from dataclasses import dataclass, fields
from typing import NamedTuple

from mystery_engine.dooing.mystery.clues import Answer, Known, Trace
from mystery_engine.dooing.mystery.town import Town
from mystery_engine.dooing.quoting import quoted
from mystery_engine.moves import Move, Seat


class Solution(NamedTuple):
    culprits: tuple[str, ...]
    thing: str
    # This is the hideout.
    place: str

    @property
    def cards(self) -> tuple[str, ...]:
        return *self.culprits, self.thing, self.place

    def matches(self, other: "Solution") -> bool:
        return set(self.culprits) == set(other.culprits) and self[1:] == other[1:]


@dataclass(frozen=True, slots=True)
class _Fields(Move):
    """A line of `name:value` words, which leaves out those that have their default."""

    permanent = True

    @property
    def words(self) -> tuple[object, ...]:
        given = ((one, getattr(self, one.name)) for one in fields(self))
        return tuple(f"{one.name}:{_spelled(v)}" for one, v in given if v != one.default)


def _spelled(value: object) -> str:
    match value:
        case Known(kind, about, ruled_out):
            return ":".join((kind, about, *ruled_out))
        case tuple():
            return ",".join(map(_spelled, value))
    return str(value)


@dataclass(frozen=True, slots=True)
class Case(_Fields):
    """All that the players are told at the start."""

    verb = "case"
    plot: str
    # These three are equally long. The first two are in their order round the town.
    suspects: tuple[str, ...]
    places: tuple[str, ...]
    things: tuple[str, ...]
    # A runner may choose any of these cards.
    chased: tuple[str, ...]
    turns: int
    bribes: int
    par: int
    # This is the Location card whose monster is loose.
    monster: str
    guilty: int = 1
    first: Seat = 1
    # After a whirlwind, this is a thing and the place where it was before.
    before: tuple[str, ...] = ()
    known: tuple[Known, ...] = ()
    # The rules never look at the rest. They say which story is told, and in which wordings.
    crime: str = "none"
    telling: int = 0
    # In a season, this counts the cases from 1, and the lists name the earlier culprits.
    episode: int = 0
    caught: tuple[str, ...] = ()
    at_large: tuple[str, ...] = ()
    last_culprit: str = ""
    # These facts about the mastermind are `known` only in the season's last case.
    earned: tuple[Known, ...] = ()
    # This is 1 if the result may count for the case of the week.
    weekly: int = 0

    @property
    def town(self) -> Town:
        return Town(len(self.places))

    @property
    def face_up(self) -> tuple[str, ...]:
        return *self.suspects, *self.things, *self.places

    def next_to(self, card: str) -> tuple[str, ...]:
        """Lists a thing's neighbours in the row. A runner learns about them too."""
        if card not in self.things:
            return ()
        at = self.things.index(card)
        return *self.things[:at][-1:], *self.things[at + 1 : at + 2]

    def replies(self, witness: str, about: str, bribed: bool) -> tuple[Answer, ...]:
        """Lists the answers that a question can get. Exactly one of them is true."""
        town, subject = self.town, witness if about in self.places else about
        if about in self.places:
            place = self.places.index(about)
            seen, parts = town.near(place), town.rings_round(place)
        else:
            home = self.suspects.index(witness)
            seen, parts = town.beside(home), town.from_the_roof(home)
        said = [(part, True) for part in parts] if bribed else [(seen, True), (seen, False)]
        return tuple(
            Answer(witness, about, subject, tuple(self.places[at] for at in part), there, bribed)
            for part, there in said
        )


@dataclass(frozen=True, slots=True)
class Secret(_Fields):
    """Who did it, and the facts from which every answer comes."""

    verb = "secret"
    culprits: tuple[str, ...]
    thing: str
    place: str
    # These say where the witnesses saw each suspect and each thing, in the case's order.
    went: tuple[str, ...]
    kept: tuple[str, ...]
    # A runner who chooses one of these cards finds a trace.
    traces: tuple[str, ...]
    # Traps clear these suspects, in this order.
    cleared: tuple[str, ...] = ()
    # This suspect lies about everything.
    liar: str = ""
    # These two lie about each other.
    partners: tuple[str, ...] = ()
    # This picks a bribed liar's answer from among the false ones.
    fib: int = 0
    motive: str = "none"
    # This makes the same case again.
    code: str = ""
    # A season goes on by one of these codes, and a solved case gives the `reward`.
    next_if_solved: str = ""
    next_if_not: str = ""
    reward: tuple[Known, ...] = ()

    @property
    def solution(self) -> Solution:
        return Solution(self.culprits, self.thing, self.place)

    def trace(self, case: Case, card: str) -> Trace:
        found = card in self.traces
        return Trace(
            card, found, not found and any(one in self.traces for one in case.next_to(card))
        )

    def answer(self, case: Case, witness: str, about: str, bribed: bool) -> Answer:
        replies = case.replies(witness, about, bribed)
        subject = replies[0].subject
        place = (*self.went, *self.kept)[case.face_up.index(subject)]
        lying = witness == self.liar or {witness, subject} == set(self.partners)
        truth = next(at for at, one in enumerate(replies) if (place in one.places) == one.there)
        shift = 1 + self.fib % (len(replies) - 1) if lying else 0
        return replies[(truth + shift) % len(replies)]


@dataclass(frozen=True, slots=True)
class Wording(Move):
    """A café's own words for a part of this case.

    The record carries them, so the case is told alike whatever becomes of the café's files.
    """

    verb = "wording"
    permanent = True
    key: str
    text: str

    @property
    def words(self) -> tuple[object, ...]:
        return self.key, quoted(self.text)

    @property
    def is_secret(self) -> bool:
        return self.key.startswith("secret.")


@dataclass(frozen=True, slots=True)
class Rename(Move):
    """A party's own name for a suspect."""

    verb = "rename"
    permanent = True
    suspect: str
    name: str

    @property
    def words(self) -> tuple[object, ...]:
        return self.suspect, quoted(self.name)
