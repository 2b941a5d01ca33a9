"""The boxes: which piece each tag is stuck to, and which pieces are missing."""

import sqlite3
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from typing import NamedTuple

from mystery_table.store.database import Database

SCHEMA = """
-- A box is its name, and lasts while it has a row. A piece with nothing to tell has none.
CREATE TABLE IF NOT EXISTS pieces (
    box TEXT NOT NULL,
    game TEXT NOT NULL,
    piece TEXT NOT NULL,
    uid TEXT UNIQUE,
    missing INTEGER NOT NULL,
    PRIMARY KEY (box, game, piece)
) WITHOUT ROWID;
-- This holds every column again, so that SQLite's own check notices a byte that has changed.
CREATE INDEX IF NOT EXISTS pieces_again ON pieces (missing, uid);
CREATE TABLE IF NOT EXISTS pieces_revision (id INTEGER PRIMARY KEY, number INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS staff_cards (uid TEXT PRIMARY KEY) WITHOUT ROWID;
"""

# This box holds the virtual table's pieces. It is never listed, counted, exported or shared.
VIRTUAL_BOX = "Virtual box"


@dataclass(frozen=True)
class Tagged:
    """One physical piece."""

    box: str
    game: str
    piece: str


class Row(NamedTuple):
    """Holds all that is known of one piece. A row with no UID that is not missing is deleted."""

    box: str
    game: str
    piece: str
    uid: str | None = None
    missing: bool = False

    @property
    def tagged(self) -> Tagged:
        return Tagged(self.box, self.game, self.piece)


class InUse(Exception):
    """A tag belongs to another piece or, with no `owner`, is a staff card."""

    def __init__(self, uid: str, owner: Tagged | None) -> None:
        holder = f"on {owner.piece} in {owner.box}" if owner else "a staff card"
        super().__init__(f"the tag {uid} is {holder}")
        self.uid, self.owner = uid, owner


class Tags:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, uid: str) -> Tagged | None:
        row = self._row_of(uid)
        return row.tagged if row else None

    def tapped(self, uid: str) -> Tagged | None:
        """Finds a tag that is on the reader, and clears its piece's mark if it was missing."""
        row = self._row_of(uid)
        if row and row.missing:
            self.mark([row.tagged], missing=False)
        return row.tagged if row else None

    def row(self, piece: Tagged) -> Row:
        rows = self._select("box = ? AND game = ? AND piece = ?", *astuple(piece))
        return rows[0] if rows else Row(*astuple(piece))

    def rows(self, box: str | None = None) -> list[Row]:
        """Returns the rows of one box, or of every real box."""
        return self._select("box = ?", box) if box else self._select("box != ?", VIRTUAL_BOX)

    def boxes(self) -> list[str]:
        """Returns the names of the real boxes."""
        query = "SELECT DISTINCT box FROM pieces WHERE box != ? ORDER BY box"
        return [name for (name,) in self._database.read(query, VIRTUAL_BOX)]

    def missing(self, box: str, game: str) -> frozenset[str]:
        rows = self._select("box = ? AND game = ? AND missing", box, game)
        return frozenset(row.piece for row in rows)

    def revision(self) -> int:
        """Rises whenever `rows()` changes, whichever process changed it."""
        rows = self._database.read("SELECT number FROM pieces_revision")
        return int(rows[0][0]) if rows else 0

    def mark(self, pieces: Iterable[Tagged], *, missing: bool) -> None:
        """A missing piece keeps its tag, so that it is known when it turns up."""
        with self._database.writing() as db:
            for piece in pieces:
                self._put(db, self.row(piece)._replace(missing=missing))

    def apply(self, rows: Iterable[Row]) -> None:
        """Stores all the rows or none. A tag is taken from whichever piece had it.

        A staff card stays a staff card, so a piece that claims its tag is left without one.
        """
        changes = [row for row in rows if row != self.row(row.tagged)]
        if changes:
            with self._database.writing() as db:
                self.apply_in(db, changes)

    def apply_in(self, db: sqlite3.Connection, rows: Iterable[Row]) -> None:
        """Like `apply`, inside the caller's transaction."""
        for row in rows:
            uid = None if row.uid and self.is_staff_card(row.uid) else row.uid
            if uid and (owner := self.find(uid)) and owner != row.tagged:
                self._put(db, self.row(owner)._replace(uid=None))
            self._put(db, row._replace(uid=uid))

    def staff_cards(self) -> list[str]:
        return [uid for (uid,) in self._database.read("SELECT uid FROM staff_cards")]

    def is_staff_card(self, uid: str) -> bool:
        return bool(self._database.read("SELECT 1 FROM staff_cards WHERE uid = ?", uid))

    def set_staff_cards(self, uids: Iterable[str]) -> None:
        """Replaces the staff cards. Raises `InUse` for a tag that is on a piece."""
        with self._database.writing() as db:
            db.execute("DELETE FROM staff_cards")
            for uid in uids:
                if owner := self.find(uid):
                    raise InUse(uid, owner)
                db.execute("INSERT OR IGNORE INTO staff_cards VALUES (?)", (uid,))

    def _row_of(self, uid: str) -> Row | None:
        """Reads the index and then the table, so a changed byte never passes for another piece."""
        for piece in self._database.read("SELECT box, game, piece FROM pieces WHERE uid = ?", uid):
            if (row := self.row(Tagged(*piece))).uid != uid:
                raise self._database.damage("its tags are garbled")
            return row
        return None

    def _select(self, where: str, *values: object) -> list[Row]:
        query = f"SELECT * FROM pieces WHERE {where} ORDER BY box, game, piece"
        return [
            Row(box, game, piece, uid, bool(missing))
            for box, game, piece, uid, missing in self._database.read(query, *values)
        ]

    def _put(self, db: sqlite3.Connection, row: Row) -> None:
        if row == (before := self.row(row.tagged)):
            return
        if row.uid and row.uid != before.uid:
            # A tag has sat out no games from before it was on its piece.
            query = "REPLACE INTO sightings SELECT ?, ifnull(max(id), 0) FROM games"
            db.execute(query, (row.uid,))
        db.execute("DELETE FROM pieces WHERE box = ? AND game = ? AND piece = ?", row[:3])
        if row.uid or row.missing:
            db.execute("INSERT INTO pieces VALUES (?, ?, ?, ?, ?)", row)
        if row.box != VIRTUAL_BOX:
            db.execute(
                "INSERT INTO pieces_revision VALUES (1, 1)"
                " ON CONFLICT (id) DO UPDATE SET number = number + 1"
            )
