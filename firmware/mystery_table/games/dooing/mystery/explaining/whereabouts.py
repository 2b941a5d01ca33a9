"""Arguments about where a suspect or a thing is. Like the witnesses, they speak of now."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations

from mystery_engine.dooing.mystery.clues import Answer
from mystery_engine.phrase import Text, say
from mystery_table.games.dooing.mystery.explaining.arguments import Argument, Cards, Lines, Remark
from mystery_table.games.dooing.mystery.explaining.situation import Situation
from mystery_table.games.dooing.mystery.explaining.summing_up import argued
from mystery_table.games.dooing.mystery.reasoning.solver import WIND_LEAD

AGREE = Remark(say("Those two agree, and they cannot both be lying."))
_ONE_LIAR = Remark(say("Those two cannot both be lying, so at least one is right."), effort=1)
_MOST_VOTES = Remark(say("At least two of those three answers are true."), effort=3)
# Where one suspect is may rest on a chain of this many others, since no two share a place.
_OTHERS = 2


class Whereabouts:
    def __init__(self, situation: Situation, others: int = _OTHERS) -> None:
        self._at, self._places, self._others = situation, frozenset(situation.case.places), others
        self._seen = cache(lambda card: [*self._sightings(card)])
        self._taken = cache(lambda other, others: [*self._taken_by(other, others)])
        self._choices = cache(
            lambda card, others: situation.choices(situation.case.places, self._of(card, others))
        )

    def allowed_by(self, answer: Answer) -> Cards:
        return frozenset(answer.places) if answer.there else self._places - set(answer.places)

    def placing(self, card: str, places: Iterable[str]) -> Lines:
        """Shows that a card is at one of those places, or gives nothing."""
        return argued(self._at, self._choices(card, self._others), places)

    def alibi(self, suspect: str, places: Iterable[str]) -> Lines:
        """Shows that a suspect went to none of those places before the wind, or gives nothing."""
        choices = self._choices(suspect, self._others)
        elsewhere = self._places - {*map(self._at.now, places)}
        return argued(self._at, choices, elsewhere, sums_up=len(choices.leaving(elsewhere)) > 1)

    def of(self, card: str) -> Iterator[Argument]:
        return self._of(card, self._others)

    def _of(self, card: str, others: int) -> Iterator[Argument]:
        yield from self._seen(card)
        if others and card in (suspects := self._at.case.suspects):
            for other in suspects:
                yield from self._taken(other, others - 1) if other != card else ()

    def _sightings(self, card: str) -> Iterator[Argument]:
        at, doubtful = self._at, []
        if known := self.known(card):
            yield known
        for answer in (one for one in at.answers if one.subject == card):
            allowed, lying = self.allowed_by(answer), at.lying(answer)
            if not lying:
                yield Argument(allowed, (answer,), answer.there)
            elif lying == at.live:
                truth = self._places - allowed
                lie = say("That is a lie, so the truth is {places}.", places=at.either(truth))
                yield Argument(truth, (answer, Remark(lie)), True)
            else:
                doubtful.append(answer)
                honest = say("So {witness} tells the truth.", witness=at.story.the(answer.witness))
                for clue in at.clearing(answer.witness):
                    yield Argument(allowed, (clue, Remark(honest), answer), answer.there)
        for few in (*combinations(doubtful, 2), *combinations(doubtful, 3)):
            if at.hold_one_lie_at_most(few):
                allowing = [*map(self.allowed_by, few)]
                left = (one for one in self._places if sum(one not in its for its in allowing) < 2)
                why = _MOST_VOTES if few[2:] else AGREE if len({*allowing}) == 1 else _ONE_LIAR
                yield Argument(frozenset(left), (*few, why))

    def known(self, card: str) -> Argument | None:
        """Recalls where an earlier step has placed the card."""
        at, found = self._at, self._at.found
        if at.wind is None:
            return None
        for lead in at.solver.logic.leads:
            first = next(iter(lead.finds))
            who, where = (lead.where_was, first) if lead.where_was else (first, lead.who_went_to)
            if found.get(who) == card and where in found:
                now = found[where] if lead is WIND_LEAD else at.now(found[where])
                return Argument(frozenset([now]), (Remark(self._recalled(card, now)),), True)
        return None

    def _recalled(self, card: str, now: str) -> Text:
        it, place = self._at.story.the(card), self._at.story.the(now)
        if card not in self._at.case.suspects:
            blown = say("You know that the wind blew {thing} to {place}.", thing=it, place=place)
            kept = say("You know that {thing} came from {place}.", thing=it, place=place)
        else:
            blown = say(
                "You know that the wind blew {suspect} to {place}.", suspect=it, place=place
            )
            kept = say("You know that {suspect} went to {place}.", suspect=it, place=place)
        return blown if self._at.wind else kept

    def _taken_by(self, other: str, others: int) -> Iterator[Argument]:
        at = self._at
        for place in at.case.places:
            if lines := argued(at, self._choices(other, others), [place]):
                who, there = at.story.the(other), at.story.the(place)
                taken = say(
                    "So {suspect} is the only suspect at {place}.", suspect=who, place=there
                )
                row = at.row((other, place))
                yield Argument(
                    self._places - {place}, (*lines, Remark(taken, row, 1)), is_an_aside=True
                )
