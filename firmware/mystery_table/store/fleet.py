"""What the café's tables know together: facts that merge to one answer in any order."""

import json
import sqlite3
from collections.abc import Iterable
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

    def merge(self, facts: Iterable[Fact]) -> None:
        """Old news takes no lock and writes nothing."""
        if news := [fact for fact in facts if self._is_news(fact)]:
            with self._database.writing() as db:
                self.merge_in(db, news)

    def merge_in(self, db: sqlite3.Connection, facts: Iterable[Fact]) -> None:
        for fact in filter(self._is_news, facts):
            db.execute("REPLACE INTO facts (key, version, body, topic) VALUES (?, ?, ?, ?)", fact)

    def _is_news(self, fact: Fact) -> bool:
        query = "SELECT key, version, body, topic FROM facts WHERE key = ?"
        return all(fact > known for known in self._database.read(query, fact.key))
