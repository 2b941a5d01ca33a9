"""The results of games, as this table saved them and as the café knows them."""

import json
import sqlite3
from collections.abc import Iterable
from enum import Enum, auto
from typing import Any, NamedTuple, TypeAlias

from mystery_table.store.database import Database, suspect
from mystery_table.store.errors import Damaged
from mystery_table.store.fleet import WITHDRAWN
from mystery_table.store.games import Origin, State

# This selects games with changes not yet in the shared facts. One statement reads one snapshot.
_UNSHARED = f"""
SELECT games.id, uuid, json_quote(uuid) AS key, outcome,
    (SELECT max(number) FROM entries WHERE game = games.id) AS length
FROM games LEFT JOIN facts ON facts.key = json_quote(uuid)
WHERE +origin = '{Origin.TABLE}' AND length > ifnull(version, 0)
    AND (outcome IS NOT NULL OR body != '{WITHDRAWN}' AND uuid IN shared_games)
"""
# A topic is named after its first game, not its table, so it is the same on a restored copy.
_FIRST = "SELECT uuid FROM games WHERE id >= unshared.id - unshared.id % ? ORDER BY id LIMIT 1"
_BATCH = 1000
# This selects each game once. This table's copy wins if it has not been shared yet.
_EVERY_BATCH = f"""
WITH RECURSIVE unshared AS MATERIALIZED ({_UNSHARED} AND games.id >= ?), starts (start) AS (
    VALUES (0) UNION ALL
    SELECT (SELECT min(id) FROM facts WHERE id >= start + {_BATCH}) FROM starts WHERE start NOT NULL
)
SELECT CAST(group_concat(outcome) AS BLOB) FROM unshared GROUP BY id / {_BATCH} UNION ALL
SELECT (
    SELECT CAST(group_concat(body) AS BLOB) FROM facts WHERE id >= start AND id < start + {_BATCH}
    AND +topic GLOB 'results/*' AND key NOT IN (SELECT key FROM unshared)
) FROM starts
"""
_OWN_BATCHES = f"""
WITH RECURSIVE starts (start) AS (
    VALUES (0) UNION ALL
    SELECT start + {_BATCH} FROM starts WHERE start + {_BATCH} <= (SELECT max(id) FROM games)
)
SELECT (
    SELECT CAST(group_concat(outcome) AS BLOB) FROM games
    WHERE id >= start AND id < start + {_BATCH} AND +origin = '{Origin.TABLE}'
) FROM starts
"""
# This follows the game's id in the result of a co-operative game.
TOGETHER = "+together"
# These follow a result's ending, and give its ghosts' levels and the winners of a match.
_GHOSTS, _MATCH = "+ghosts:", "+match:"
Result: TypeAlias = dict[str, Any]


class Scope(Enum):
    """Says whose results are wanted."""

    TABLE = auto()
    CAFE = auto()


class Unshared(NamedTuple):
    # This is the UUID of the first game in its batch.
    first: str
    uuid: str
    # This counts the lines of its record.
    length: int
    # This is JSON, or None if the game's end was taken back.
    final_score: str | None


def result_batches(database: Database, scope: Scope = Scope.CAFE) -> list[bytes]:
    """Returns all results, for `read_batch`. A batch's bytes change only if its games do."""
    if scope is Scope.TABLE:
        rows = database.read(_OWN_BATCHES)
    else:
        rows = database.read(_EVERY_BATCH, min(_last_shared(database), oldest_open(database)))
    return [batch for (batch,) in rows if batch]


def _last_shared(database: Database) -> int:
    """Games are shared in order, so all closed games before this one have been shared."""
    query = "SELECT id FROM games WHERE +uuid IN shared_games ORDER BY id DESC LIMIT 1"
    return next((game for (game,) in database.read(query)), 0)


def read_batch(database: Database, batch: bytes) -> list[Result]:
    """Returns the results of the batch's games that were played to their end."""
    try:
        results = json.loads(b"[%b]" % batch)
    except ValueError as error:
        suspect(database.path)
        raise Damaged(f"{database.path} is damaged: {error}") from error
    return [of_people(one) for one in results if one and one["ending"] != "called_off"]


def of_people(final: Result) -> Result:
    """Returns a final score without its ghosts and spare hands. It uses only fields that every
    release knows, because a table that dropped a new one would disagree for ever."""
    if final.get("together"):
        final = final | {"game": final["game"] + TOGETHER, "together": False}
    if not (final.get("ghosts") or final.get("spare") or final.get("match_won")):
        return final
    ghosts = (seat for seat, level in enumerate(final.get("ghosts", ()), 1) if level)
    nobody = {*ghosts, *final.get("spare", ())}
    seats = [seat for seat in range(1, len(final["players"]) + 1) if seat not in nobody]
    ending, levels = final["ending"], {*final.get("ghosts", ())} - {""}
    if levels and ending != "called_off":
        ending += _GHOSTS + ",".join(sorted(levels))
    if champions := final.get("match_won"):
        ending += _MATCH + ",".join(str(at) for at, one in enumerate(seats, 1) if one in champions)
    return final | {
        "ending": ending,
        "match_won": [],
        "players": [final["players"][seat - 1] for seat in seats],
        "scores": [final["scores"][seat - 1] for seat in seats],
        "winners": [at for at, seat in enumerate(seats, 1) if seat in final["winners"]],
        "ghosts": [],
        "spare": [],
    }


def ghost_levels(result: Result) -> list[str]:
    return _listed_after(_GHOSTS, result["ending"]) or []


def champions_of(result: Result) -> list[str] | None:
    """Returns who won a match with this game: [] if a ghost did, and None if nobody did."""
    if (seats := _listed_after(_MATCH, result["ending"])) is None:
        return None
    return [name for seat, name in enumerate(result["players"], 1) if str(seat) in seats]


def _listed_after(mark: str, ending: str) -> list[str] | None:
    return ending.partition(mark)[2].partition("+")[0].split(",") if mark in ending else None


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
