"""How far the gang has got: the clues found, the meter and the clock."""

from typing import NamedTuple

from mystery_engine.dooing.earlier_mystery.clues import Cleared, Clue, Trace, card_behind
from mystery_engine.dooing.earlier_mystery.moves import Case, Secret
from mystery_engine.moves import Seat


class Inquiry(NamedTuple):
    case: Case
    # The last round before midnight. A wrong Accusation and a change of seats both move it.
    rounds: int
    # None in what onlookers are shown. Everything else here is public.
    secret: Secret | None = None
    found: tuple[Clue, ...] = ()
    # Each place that has been searched, with the round in which it was.
    searched: tuple[tuple[str, int], ...] = ()
    crossed_off: frozenset[str] = frozenset()
    meter: int = 0
    round: int = 1
    # A seat with nobody in it, whose hand the one player left plays as well.
    spare_hand: Seat | None = None
    # Whom the gang named at the end.
    named: str | None = None

    @property
    def rounds_left(self) -> int:
        """Counting this one."""
        return max(1, self.rounds - self.round + 1)

    @property
    def cleared(self) -> tuple[str, ...]:
        return tuple(clue.suspect for clue in self.found if isinstance(clue, Cleared))

    @property
    def traces_left(self) -> int:
        return len(self.case.evidence) - sum(isinstance(clue, Trace) for clue in self.found)

    @property
    def searches_left(self) -> int:
        """In this round."""
        return self.case.searches - sum(when == self.round for _, when in self.searched)

    def can_search(self, place: str) -> bool:
        """Whether this card, played now as a Location, would turn anything up."""
        if place == self.case.scene:
            fresh = self.traces_left > 0 and place not in dict(self.searched)
        else:
            fresh = self.has_news(place)
        return fresh and self.searches_left > 0

    def has_news(self, card: str) -> bool:
        """Whether this suspect is still to be interviewed, or this place to be searched."""
        in_case = card in self.case.suspects or card in self.case.places
        return in_case and all(card_behind(clue) != card for clue in self.found)

    def next_clue(self, card: str | None) -> Clue | None:
        """What a card would turn up or, for None, the next trace."""
        clues = self.secret.clues if self.secret else ()
        fitting = (clue for clue in clues if card_behind(clue) == card)
        return next((clue for clue in fitting if clue not in self.found), None)
