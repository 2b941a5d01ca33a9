"""Stores the facts that a café's tables share. They merge to the same answer in any order."""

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
_CHANGED = """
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
    """If two facts have the same key, the greater one wins. Clock times play no part."""

    key: str
    version: int
    # `canonical` writes this text.
    body: str
    topic: str


def canonical(value: object) -> str:
    """Returns JSON that is the same text on every table."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"), allow_nan=False)


class Facts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def under(self, pattern: str) -> list[Fact]:
        """Returns the facts of one topic, or of those that a pattern such as `boxes/*` matches."""
        query = "SELECT key, version, body, topic FROM facts WHERE topic GLOB ? ORDER BY topic, key"
        return [Fact(*row) for row in self._database.read(query, pattern)]

    def revision(self) -> int:
        return int(self._database.read("SELECT ifnull(max(id), 0) FROM facts")[0][0])

    def topics(self, since: int = 0) -> set[str]:
        """Returns the topics that changed after a revision."""
        query = "SELECT DISTINCT +topic FROM facts WHERE id > ?"
        return {topic for (topic,) in self._database.read(query, since)}

    @contextmanager
    def writing_briefly(self) -> Iterator[sqlite3.Connection]:
        """Runs a transaction and then sleeps as long, so that a waiting move can get the lock."""
        with self._database.writing() as db:
            began = time.monotonic()
            yield db
        time.sleep(time.monotonic() - began)

    def merge(self, facts: Iterable[Fact]) -> None:
        """Merges facts in. Those that are already known take no lock and write nothing."""
        if changed := self._database.read(_CHANGED, json.dumps(list(facts))):
            with self.writing_briefly() as db:
                self.merge_in(db, map(Fact._make, changed))

    def merge_in(self, db: sqlite3.Connection, facts: Iterable[Fact]) -> None:
        """Merges in one statement, since beside a busy thread each one waits for the GIL."""
        query = f"REPLACE INTO facts (key, version, body, topic) {_CHANGED}"
        db.execute(query, [json.dumps(sorted(facts))])

    def version_under(self, pattern: str) -> tuple[int, int | None]:
        """Returns a value that changes whenever `under(pattern)` does."""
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
        """Returns the id and the name of every other table."""
        return self._database.read("SELECT * FROM other_tables WHERE id != ?", table)

    def remember_table(self, table: str, name: str) -> None:
        """Keeps a table on the floor page while it is off, even if the broker has forgotten it."""
        if self._database.read("SELECT name FROM other_tables WHERE id = ?", table) != [(name,)]:
            with self._database.writing() as db:
                db.execute("REPLACE INTO other_tables VALUES (?, ?)", (table, name))

    def forget_table(self, table: str) -> None:
        with self._database.writing() as db:
            db.execute("DELETE FROM other_tables WHERE id = ?", (table,))
