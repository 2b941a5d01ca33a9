"""The SQLite file: opening it, its version, and writes that wholly happen or wholly do not."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from mystery_table.store.errors import NotSaved, StoreError

VERSION = 1


class Database:
    def __init__(self, path: Path, schema: Iterable[str]) -> None:
        self.path = path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path, isolation_level=None)
            self._prepare(schema)
        except (sqlite3.Error, OSError) as error:
            raise StoreError(f"{path} cannot be opened: {error}") from error

    def read(self, query: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise StoreError(f"{self.path} cannot be read: {error}") from error

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction. When the block has ended without an error, it is on the disk."""
        try:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db
            self._db.execute("COMMIT")
        except sqlite3.Error as error:
            raise NotSaved(f"{self.path} cannot be written: {error}") from error
        finally:
            if self._db.in_transaction:
                with suppress(sqlite3.Error):
                    self._db.execute("ROLLBACK")

    def close(self) -> None:
        self._db.close()

    def _prepare(self, schema: Iterable[str]) -> None:
        [(version,)] = self.read("PRAGMA user_version")
        if version > VERSION:
            self.close()
            raise StoreError(f"{self.path} was made by a newer Mystery Table. Upgrade this one.")
        self._db.execute("PRAGMA journal_mode = WAL")
        # In WAL mode only FULL keeps a committed move through a power cut.
        self._db.execute("PRAGMA synchronous = FULL")
        self._db.execute("PRAGMA foreign_keys = ON")
        if version < VERSION:
            tables = "\n".join(schema)
            self._db.executescript(
                f"BEGIN IMMEDIATE; {tables} PRAGMA user_version = {VERSION}; COMMIT;"
            )
