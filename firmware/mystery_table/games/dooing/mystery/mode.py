"""The mystery at the table."""

from dataclasses import replace
from typing import TYPE_CHECKING, cast

from mystery_engine.dooing.cards import Deck
from mystery_engine.dooing.mystery import mode
from mystery_engine.phrase import say
from mystery_table.games.dooing.mystery.maker import unfit
from mystery_table.games.dooing.mystery.scenes import MysteryScenes
from mystery_table.games.dooing.mystery.simulation import MysterySimulation
from mystery_table.games.dooing.mystery.words import MysteryWords
from mystery_table.games.dooing.names import MYSTERY_KINDS
from mystery_table.games.dooing.pieces import Cards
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


MYSTERY = replace(
    PRINTED,
    **vars(mode.MYSTERY),
    mode_name=say("Solve the mystery"),
    obstacle=lambda people, pieces: next(unfit(cast(Deck, pieces)), None),
    piece_set=Cards(MYSTERY_KINDS),
    cooperative=True,
    best=lambda position: (),
    clock=None,
    ends_of_turn=(),
    plain_end=None,
    incidental=(),
    words=MysteryWords(),
    scenes=MysteryScenes(),
    simulation=MysterySimulation(),
    look=_look,
    page=_page,
)
