"""The mystery at the table."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from mystery_engine.dooing.cards import Deck
from mystery_engine.dooing.mystery import mode
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.game import Piece, Position
from mystery_engine.moves import Seat
from mystery_engine.phrase import Phrase, say
from mystery_table.games.dooing.mystery.maker import unfit
from mystery_table.games.dooing.mystery.simulation import MysterySimulation
from mystery_table.games.dooing.mystery.starting import MysteryScenes
from mystery_table.games.dooing.mystery.words import MysteryWords
from mystery_table.games.dooing.printed import PRINTED

if TYPE_CHECKING:
    from mystery_table.draw.look import Look
    from mystery_table.web.game_page import GamePage


def _look() -> "Look":
    from mystery_table.games.dooing.mystery.draw.look import MysteryLook

    return MysteryLook()


def _page() -> "GamePage":
    from mystery_table.games.dooing.mystery.page import MysteryPage

    return MysteryPage()


def _obstacle(people: int, pieces: Mapping[str, Piece]) -> Phrase | None:
    return next(unfit(cast(Deck, pieces)), None) or PRINTED.obstacle(max(2, people), pieces)


def _spare_hands(position: Position) -> tuple[Seat, ...]:
    inquiry = cast(MysteryPosition, position).mystery
    return (2,) if inquiry and inquiry.case.alone else ()


MYSTERY = replace(
    PRINTED,
    **vars(mode.MYSTERY),
    mode_name=say("Solve the mystery"),
    plays_alone=True,
    obstacle=_obstacle,
    cooperative=True,
    best=lambda position: cast(MysteryPosition, position).best_detectives,
    spare_hands=_spare_hands,
    words=MysteryWords(),
    scenes=MysteryScenes(),
    simulation=MysterySimulation(),
    look=_look,
    page=_page,
)
