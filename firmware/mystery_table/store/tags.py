"""Which piece each tag is stuck to."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass

from mystery_table.store.database import Database

SCHEMA = """
CREATE TABLE IF NOT EXISTS tags (
    uid TEXT PRIMARY KEY,
    box TEXT NOT NULL,
    game TEXT NOT NULL,
    piece TEXT NOT NULL,
    UNIQUE (box, game, piece)
) WITHOUT ROWID;
"""


@dataclass(frozen=True)
class Tagged:
    """One physical piece."""

    box: str
    game: str
    piece: str


class Tags:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, uid: str) -> Tagged | None:
        rows = self._database.read("SELECT box, game, piece FROM tags WHERE uid = ?", uid)
        return Tagged(*rows[0]) if rows else None

    def bind(self, tags: Mapping[str, Tagged]) -> None:
        """Each piece loses the tag that it had."""
        with self._database.writing() as db:
            db.executemany(
                "INSERT OR REPLACE INTO tags VALUES (?, ?, ?, ?)",
                [(uid, *astuple(tagged)) for uid, tagged in tags.items()],
            )
