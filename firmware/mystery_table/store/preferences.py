"""Stores what staff choose on the table itself. The wiring is in the settings file instead."""

import json
from dataclasses import dataclass
from typing import Generic, TypeVar

from mystery_table.store.database import Database

SCHEMA = """
CREATE TABLE IF NOT EXISTS preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
"""

T = TypeVar("T")


@dataclass(frozen=True)
class Preference(Generic[T]):
    """Each preference is declared beside the code that uses it, and may hold any JSON value."""

    name: str
    default: T


class Preferences:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, preference: Preference[T]) -> T:
        rows = self._database.read("SELECT value FROM preferences WHERE name = ?", preference.name)
        try:
            value: T = json.loads(rows[0][0]) if rows else preference.default
        except ValueError:
            raise self._database.damage(f"'{preference.name}' is garbled") from None
        return value

    def set(self, preference: Preference[T], value: T) -> None:
        with self._database.writing() as db:
            db.execute(
                "INSERT OR REPLACE INTO preferences VALUES (?, ?)",
                (preference.name, json.dumps(value)),
            )
