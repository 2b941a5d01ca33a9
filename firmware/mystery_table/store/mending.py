"""Mends the games that have changed on the disk, from the automatic backups."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from mystery_table.store import seals
from mystery_table.store.database import Database
from mystery_table.store.disk import numbered
from mystery_table.store.errors import StoreError
from mystery_table.store.games import State
from mystery_table.store.recent import recent_of
from mystery_table.store.restoring import BACKUPS
from mystery_table.store.store import AUTOMATIC, Store

log = logging.getLogger(__name__)

_IS_CHANGED = f"SELECT {seals.RECORD_CHANGED}, {seals.OUTCOME_CHANGED} FROM games WHERE id = ?"


def mend(data: Path, latest: int = -1) -> None:
    """Checks so many of the latest games, or all, and writes only if one has changed."""
    with closing(Store(data, read_only=True)) as store:
        changed = seals.changed_games(store.database, latest)
    if not changed:
        return
    with closing(Store(data)) as store:
        for game in changed:
            if any(_mended(store.database, game, copy) for copy in _copies(data)):
                log.error("Game %s had changed on the disk, and is mended from a backup", game)
            else:
                log.error("Game %s has changed on the disk, and no backup has it whole", game)
                _give_up(store.database, game)


def _copies(data: Path) -> Iterator[Path]:
    for copy in numbered(data / BACKUPS, AUTOMATIC).values():
        yield from filter(Path.exists, (recent_of(copy), copy))


class _NotMended(Exception):
    pass


def _mended(database: Database, game: int, path: Path) -> bool:
    """A copy may have only the game's first lines. The seal says whether they were enough."""
    with suppress(StoreError, _NotMended), closing(Database(path, read_only=True)) as copy:
        [(uuid,)] = database.read("SELECT uuid FROM games WHERE id = ?", game)
        if copy.read("SELECT 1 FROM games WHERE id = ? AND uuid = ?", game, uuid):
            with database.writing() as db:
                _copy_over(db, copy, game)
                if any(db.execute(_IS_CHANGED, (game,)).fetchall()[0]):
                    raise _NotMended
            return True
    return False


def _copy_over(db: sqlite3.Connection, copy: Database, game: int) -> None:
    for *set_up, deck, cards, outcome in copy.read(
        "SELECT game, header, rematch_of, deck, cards, outcome FROM games"
        " JOIN decks ON decks.id = deck WHERE games.id = ?",
        game,
    ):
        query = "UPDATE games SET game = ?, header = ?, rematch_of = ?, deck = ? WHERE id = ?"
        db.execute(query, (*set_up, deck, game))
        db.execute("UPDATE decks SET cards = ? WHERE id = ?", (cards, deck))
        query = f"UPDATE games SET outcome = ? WHERE id = ? AND {seals.OUTCOME_CHANGED}"
        db.execute(query, (outcome, game))
    lines = copy.read("SELECT * FROM entries WHERE game = ?", game)
    db.executemany("REPLACE INTO entries VALUES (?, ?, ?, ?, ?)", lines)


def _give_up(database: Database, game: int) -> None:
    """A changed score is dropped. An unfinished game is left for the table, which says so."""
    with database.writing() as db:
        record, outcome = db.execute(_IS_CHANGED, (game,)).fetchall()[0]
        if outcome:
            db.execute("UPDATE games SET outcome = NULL WHERE id = ?", (game,))
            db.execute("UPDATE seals SET of_outcome = 0 WHERE game = ?", (game,))
        if record:
            query = "UPDATE games SET state = ? WHERE id = ? AND state = ?"
            db.execute(query, (State.SET_ASIDE, game, State.CLOSED))
