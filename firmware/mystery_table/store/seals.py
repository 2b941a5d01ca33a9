"""Notices a saved game that has changed on the disk. SQLite checks its structure, not its text.

A game's seal is two checksums: one of its set-up and lines, and one of its final score. They are
written in the same transaction as what they cover.
"""

import sqlite3
from collections.abc import Iterable

from mystery_table.store.database import Database

_SET_UP = """crc32(CAST(
    games.game || ifnull(rematch_of, '') || header || (SELECT cards FROM decks WHERE id = deck)
AS BLOB), 0)"""
_LINES = """(SELECT CAST(group_concat(
    number || ' ' || line || ' ' || joined || ' ' || CAST(played * 1000 AS INTEGER) || char(10), ''
) AS BLOB) FROM entries WHERE entries.game = {game} AND number > {after})"""
_RECORD = f"crc32({_LINES.format(game='games.id', after=0)}, {_SET_UP})"
_OUTCOME = "crc32(CAST(outcome AS BLOB), 0)"
_SEAL = f"INSERT OR IGNORE INTO seals SELECT id, {_RECORD}, {_OUTCOME} FROM games"
# These are true of a row of `games` whose record, or whose final score, is not as it was saved.
RECORD_CHANGED = f"(SELECT of_record FROM seals WHERE seals.game = games.id) != {_RECORD}"
OUTCOME_CHANGED = f"(SELECT of_outcome FROM seals WHERE seals.game = games.id) != {_OUTCOME}"

SCHEMA = """
CREATE TABLE IF NOT EXISTS seals (
    game INTEGER PRIMARY KEY,
    of_record INTEGER NOT NULL,
    of_outcome INTEGER NOT NULL
);
"""


def seal(db: sqlite3.Connection, game_ids: Iterable[int]) -> None:
    """Seals games as they are found, unless they have a seal."""
    db.executemany(f"{_SEAL} WHERE id = ?", zip(game_ids))


def extend(db: sqlite3.Connection, game_id: int, after: int) -> None:
    """Adds the lines after that number. It goes on from the stored checksum without reading the
    earlier lines, so a line that has changed meanwhile is not sealed in."""
    db.execute(
        f"UPDATE seals SET of_record = crc32({_LINES.format(game=':id', after=':at')}, of_record),"
        f" of_outcome = (SELECT {_OUTCOME} FROM games WHERE id = :id) WHERE game = :id",
        {"id": game_id, "at": after},
    )


def changed_games(database: Database, latest: int = -1) -> list[int]:
    """Checks so many of the latest games, or all. Those that are set aside are known already."""
    query = (
        "SELECT id FROM games WHERE id IN (SELECT id FROM games ORDER BY id DESC LIMIT ?)"
        f" AND ({OUTCOME_CHANGED} OR state != 'set aside' AND {RECORD_CHANGED})"
    )
    return [game for (game,) in database.read(query, latest)]
