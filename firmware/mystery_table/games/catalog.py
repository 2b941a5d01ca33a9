"""The one list of the games."""

from mystery_table.games.dominoes.game import DOMINOES
from mystery_table.games.dooing.game import DOOING
from mystery_table.games.table_game import TableGame

GAMES: dict[str, TableGame] = {game.id: game for game in (DOOING, DOMINOES)}
