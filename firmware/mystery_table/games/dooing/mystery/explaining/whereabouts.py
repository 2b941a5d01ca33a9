"""Arguments about where a suspect or a thing is. Like the witnesses, they speak of now."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations

from mystery_engine.dooing.mystery.clues import Answer
from mystery_engine.phrase import say
from mystery_table.games.dooing.mystery.explaining.arguments import (
    Argument,
    Cards,
    Lines,
    Remark,
)
from mystery_table.games.dooing.mystery.explaining.situation import Situation
from mystery_table.games.dooing.mystery.reasoning.solver import WIND_LEAD

_ONE_LIAR = Remark(say("Only one of those answers could be a lie."), effort=1)


class Whereabouts:
    def __init__(self, situation: Situation) -> None:
        self._at, self._places = situation, frozenset(situation.case.places)
        self._seen = cache(lambda card: situation.choices(situation.case.places, self._of(card)))
        self._all = cache(lambda card: situation.choices(situation.case.places, self.of(card)))

    def allowed_by(self, answer: Answer) -> Cards:
        return frozenset(answer.places) if answer.there else self._places - set(answer.places)

    def placing(self, card: str, places: Iterable[str], *, sums_up: bool = True) -> Lines:
        """Shows that a card is at one of those places, or gives nothing."""
        return self._at.told(self._all(card), places, sums_up=sums_up)

    def alibi(self, suspect: str, places: Iterable[str]) -> Lines:
        """Shows that a suspect went to none of those places before the wind, or gives nothing."""
        choices = self._all(suspect)
        elsewhere = self._places - {*map(self._at.now, places)}
        return self._at.told(choices, elsewhere, sums_up=len(choices.leaving(elsewhere)) > 1)

    def of(self, card: str) -> Iterator[Argument]:
        yield from self._of(card)
        if card in (suspects := self._at.case.suspects):
            for other in suspects:
                yield from self._taken_by(other) if other != card else ()

    def _of(self, card: str) -> Iterator[Argument]:
        at, doubtful = self._at, []
        if known := self._known(card):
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
            if not any(at.lying(one) & at.lying(other) for one, other in combinations(few, 2)):
                allowing = [*map(self.allowed_by, few)]
                left = (one for one in self._places if sum(one not in its for its in allowing) < 2)
                yield Argument(frozenset(left), (*few, _ONE_LIAR))

    def _known(self, card: str) -> Argument | None:
        """Recalls where an earlier step has placed the card."""
        at, found = self._at, self._at.found
        if at.wind is None:
            return None
        for lead in at.solver.logic.leads:
            first = next(iter(lead.finds))
            who, where = (lead.where_was, first) if lead.where_was else (first, lead.who_went_to)
            if found.get(who) == card and where in found:
                it, place = at.story.the(card), at.story.the(found[where])
                if lead is WIND_LEAD:
                    blown = say(
                        "You know that the wind blew {thing} to {place}.", thing=it, place=place
                    )
                    return Argument(frozenset([found[where]]), (Remark(blown),), True)
                recalled = (
                    say("You know that {suspect} went to {place}.", suspect=it, place=place)
                    if card in at.case.suspects
                    else say("You know that {thing} came from {place}.", thing=it, place=place)
                )
                lines = Remark(recalled), *at.counting_on([found[where]])
                return Argument(frozenset([at.now(found[where])]), lines, True)
        return None

    def _taken_by(self, other: str) -> Iterator[Argument]:
        at = self._at
        for place in at.case.places:
            if lines := at.told(self._seen(other), [place]):
                taken = say("So no other suspect can be at {place}.", place=at.story.the(place))
                row = at.row((other, place))
                yield Argument(self._places - {place}, (*lines, Remark(taken, row, 1)), True, True)
