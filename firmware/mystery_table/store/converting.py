"""Seals and counts the games of an older database, a few at a time.

Opening the database only lists them, so no program waits long for it. Each step is one transaction,
so a conversion that is cut short goes on from where it stood.
"""

from mystery_table.store import seals
from mystery_table.store.counting import AT_ONCE, IS_RESULT
from mystery_table.store.database import Database

SCHEMA = f"""
-- The id is the game's, or minus the fact's for a result that came from another table.
CREATE TABLE IF NOT EXISTS unconverted (id INTEGER PRIMARY KEY, uuid TEXT);
INSERT OR IGNORE INTO unconverted SELECT id, uuid FROM games;
INSERT OR IGNORE INTO unconverted SELECT -id, json_extract(key, '$') FROM facts
WHERE {IS_RESULT} AND json_extract(key, '$') NOT IN (SELECT uuid FROM games);
"""
_NEXT = f"FROM unconverted ORDER BY id LIMIT {AT_ONCE}"


def games_left(database: Database) -> int:
    return int(database.read("SELECT count(*) FROM unconverted")[0][0])


def convert_some(database: Database) -> None:
    with database.writing_much() as db:
        seals.seal(db, [game for (game,) in db.execute(f"SELECT id {_NEXT}")])
        # They are counted as the transaction ends, like any game that has changed.
        db.execute(f"INSERT INTO uncounted SELECT uuid {_NEXT}")
        db.execute(f"DELETE FROM unconverted WHERE id IN (SELECT id {_NEXT})")
