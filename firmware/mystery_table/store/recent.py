"""A small file of all that has changed since a full copy, so that a game is copied as it ends.

It holds the games that are newer than the full copy or were unfinished in it, and the whole of the
small tables. Each one replaces the last, so a full copy needs only its latest.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from mystery_table.store import preferences
from mystery_table.store.database import FILE, PAGE, VERSION, Database
from mystery_table.store.errors import Damaged, NotSaved
from mystery_table.store.games import Origin, State

_WHOLE = ("pieces", "pieces_revision", "staff_cards", "slips", "sightings")
_OF_GAMES = ("entries", "seals")
_WRITE = f"""
PRAGMA page_size = {PAGE}; PRAGMA main.journal_mode = OFF; PRAGMA main.synchronous = OFF;
PRAGMA user_version = {VERSION};
BEGIN;
CREATE TABLE games AS SELECT * FROM live.games WHERE id IN (
    SELECT id FROM live.games WHERE id >= (SELECT ifnull(max(id), 0) FROM copy.games) UNION
    SELECT id FROM copy.games
    WHERE origin IN {tuple(map(str, Origin))} AND state IN ('{State.OPEN}', '{State.PARKED}')
);
CREATE TABLE decks AS SELECT * FROM live.decks WHERE id IN (SELECT deck FROM main.games);
{preferences.SCHEMA}
-- A preference of one game ends with its UUID.
INSERT INTO main.preferences SELECT * FROM live.preferences
WHERE name NOT GLOB '*.????????-????-*' OR substr(name, -36) IN (SELECT uuid FROM main.games);
"""
# The changes always hold the full copy's last game. Two copies of one card could mix theirs up.
_IS_ANOTHER_TABLES = """
SELECT 1 FROM (SELECT uuid FROM main.games ORDER BY id DESC LIMIT 1)
WHERE uuid NOT IN (SELECT uuid FROM recent.games)
"""
_OF_ITS_GAMES = "WHERE game IN (SELECT id FROM {}.games)"


def recent_of(copy: Path) -> Path:
    return copy.with_name(f"{copy.name}.recent")


def write_recent(data: Path, copy: Path, path: Path) -> None:
    """`copy` is the full copy, and `path` a new file. It holds one moment's state."""
    where = dict.fromkeys(_WHOLE, "") | dict.fromkeys(_OF_GAMES, _OF_ITS_GAMES.format("main"))
    rest = (f"CREATE TABLE {one} AS SELECT * FROM live.{one} {where[one]};" for one in where)
    try:
        with closing(_connect(path)) as db:
            db.execute("ATTACH ? AS live", [_uri(data / FILE, "mode=ro")])
            db.execute("ATTACH ? AS copy", [_uri(copy, "immutable=1")])
            db.executescript(f"{_WRITE} {''.join(rest)} COMMIT;")
    except sqlite3.Error as error:
        raise NotSaved(f"the latest changes cannot be copied: {error}") from error


def add_recent(draft: Path, recent: Path) -> None:
    """Brings a draft of the full copy up to date. Raises `Damaged`, and then changes nothing."""
    with closing(Database(recent, read_only=True)) as database:
        database.check()
    where = dict.fromkeys(_WHOLE, "") | dict.fromkeys(_OF_GAMES, _OF_ITS_GAMES.format("recent"))
    script = [f"DELETE FROM main.{one} {where[one]};" for one in where] + [
        f"REPLACE INTO main.{one} SELECT * FROM recent.{one};"
        for one in ("decks", "games", "preferences", *where)
    ]
    try:
        with closing(_connect(draft)) as db:
            db.execute("ATTACH ? AS recent", [_uri(recent, "immutable=1")])
            if db.execute(_IS_ANOTHER_TABLES).fetchall():
                raise Damaged(f"{recent} belongs to another backup")
            db.executescript(f"BEGIN; {''.join(script)} COMMIT;")
    except sqlite3.Error as error:
        raise Damaged(f"{recent} cannot be added to its backup: {error}") from error


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(_uri(path, "mode=rwc"), uri=True, isolation_level=None)


def _uri(path: Path, how: str) -> str:
    return f"{path.absolute().as_uri()}?{how}"
