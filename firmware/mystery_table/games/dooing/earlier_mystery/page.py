"""An earlier mystery on the web pages."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from mystery_engine.dooing.earlier_mystery.position import MysteryPosition
from mystery_engine.game import Position
from mystery_engine.phrase import say
from mystery_table.games.dooing.earlier_mystery.facts import fact_of
from mystery_table.games.dooing.earlier_mystery.words import of_crime, solution
from mystery_table.games.dooing.page import DooingPage
from mystery_table.web.game_page import Chapter, Middle


class EarlierPage(DooingPage):
    def middle(self, position: Position) -> Middle:
        mystery = cast(MysteryPosition, position)
        return replace(
            super().middle(position), chapters=tuple(_case(mystery)) if mystery.mystery else ()
        )


def _case(position: MysteryPosition) -> Iterator[Chapter]:
    case, found, secret = position.inquiry.case, position.inquiry.found, position.inquiry.secret
    told = of_crime(case, "deed", "oddity"), *solution(position)
    yield Chapter(of_crime(case, "title"), told, by_seats=True)
    unfound = [one for one in secret.clues if one not in found] if secret and position.over else []
    for title, clues in (
        (say("The clues that you found"), found),
        (say("The clues left unfound"), unfound),
    ):
        if clues:
            yield Chapter(title, tuple(fact_of(clue, position.deck) for clue in clues))
