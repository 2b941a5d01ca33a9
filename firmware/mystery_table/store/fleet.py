"""What the café's tables know together: facts that merge to one answer in any order."""

import json
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from mystery_table.store.database import Database

SCHEMA = """
CREATE TABLE IF NOT EXISTS facts (
    -- A fact that is replaced gets a new, higher id, so the ids tell what has changed.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    topic TEXT NOT NULL,
    key TEXT NOT NULL UNIQUE,
    version INTEGER NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS facts_by_topic ON facts (topic, key);
-- The games whose result came from here. Only these can be taken back from here.
CREATE TABLE IF NOT EXISTS shared_games (uuid TEXT PRIMARY KEY) WITHOUT ROWID;
-- The keys of what the boxes held when they last agreed with the facts.
CREATE TABLE IF NOT EXISTS shared_pieces (key TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS other_tables (id TEXT PRIMARY KEY, name TEXT NOT NULL) WITHOUT ROWID;
"""
WITHDRAWN = "null"
_NEWS = """
WITH heard (key, version, body, topic) AS (
    SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'),
        json_extract(value, '$[2]'), json_extract(value, '$[3]') FROM json_each(?)
)
SELECT * FROM heard WHERE NOT EXISTS (
    SELECT 1 FROM facts WHERE facts.key = heard.key
    AND (facts.version, facts.body, facts.topic) >= (heard.version, heard.body, heard.topic)
)
"""


class Fact(NamedTuple):
    """Of two with one key, the greater stands. No clock has a say."""

    key: str
    version: int
    # As `canonical` writes it.
    body: str
    topic: str


def canonical(value: object) -> str:
    """JSON that is the same text on every table."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"), allow_nan=False)


class Facts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def under(self, pattern: str) -> list[Fact]:
        """Those of one topic, or of the topics that a pattern such as `boxes/*` matches."""
        query = "SELECT key, version, body, topic FROM facts WHERE topic GLOB ? ORDER BY topic, key"
        return [Fact(*row) for row in self._database.read(query, pattern)]

    def revision(self) -> int:
        return int(self._database.read("SELECT ifnull(max(id), 0) FROM facts")[0][0])

    def topics(self, since: int = 0) -> set[str]:
        """Those that changed after a revision."""
        query = "SELECT DISTINCT +topic FROM facts WHERE id > ?"
        return {topic for (topic,) in self._database.read(query, since)}

    @contextmanager
    def writing_briefly(self) -> Iterator[sqlite3.Connection]:
        """A transaction, and then a rest as long, in which a waiting move gets the lock."""
        with self._database.writing() as db:
            began = time.monotonic()
            yield db
        time.sleep(time.monotonic() - began)

    def merge(self, facts: Iterable[Fact]) -> None:
        """Old news takes no lock and writes nothing."""
        if news := self._database.read(_NEWS, json.dumps(list(facts))):
            with self.writing_briefly() as db:
                self.merge_in(db, map(Fact._make, news))

    def merge_in(self, db: sqlite3.Connection, facts: Iterable[Fact]) -> None:
        """One statement, because beside a busy thread each one waits for the interpreter."""
        query = f"REPLACE INTO facts (key, version, body, topic) {_NEWS}"
        db.execute(query, [json.dumps(sorted(facts))])

    def version_under(self, pattern: str) -> tuple[int, int | None]:
        """Differs whenever `under(pattern)` does."""
        query = "SELECT count(*), max(id) FROM facts WHERE topic GLOB ?"
        [(count, latest)] = self._database.read(query, pattern)
        return count, latest

    def shared_pieces(self) -> set[str]:
        return {key for (key,) in self._database.read("SELECT key FROM shared_pieces")}

    def note_pieces(self, db: sqlite3.Connection, before: set[str], after: set[str]) -> None:
        each = "SELECT value FROM json_each(?)"
        for keys, query in [
            (before - after, f"DELETE FROM shared_pieces WHERE key IN ({each})"),
            (after - before, f"INSERT OR IGNORE INTO shared_pieces {each}"),
        ]:
            if keys:
                db.execute(query, [json.dumps(list(keys))])

    def tables_besides(self, table: str) -> list[tuple[str, str]]:
        """The id and the name of each."""
        return self._database.read("SELECT * FROM other_tables WHERE id != ?", table)

    def remember_table(self, table: str, name: str) -> None:
        """So that a table that is off stays on the floor, even when the broker has lost it."""
        if self._database.read("SELECT name FROM other_tables WHERE id = ?", table) != [(name,)]:
            with self._database.writing() as db:
                db.execute("REPLACE INTO other_tables VALUES (?, ?)", (table, name))

    def forget_table(self, table: str) -> None:
        with self._database.writing() as db:
            db.execute("DELETE FROM other_tables WHERE id = ?", (table,))
