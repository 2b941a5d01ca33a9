"""A step's proof in words, in parts that a child can take one at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mystery_engine.dooing.mystery.clues import Answer, Clue
from mystery_engine.phrase import Text, say, say_n
from mystery_table.games.dooing.mystery import telling
from mystery_table.games.dooing.mystery.explaining.arguments import Lines, Remark, clues_in
from mystery_table.games.dooing.mystery.explaining.proofs import proof_of
from mystery_table.games.dooing.mystery.explaining.situation import Situation
from mystery_table.games.dooing.mystery.names import sentences
from mystery_table.games.dooing.mystery.pictures import Picture
from mystery_table.games.dooing.mystery.reasoning.deductions import CAUGHT
from mystery_table.games.dooing.mystery.reasoning.solver import WIND_LEAD, Solver
from mystery_table.games.dooing.mystery.reasoning.steps import Step
from mystery_table.games.dooing.mystery.story import Story

# In letters: arguments share a part while it is brief, and one is cut before it passes the most.
_BRIEF, _MOST = 240, 290


class Part(NamedTuple):
    words: Text
    # This is enough for a gang that knows the clues.
    gist: Text
    row: tuple[Picture, ...] = ()
    # It is told over a map of the town, on which these cards are lit.
    lit: tuple[str, ...] = ()


def is_plain(step: Step) -> bool:
    """Such a step would only say its clues again."""
    return step.deduction == CAUGHT and "place" not in step.lead.finds


class Explanation:
    def __init__(
        self,
        story: Story,
        solver: Solver,
        step: Step,
        heard: Sequence[Clue],
        more: Sequence[Clue] = (),
    ) -> None:
        """It may use any clue that was `heard`, and any of `more`, which are told as missed."""
        self.step, self.situation = step, Situation(story, solver, step, heard, more)
        self.lines = proof_of(self.situation)
        self.clues = clues_in(self.lines)
        so = (story.fill(one, step.found) for one in step.conclusions)
        self.conclusion = sentences(*so, _how_far(self.situation) if step.lead is WIND_LEAD else "")

    @property
    def words(self) -> Text:
        return sentences(*(part.words for part in self.parts()), self.conclusion)

    def parts(self) -> Iterator[Part]:
        """Yields all that comes before the conclusion."""
        at, step = self.situation, self.step
        if step.lead.rule and at.is_in_order:
            left = say("That leaves {cards}.", cards=at.either(step.rivals)) if step.rivals else ""
            known = (card for name, card in step.found.items() if name not in ("before", "now"))
            yield Part(sentences(step.lead.rule, left), step.lead.rule, lit=(*known, *step.rivals))
        yield from map(self._part, self._cut())
        if step.lead is WIND_LEAD:
            yield Part("", "", lit=(step.found["before"], step.answer))

    def _cut(self) -> list[Lines]:
        """An argument stays on one slide with its summing up, unless it is too long for one."""
        parts: list[Lines] = []
        for passage in self._passages():
            if parts and (not clues_in(passage) or self._fits((*parts[-1], *passage), _BRIEF)):
                parts[-1] += passage
            else:
                parts.append(passage)
        return parts

    def _passages(self) -> Iterator[Lines]:
        passage: Lines = ()
        for line in self.lines:
            if clues_in(passage) and clues_in((line,)) and not self._fits((*passage, line), _MOST):
                yield passage
                passage = ()
            passage = *passage, line
            if isinstance(line, Remark) and line.row:
                yield passage
                passage = ()
        if passage:
            yield passage

    def _fits(self, lines: Lines, letters: int) -> bool:
        return len(str(self._words(lines))) <= letters

    def _part(self, lines: Lines) -> Part:
        """Its gist is its last summing up. Other remarks would mislead without their clues."""
        subjects = dict.fromkeys(line.subject for line in lines if isinstance(line, Answer))
        sums = (line for line in reversed(lines) if isinstance(line, Remark) and line.row)
        last = next(sums, Remark("", self.situation.row(subjects)))
        return Part(self._words(lines), last.words, last.row)

    def _words(self, lines: Lines) -> Text:
        story, heard, words, last = self.situation.story, self.situation.heard, [], None
        for line in lines:
            if isinstance(line, Remark):
                words.append(line.words)
            elif line in heard:
                words.append(telling.reported(story, line))
                last = None
            else:
                how, clue = telling.missed(story, line)
                again = telling.asked_again(story, line) if isinstance(line, Answer) else ""
                words += again if how == last else how, clue
                last = how
        return sentences(*words)


def _how_far(at: Situation) -> Text:
    """Says how far the wind blew, by the shorter way round."""
    along, places = at.distance(at.found["before"], at.step.answer), len(at.case.places)
    if along <= places // 2:
        return say_n(
            "Everything moved {n} place along the arrows.",
            "Everything moved {n} places along the arrows.",
            along,
        )
    return say_n(
        "Everything moved {n} place against the arrows.",
        "Everything moved {n} places against the arrows.",
        places - along,
    )
