"""Scooby-Doo! Dominoes at the table."""

from pathlib import Path
from typing import TYPE_CHECKING, cast

from mystery_engine import dominoes
from mystery_engine.dominoes.moves import Keep, Pass, Return
from mystery_engine.dominoes.position import DominoesPosition
from mystery_engine.phrase import Translator
from mystery_table.games.dominoes.bots import DominoesSimulation
from mystery_table.games.dominoes.pieces import Tiles
from mystery_table.games.dominoes.scenes import DominoesScenes
from mystery_table.games.dominoes.words import DominoesWords
from mystery_table.games.table_game import TableGame
from mystery_table.printing.options import Options

if TYPE_CHECKING:
    from mystery_table.draw.look import Look
    from mystery_table.web.game_page import GamePage


def _look() -> "Look":
    from mystery_table.games.dominoes.draw.look import DominoesLook

    return DominoesLook()


def _page() -> "GamePage":
    from mystery_table.games.dominoes.page import DominoesPage

    return DominoesPage()


def _pdf(data: Path, options: Options, translator: Translator) -> bytes:
    from mystery_table.games.dominoes.printing.booklet import installed_pdf

    return installed_pdf(data, options, translator)


DOMINOES = TableGame(
    **vars(dominoes.DOMINOES),
    words=DominoesWords(),
    piece_set=Tiles(),
    figure_holder=lambda position: cast(DominoesPosition, position).figure,
    ends_of_turn=(Pass, Return, Keep),
    incidental=(Pass,),
    wins_in_a_match=3,
    plays_alone=True,
    scenes=DominoesScenes(),
    simulation=DominoesSimulation(),
    look=_look,
    page=_page,
    pdf=_pdf,
)
