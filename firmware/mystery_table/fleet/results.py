"""Turns this table's finished games into facts. The saved games are themselves the queue.

A result's key is its game's UUID, and its version is the length of the game's record. A record only
grows, even by an undo, so the latest result has the highest version.
"""

import json
import logging

from mystery_engine.game import Malformed
from mystery_table.fleet.messages import checked_fact, results_topic
from mystery_table.store.fleet import Facts
from mystery_table.store.results import Unshared, mark_shared, of_people, oldest_open, unshared
from mystery_table.store.store import Store

log = logging.getLogger(__name__)

GAMES_PER_TOPIC = 50


class Results:
    def __init__(self, store: Store) -> None:
        self._database = store.database
        self._oldest = 0

    def notice(self) -> None:
        oldest = oldest_open(self._database)
        rows = unshared(self._database, min(self._oldest, oldest), GAMES_PER_TOPIC)
        # The transactions are short, because the table may be waiting to save a move.
        for start in range(0, len(rows), GAMES_PER_TOPIC):
            self._keep(rows[start : start + GAMES_PER_TOPIC])
        self._oldest = oldest

    def _keep(self, rows: list[Unshared]) -> None:
        changed = {}
        for first, uuid, length, final in rows:
            try:
                body = of_people(json.loads(final)) if final else None
                changed[uuid] = checked_fact(results_topic(first), uuid, length, body)
            except (Malformed, ValueError) as error:
                log.warning("Game %s cannot be shared: %s", uuid, error)
        facts = Facts(self._database)
        with facts.writing_briefly() as db:
            facts.merge_in(db, changed.values())
            mark_shared(db, changed)
