"""The passwords that the database holds in the clear. No backup takes them off the table."""

import json
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from mystery_table.store.database import Database
from mystery_table.store.errors import NotSaved, StoreError

# The passwords are stored in the preferences with these names.
LINK, HOTSPOT = "fleet.link", "hotspot.password"


def leave_out(copy: Path) -> bool:
    """Removes the passwords from a copy of the database. Returns whether the broker had one."""
    link = _stored(copy).get(LINK, {})
    _rewrite(copy, {HOTSPOT: "", LINK: link and {**link, "password": "", "key": ""}}, scrub=True)
    # Nobody can type the password of tables that were paired on their screens.
    return bool(link.get("password") and not link.get("key"))


def carry_over(present: Path, copy: Path) -> bool:
    """Gives this table's passwords to a copy that is about to replace `present`. Returns whether
    the broker's was among them, which it is only if the broker, user and TLS settings match."""
    ours, link = dict[str, Any](), _stored(copy).get(LINK, {})
    with suppress(StoreError):
        ours = _stored(present)
    own = ours.get(LINK, {})
    same = all(link.get(key) == own.get(key) for key in ("broker", "user", "tls", "certificate"))
    carried = bool(same and own.get("password") and not link.get("password"))
    if own.get("key"):
        # Staff paired this very table, so it stays with the others under the backup's name.
        link, carried = own | {"name": link.get("name", "")}, True
    elif carried:
        link["password"] = own["password"]
    # A hotspot that is running goes on asking for this card's password.
    _rewrite(copy, {LINK: link} | ({HOTSPOT: ours[HOTSPOT]} if ours.get(HOTSPOT) else {}))
    return carried


def _stored(path: Path) -> dict[str, Any]:
    with closing(Database(path, read_only=True)) as database:
        query = (
            "SELECT name, value FROM preferences WHERE json_valid(value)"
            " AND (name, json_type(value)) IN (VALUES (?, 'object'), (?, 'text'))"
        )
        return {name: json.loads(value) for name, value in database.read(query, LINK, HOTSPOT)}


def _rewrite(copy: Path, values: dict[str, Any], *, scrub: bool = False) -> None:
    try:
        with closing(sqlite3.connect(copy, isolation_level=None)) as db:
            # The copy is only a draft, and a journal would double its size.
            db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            for name, value in values.items():
                if value:
                    db.execute("REPLACE INTO preferences VALUES (?, ?)", (name, json.dumps(value)))
                elif scrub:
                    db.execute("DELETE FROM preferences WHERE name = ?", (name,))
            if scrub:
                # Unused space in the file still holds old passwords.
                db.execute("VACUUM")
    except sqlite3.Error as error:
        raise NotSaved(f"a copy of the database cannot be written: {error}") from error
