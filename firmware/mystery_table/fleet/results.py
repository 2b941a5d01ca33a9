"""Turns this table's finished games into facts. The saved games are themselves the queue.

A result's key is its game's UUID, and its version is the length of the game's record. A record
only grows, even by an undo, so the latest word on a game has the highest version.
"""

import json
import logging

from mystery_engine.game import Malformed
from mystery_table.fleet.messages import checked_fact, results_topic
from mystery_table.store.fleet import WITHDRAWN, Facts
from mystery_table.store.games import Origin, State
from mystery_table.store.store import Store

log = logging.getLogger(__name__)

GAMES_PER_TOPIC = 50
# The games of which this table knows more than the facts do. One statement, so one snapshot.
UNSHARED = f"""
SELECT games.id, uuid, json_quote(uuid) AS key, outcome,
    (SELECT max(number) FROM entries WHERE game = games.id) AS length
FROM games LEFT JOIN facts ON facts.key = json_quote(uuid)
WHERE +origin = '{Origin.TABLE}' AND length > ifnull(version, 0)
    AND (outcome IS NOT NULL OR body != '{WITHDRAWN}' AND uuid IN shared_games)
"""
# Named after its first game rather than after the table, a topic is the same on a restored copy.
_FIRST = "SELECT uuid FROM games WHERE id >= unshared.id - unshared.id % ? ORDER BY id LIMIT 1"


class Results:
    def __init__(self, store: Store) -> None:
        self._database = store.database
        # No game before this one can change without first being opened again.
        self._oldest = 0

    def notice(self) -> None:
        [(oldest,)] = self._database.read(
            "SELECT min(id) FROM (SELECT max(id) AS id FROM games UNION ALL"
            " SELECT id FROM games WHERE origin = ? AND state IN (?, ?))",
            *(Origin.TABLE, State.OPEN, State.PARKED),
        )
        rows = self._database.read(
            f"SELECT ({_FIRST}), uuid, length, outcome"
            f" FROM ({UNSHARED} AND games.id >= ?) AS unshared",
            *(GAMES_PER_TOPIC, min(self._oldest, oldest or 0)),
        )
        # In short transactions, as the table may be waiting to save a move.
        for start in range(0, len(rows), GAMES_PER_TOPIC):
            self._keep(rows[start : start + GAMES_PER_TOPIC])
        self._oldest = oldest or 0

    def _keep(self, rows: list[tuple[str, str, int, str | None]]) -> None:
        news = {}
        for first, uuid, length, outcome in rows:
            try:
                body = json.loads(outcome or WITHDRAWN)
                news[uuid] = checked_fact(results_topic(first), uuid, length, body)
            except (Malformed, ValueError) as error:
                log.warning("Game %s cannot be shared: %s", uuid, error)
        facts = Facts(self._database)
        with facts.writing_briefly() as db:
            facts.merge_in(db, news.values())
            query = "INSERT OR IGNORE INTO shared_games SELECT value FROM json_each(?)"
            db.execute(query, [json.dumps(list(news))])
