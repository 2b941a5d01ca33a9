"""Scooby: The Dooing at the table."""

from pathlib import Path
from typing import TYPE_CHECKING

from mystery_engine import dooing
from mystery_engine.dooing.moves import End, Inherit, LastRound, OpenAccusations, Reshuffle
from mystery_engine.dooing.mystery.position import MysteryPosition, is_mystery
from mystery_engine.game import Position
from mystery_engine.moves import Seat
from mystery_engine.phrase import Translator
from mystery_table.games.dooing.clock import EpisodeClock
from mystery_table.games.dooing.mystery.simulation import MysterySimulation
from mystery_table.games.dooing.mystery.starting import MysteryScenes
from mystery_table.games.dooing.mystery.words import MysteryWords
from mystery_table.games.dooing.pieces import Cards
from mystery_table.games.table_game import TableGame
from mystery_table.printing.options import Options

if TYPE_CHECKING:
    from mystery_table.draw.look import Look
    from mystery_table.web.game_page import GamePage


def _look() -> "Look":
    from mystery_table.games.dooing.mystery.draw.look import MysteryLook

    return MysteryLook()


def _page() -> "GamePage":
    from mystery_table.games.dooing.mystery.page import MysteryPage

    return MysteryPage()


def _pdf(data: Path, options: Options, translator: Translator) -> bytes:
    from mystery_table.games.dooing.printing.booklet import installed_pdf

    return installed_pdf(data, options, translator)


def _best(position: Position) -> tuple[Seat, ...]:
    return position.best_detectives if isinstance(position, MysteryPosition) else position.winners


def _spare_hands(position: Position) -> tuple[Seat, ...]:
    inquiry = position.mystery if isinstance(position, MysteryPosition) else None
    return (2,) if inquiry and inquiry.case.alone else ()


DOOING = TableGame(
    **vars(dooing.DOOING),
    words=MysteryWords(),
    piece_set=Cards(),
    clock=EpisodeClock(),
    cooperative=is_mystery,
    best=_best,
    spare_hands=_spare_hands,
    ends_of_turn=(End,),
    plain_end=End,
    incidental=(Inherit, Reshuffle, OpenAccusations, LastRound),
    scenes=MysteryScenes(),
    simulation=MysterySimulation(),
    look=_look,
    page=_page,
    pdf=_pdf,
)
