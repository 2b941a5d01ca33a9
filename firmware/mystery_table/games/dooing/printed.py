"""The Dooing at the table, as it is printed."""

from pathlib import Path
from typing import TYPE_CHECKING

from mystery_engine.dooing import printed
from mystery_engine.dooing.moves import End, Inherit, LastRound, OpenAccusations, Reshuffle
from mystery_engine.phrase import Translator, say
from mystery_table.games.dooing.bots.simulation import DooingSimulation
from mystery_table.games.dooing.clock import EpisodeClock
from mystery_table.games.dooing.dealing import obstacle
from mystery_table.games.dooing.pieces import Cards
from mystery_table.games.dooing.printing.starter import starter_cards
from mystery_table.games.dooing.scenes import DooingScenes
from mystery_table.games.dooing.words import DooingWords
from mystery_table.games.table_game import TableGame
from mystery_table.printing.options import Options

if TYPE_CHECKING:
    from mystery_table.draw.look import Look
    from mystery_table.web.game_page import GamePage


def _look() -> "Look":
    from mystery_table.games.dooing.draw.look import DooingLook

    return DooingLook()


def _page() -> "GamePage":
    from mystery_table.games.dooing.page import DooingPage

    return DooingPage()


def _pdf(data: Path, options: Options, translator: Translator) -> bytes:
    from mystery_table.games.dooing.printing.booklet import installed_pdf

    return installed_pdf(data, options, translator)


PRINTED = TableGame(
    **vars(printed.PRINTED),
    words=DooingWords(),
    piece_set=Cards(),
    clock=EpisodeClock(),
    mode_name=say("For points"),
    obstacle=obstacle,
    ends_of_turn=(End,),
    plain_end=End,
    incidental=(Inherit, Reshuffle, OpenAccusations, LastRound),
    scenes=DooingScenes(),
    simulation=DooingSimulation(),
    look=_look,
    page=_page,
    pdf=_pdf,
    starter=starter_cards,
)
