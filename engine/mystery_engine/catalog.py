"""The games that the table can referee."""

from mystery_engine.dominoes import DOMINOES
from mystery_engine.dooing.game import DOOING
from mystery_engine.game import Game

CATALOG: dict[str, Game] = {game.id: game for game in (DOOING, DOMINOES)}
