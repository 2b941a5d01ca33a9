"""The one list of the games."""

from mystery_table.decks.piece_set import Sheet
from mystery_table.games.dominoes.game import DOMINOES
from mystery_table.games.dooing.game import DOOING
from mystery_table.games.table_game import TableGame

GAMES: dict[str, TableGame] = {game.id: game for game in (DOOING, DOMINOES)}


def sheets() -> dict[str, Sheet]:
    """Returns the spreadsheet of each game that has one. `deck` means the first by default."""
    return {game.id: sheet for game in GAMES.values() if (sheet := game.piece_set.sheet)}
