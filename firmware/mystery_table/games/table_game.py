"""All that a game brings to the table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from mystery_engine.game import Piece
from mystery_engine.phrase import Translator
from mystery_table.bots.simulation import Simulation
from mystery_table.play.playable import Playable
from mystery_table.printing.options import Options
from mystery_table.table.game_scenes import GameScenes

if TYPE_CHECKING:
    from mystery_table.draw.look import Look
    from mystery_table.web.game_page import GamePage


@dataclass(frozen=True, eq=False, kw_only=True)
class TableGame(Playable):
    """Shared code asks this value, and never tests which game it has."""

    scenes: GameScenes
    simulation: Simulation
    # These three import what they need when they are called: pygame, Flask and ReportLab.
    look: Callable[[], "Look"]
    page: Callable[[], "GamePage"]
    # This prints the pieces that are installed in a data folder, with their sheets.
    pdf: Callable[[Path, Options, Translator], bytes]
    # This picks the ids of the pieces that a first game needs, in print order.
    starter: Callable[[Mapping[str, Piece]], Sequence[str]] = list
