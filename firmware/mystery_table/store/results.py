"""The results of games, as this table saved them and as the café knows them."""

import json
import sqlite3
from collections.abc import Iterable
from typing import Any, NamedTuple

from mystery_table.store.database import Database
from mystery_table.store.fleet import WITHDRAWN
from mystery_table.store.games import Origin, State

# The games of which this table knows more than the facts do. One statement, so one snapshot.
_UNSHARED = f"""
SELECT games.id, uuid, json_quote(uuid) AS key, outcome,
    (SELECT max(number) FROM entries WHERE game = games.id) AS length
FROM games LEFT JOIN facts ON facts.key = json_quote(uuid)
WHERE +origin = '{Origin.TABLE}' AND length > ifnull(version, 0)
    AND (outcome IS NOT NULL OR body != '{WITHDRAWN}' AND uuid IN shared_games)
"""
# Named after its first game rather than after the table, a topic is the same on a restored copy.
_FIRST = "SELECT uuid FROM games WHERE id >= unshared.id - unshared.id % ? ORDER BY id LIMIT 1"
# Each game once: as this table saved it if that is news, or else as the café knows it.
_RESULTS = f"""
WITH unshared AS MATERIALIZED ({_UNSHARED}), results (body) AS (
    SELECT outcome FROM unshared UNION ALL
    SELECT body FROM facts WHERE +topic GLOB 'results/*' AND key NOT IN (SELECT key FROM unshared)
)
SELECT body FROM results
WHERE json_extract(body, '$.game') = ? AND json_extract(body, '$.ending') != 'called_off'
"""


class Unshared(NamedTuple):
    # The UUID of the first game of its batch.
    first: str
    uuid: str
    # Of its record, in lines.
    length: int
    # As JSON. None if the game's end was taken back.
    final_score: str | None


def results_of(database: Database, game: str) -> list[dict[str, Any]]:
    """Of every game that was played to its end, at any table."""
    return [json.loads(body) for (body,) in database.read(_RESULTS, game)]


def oldest_open(database: Database) -> int:
    """No game before this one can change without first being opened again."""
    [(oldest,)] = database.read(
        "SELECT min(id) FROM (SELECT max(id) AS id FROM games UNION ALL"
        " SELECT id FROM games WHERE origin = ? AND state IN (?, ?))",
        *(Origin.TABLE, State.OPEN, State.PARKED),
    )
    return int(oldest or 0)


def unshared(database: Database, since: int, batch: int) -> list[Unshared]:
    query = (
        f"SELECT ({_FIRST}), uuid, length, outcome FROM ({_UNSHARED} AND games.id >= ?) AS unshared"
    )
    return [Unshared(*row) for row in database.read(query, batch, since)]


def mark_shared(db: sqlite3.Connection, uuids: Iterable[str]) -> None:
    query = "INSERT OR IGNORE INTO shared_games SELECT value FROM json_each(?)"
    db.execute(query, [json.dumps(list(uuids))])
