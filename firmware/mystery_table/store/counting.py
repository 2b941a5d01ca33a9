"""Keeps the totals equal to the games, in the transaction that changes a game or a shared result.

Triggers list what has changed. What was counted for each game is kept, so that exactly that is
taken away again, whatever has happened to the game since.
"""

import json
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from mystery_table.store import results, usage
from mystery_table.store.database import Database
from mystery_table.store.errors import NotSaved
from mystery_table.store.games import NAMES, Origin, searchable
from mystery_table.store.results import Scope
from mystery_table.store.totals import GAMES, WINS, Amounts

log = logging.getLogger(__name__)

# One transaction counts at most this many games, so that no move waits for a long one.
AT_ONCE = 500
IS_RESULT = "topic GLOB 'results/*'"
_WHEN = {
    "game_begun": ("INSERT ON games", "new.uuid"),
    "game_changed": ("UPDATE OF id, origin, header, outcome ON games", "new.uuid"),
    "game_removed": ("DELETE ON games", "old.uuid"),
    "player_joined": (
        "INSERT ON entries WHEN new.line GLOB 'join *'",
        "(SELECT uuid FROM games WHERE id = new.game)",
    ),
    "result_heard": (f"INSERT ON facts WHEN new.{IS_RESULT}", "json_extract(new.key, '$')"),
    "result_removed": (f"DELETE ON facts WHEN old.{IS_RESULT}", "json_extract(old.key, '$')"),
}
_TRIGGERS = "".join(
    f"CREATE TRIGGER IF NOT EXISTS {name} AFTER {event}"
    f" BEGIN INSERT INTO uncounted VALUES ({uuid}); END;\n"
    for name, (event, uuid) in _WHEN.items()
)
SCHEMA = f"""
CREATE TABLE IF NOT EXISTS uncounted (uuid TEXT);
CREATE TABLE IF NOT EXISTS counted (uuid TEXT PRIMARY KEY, what TEXT NOT NULL);
{_TRIGGERS}
"""
_CHANGED = f"""
SELECT value, what, games.id, origin, games.game, outcome, {NAMES}, body, {results.IS_UNSHARED}
FROM json_each(?) LEFT JOIN counted ON counted.uuid = value LEFT JOIN games ON games.uuid = value
LEFT JOIN facts ON facts.key = json_quote(value)
"""


def count_the_rest(database: Database) -> None:
    """Counts what a restore or a recovery has added. If that fails, later writes go on with it."""
    with suppress(NotSaved):
        while database.read("SELECT 1 FROM uncounted LIMIT 1"):
            with database.writing() as db:
                catch_up(db)


def catch_up(db: sqlite3.Connection) -> None:
    waiting = db.execute("SELECT rowid, uuid FROM uncounted LIMIT ?", (AT_ONCE,)).fetchall()
    if not waiting:
        return
    uuids = json.dumps(list({uuid: None for _, uuid in waiting if uuid}))
    amounts, counted, seated = Amounts(), [], []
    for uuid, before, game_id, *row in db.execute(_CHANGED, (uuids,)).fetchall():
        origin, game, outcome, names, shared, is_unshared = row
        try:
            what = _to_count(origin, game, outcome, outcome if is_unshared else shared)
            more, less = _amounts(*what), _amounts(*json.loads(before)) if before else Amounts()
            seated += [(game_id, searchable(names))] if game_id else []
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            # A garbled result must not stop a move from being saved.
            log.error("Game %s cannot be counted: %r", uuid, error)
            continue
        amounts.update(more)
        amounts.subtract(less)
        counted.append((uuid, json.dumps(what, separators=(",", ":"))))
    db.executemany("REPLACE INTO counted VALUES (?, ?)", counted)
    db.executemany("REPLACE INTO seated VALUES (?, ?)", seated)
    _add(db, amounts)
    db.execute("DELETE FROM uncounted WHERE rowid <= ?", waiting[-1][:1])


def _to_count(
    origin: str | None, game: str | None, outcome: str | None, in_cafe: str | None
) -> tuple[Any, ...]:
    """Returns a game's part in this table's usage, and its result here and in the café."""
    final = json.loads(outcome) if outcome else None
    own = results.counted_part(final) if origin == Origin.TABLE else None
    shared = own if in_cafe is outcome else results.counted_part(json.loads(in_cafe or "null"))
    return origin and (origin, game, usage.counted_part(final)), own, shared == own or shared


def _amounts(used: Any, own: Any, shared: Any) -> Amounts:
    """`shared` is True if the café has the same result as this table."""
    amounts = usage.amounts_of(*used) if used else Amounts()
    for scope, result in (Scope.TABLE, own), (Scope.CAFE, own if shared is True else shared):
        if result:
            results.add_result(amounts, scope, *result)
    return amounts


def _add(db: sqlite3.Connection, amounts: Amounts) -> None:
    changed = [(*key, count) for key, count in amounts.items() if count]
    db.executemany(
        "INSERT INTO totals VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET count = count + excluded.count",
        changed,
    )
    db.executemany(
        "INSERT INTO standings VALUES (?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET wins = wins + excluded.wins, games = games + excluded.games",
        _merits(changed),
    )
    fallen = [row[:4] for row in changed if row[4] < 0]
    db.executemany(
        "DELETE FROM totals WHERE (subject, player, figure, detail, count) = (?, ?, ?, ?, 0)",
        fallen,
    )
    db.executemany(
        "DELETE FROM standings WHERE (subject, player, games) = (?, ?, 0)",
        (row[:2] for row in fallen),
    )


def _merits(changed: list[Any]) -> Iterator[tuple[str, str, int, int]]:
    for subject, player, figure, _, count in changed:
        if player and figure in (WINS, GAMES):
            yield subject, player, count * (figure == WINS), count * (figure == GAMES)
