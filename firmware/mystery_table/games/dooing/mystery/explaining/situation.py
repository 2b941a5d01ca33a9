"""What a gang knew as it came to a step, and the clues that it can call on."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations

from mystery_engine.dooing.mystery.clues import Answer, Clue, Innocent, Known
from mystery_engine.phrase import Text, say
from mystery_table.games.dooing.mystery.explaining.arguments import (
    Argument,
    Cards,
    Choices,
    Lines,
    Remark,
)
from mystery_table.games.dooing.mystery.names import either, listed, neither
from mystery_table.games.dooing.mystery.pictures import Mark, Picture, picture_of
from mystery_table.games.dooing.mystery.reasoning.solver import Solver
from mystery_table.games.dooing.mystery.reasoning.steps import Step, settled
from mystery_table.games.dooing.mystery.story import Story

# A clue that the gang never heard is used only if it saves more than this much effort.
_UNHEARD = 0.4


class Situation:
    def __init__(
        self, story: Story, solver: Solver, step: Step, heard: Sequence[Clue], more: Sequence[Clue]
    ) -> None:
        """`more` are clues that could have been heard."""
        self.story, self.case, self.solver, self.step = story, story.case, solver, step
        self.heard = frozenset(heard)
        self.clues = (*dict.fromkeys((*step.clues, *heard, *more)),)
        self.answers = [clue for clue in self.clues if isinstance(clue, Answer)]
        # These are the theories that the earlier steps left, and the cards that those found.
        self.live = solver.live((), step.among)
        self.found = settled(solver, self.live)
        # This gives those of them in which an answer is false.
        self.lying = cache(lambda answer: self.live & solver.with_a_lie([answer]))
        leads = [*solver.logic.leads]
        earlier = (name for lead in leads[: leads.index(step.lead)] for name in lead.finds)
        self.is_in_order = all(name in self.found for name in earlier)
        # The wind has blown everything this far, which is None until that is known.
        self.wind: int | None = None if self.case.before else 0
        if "now" in self.found:
            self.wind = self.distance(self.found["before"], self.found["now"])

    def distance(self, before: str, now: str) -> int:
        places = self.case.places
        return (places.index(now) - places.index(before)) % len(places)

    def now(self, place: str) -> str:
        """Returns the place that the wind has blown this one's visitors to."""
        places = self.case.places
        return places[self.case.town.along(places.index(place), self.wind or 0)]

    def before(self, now: str) -> str:
        return next(place for place in self.case.places if self.now(place) == now)

    def of_the_wind(self, words: Text) -> Lines:
        """Gives a remark that is needed only after a whirlwind."""
        return (Remark(words),) if self.wind else ()

    def blown(self, card: str, before: str) -> Lines:
        """Says that a card which has just been placed was somewhere else before the wind."""
        it, place = self.story.the(card), self.story.the(before)
        suspect = say("The wind blew {suspect} there from {place}.", suspect=it, place=place)
        thing = say("The wind blew {thing} there from {place}.", thing=it, place=place)
        return self.of_the_wind(suspect if card in self.case.suspects else thing)

    def rivals(self, theories: int) -> Cards:
        """Returns the cards that the step could find first, in any of those theories."""
        values = self.solver.logic.leads[self.step.lead]
        return frozenset(self.solver.cards[one[0]] for one in values if values[one] & theories)

    def rivals_after(self, clues: Iterable[Clue]) -> Cards:
        return self.rivals(self.solver.live(clues, self.live))

    def hold_one_lie_at_most(self, answers: Iterable[Answer]) -> bool:
        pairs = combinations(map(self.lying, answers), 2)
        return not any(one & other for one, other in pairs)

    def clearing(self, suspect: str) -> Iterator[Clue]:
        """Yields the clues that show that a suspect is innocent."""
        for clue in self.clues:
            if clue == Innocent(suspect) or (isinstance(clue, Known) and suspect in clue.ruled_out):
                yield clue

    def effort(self, lines: Lines) -> float:
        return sum(
            one.effort if isinstance(one, Remark) else 1 + _UNHEARD * (one not in self.heard)
            for one in lines
        )

    def choices(self, cards: Sequence[str], arguments: Iterable[Argument]) -> Choices:
        return Choices(cards, arguments, self.effort)

    def either(self, cards: Iterable[str]) -> Text:
        return either(self._named(cards))

    def listed(self, cards: Iterable[str]) -> Text:
        return listed(self._named(cards))

    def neither(self, cards: Iterable[str]) -> Text:
        return neither(self._named(cards))

    def row(self, cards: Iterable[str], mark: Mark | None = None) -> tuple[Picture, ...]:
        return tuple(picture_of(self.story, card, mark) for card in cards)

    def _named(self, cards: Iterable[str]) -> list[Text]:
        return [*map(self.story.the, sorted(cards, key=self.case.face_up.index))]
