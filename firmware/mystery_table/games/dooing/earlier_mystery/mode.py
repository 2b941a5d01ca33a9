"""The mystery of release 1.1 at the table."""

from dataclasses import replace
from typing import TYPE_CHECKING, cast

from mystery_engine.dooing.earlier_mystery import mode
from mystery_engine.dooing.earlier_mystery.moves import Vote
from mystery_engine.dooing.earlier_mystery.position import MysteryPosition
from mystery_engine.game import Position, Setup
from mystery_engine.moves import Move, Seat
from mystery_table.bots import Bots
from mystery_table.bots.simulation import Gestures, Policies
from mystery_table.games.dooing.bots.simulation import DooingSimulation
from mystery_table.games.dooing.earlier_mystery.scenes import EarlierScenes
from mystery_table.games.dooing.earlier_mystery.words import EarlierWords
from mystery_table.games.dooing.printed import PRINTED

if TYPE_CHECKING:
    from mystery_table.web.game_page import GamePage


class _Simulation(DooingSimulation):
    def bots(self, setup: Setup, seed: str, policies: Policies) -> Bots:
        """In the window, the bots only pass, and leave the case to whoever is playing."""
        return replace(super().bots(setup, seed, policies), strategy=lambda *_: None)

    def gestures(self, move: Move) -> Gestures:
        return Gestures((), ("unmask",)) if isinstance(move, Vote) else super().gestures(move)


def _page() -> "GamePage":
    from mystery_table.games.dooing.earlier_mystery.page import EarlierPage

    return EarlierPage()


def _spare_hands(position: Position) -> tuple[Seat, ...]:
    inquiry = cast(MysteryPosition, position).mystery
    return (2,) if inquiry and inquiry.case.alone else ()


EARLIER_MYSTERY = replace(
    PRINTED,
    **vars(mode.EARLIER_MYSTERY),
    cooperative=True,
    best=lambda position: cast(MysteryPosition, position).best_detectives,
    spare_hands=_spare_hands,
    words=EarlierWords(),
    scenes=EarlierScenes(),
    simulation=_Simulation(),
    page=_page,
)
