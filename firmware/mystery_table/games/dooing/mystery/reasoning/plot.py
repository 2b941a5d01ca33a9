"""What a plot is: one rule, and the leads that a detective follows to solve it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mystery_engine.phrase import Phrase, Text, say
from mystery_table.games.dooing.mystery.reasoning.theories import Sort, Theories


@dataclass(frozen=True, eq=False)
class Lead:
    """One open question. Its texts have blanks for what this and earlier leads have found."""

    # These name the cards that it finds.
    finds: Mapping[str, Sort]
    question: Phrase
    conclusion: Phrase
    # A lead that rests on the plot's own rule names its deduction, and may recall that `rule` over
    # the map. Otherwise it finds where the card `where_was` was, or who went to the place
    # `who_went_to`, or else it is chased.
    deduction: str = ""
    rule: Text = ""
    where_was: str = ""
    who_went_to: str = ""
    # The card that it places was not at the same place as this one.
    apart_from: str = ""
    # Its deduction speaks of a lie, so it does not serve if every clue was true.
    catches_a_lie: bool = False
    # If what it finds are not unknowns of the plot, `value` works them out from these unknowns.
    unknowns: tuple[str, ...] = ()
    value: Callable[..., tuple[int, ...]] = lambda *values: values


class Pace(NamedTuple):
    turns: int
    bribes: int
    # A careful detective needs about this many questions.
    par: int


class Figure(NamedTuple):
    """One picture of a sketch. It is never a card of the case, lest it be taken for a clue."""

    emblem: str
    label: Text
    badge: str = ""


class Part(NamedTuple):
    """A part of a rule that is short enough to take in at once, with a sketch of it."""

    text: Text
    sketch: tuple[Figure, ...]
    arrows: bool = True


@dataclass(frozen=True, eq=False)
class Plot:
    key: str
    name: Text
    # The opening says this. It is all that players are told of the plot.
    parts: tuple[Part, ...]
    # Every plot has the unknowns "culprit", "thing" and "place". A "partner" is guilty too.
    unknowns: Mapping[str, Sort]
    state: Callable[[Theories], None]
    leads: Sequence[Lead]
    # These are by level, and were tuned with `simulate`.
    paces: Mapping[str, Pace]
    # A deck needs this many suspects, places and things for it.
    least: int = 5
    # An explanation recalls this when answers clash.
    who_lies: Text = ""
    # A trace at a place means that the monster was seen there. It may have been at others unseen.
    by_sightings: bool = False
    # A case is drawn only from these theories.
    worth_playing: Callable[[Theories], int] = lambda theories: theories.all

    @property
    def rule(self) -> tuple[Text, ...]:
        return tuple(part.text for part in self.parts)


ITS_THING = Figure("sack", say("Its thing"))
THE_CULPRIT = Figure("npc", say("The culprit"), "monster")
THE_HIDEOUT = Figure("location", say("The hideout"), "monster")
CULPRITS_HOME = Figure("home", say("Culprit's home"), "monster")
KEPT_THERE = Part(
    say("The hideout is where the monster's thing was kept."), (ITS_THING, THE_HIDEOUT)
)

THING = Lead(
    {"thing": Sort.THING}, say("What did the monster use?"), say("So the monster used {thing}.")
)
SO_THE_HIDEOUT = say("So the hideout is {place}.")
HIDEOUT = Lead(
    {"place": Sort.PLACE},
    say("Where did {culprit} go?"),
    say("So {culprit} went to {place}. That is the hideout."),
    where_was="culprit",
)
CULPRIT = Lead(
    {"culprit": Sort.SUSPECT},
    say("Who went to {place}?"),
    say("So {culprit} went to {place}, and is guilty."),
    who_went_to="place",
)
KEPT = Lead(
    {"kept": Sort.PLACE},
    say("Where did {thing} come from?"),
    say("So {thing} came from {kept}."),
    where_was="thing",
)
KEPT_AT_THE_HIDEOUT = Lead(
    {"place": Sort.PLACE},
    KEPT.question,
    say("So {thing} came from {place}. That is the hideout."),
    where_was="thing",
)
