"""Tracks the topics to publish: those whose copy at the broker differs from this table's.

That one rule sends a new result, refills an empty broker, and repairs a topic that holds old data
or rubbish. Nothing is ever marked as sent, so nothing can be marked wrongly.
"""

import logging
from collections.abc import Iterable
from hashlib import sha256
from random import Random

from mystery_table.fleet.messages import SIZE_LIMIT, read_facts, write_facts
from mystery_table.store.fleet import Facts

log = logging.getLogger(__name__)

# Any table can repair a topic. Each waits up to this long, in case another does it first.
REPAIR_SECONDS = 1.0


class Ledger:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._random = Random()
        self._retained: dict[str, bytes] = {}
        self._due: dict[str, float] = {}

    def hear(self, topic: str, payload: bytes, now: float) -> None:
        """Takes in a message, or raises `Malformed` and keeps none of it."""
        self._retained[topic] = sha256(payload).digest()
        # The topic is used as a pattern, so it must not hold wildcards.
        known = [] if set(topic) & set("*?[") else self._facts.under(topic)
        if payload == write_facts(known):
            self._due.pop(topic, None)
            return
        if known:
            self.doubt([topic], now)
        if payload:
            self._facts.merge(read_facts(topic, payload))

    def doubt(self, topics: Iterable[str], now: float) -> None:
        for topic in topics:
            self._due.setdefault(topic, now + self._random.uniform(0, REPAIR_SECONDS))

    def make_due(self, topics: Iterable[str]) -> None:
        self._due.update(dict.fromkeys(topics, 0))

    def next_due(self, now: float) -> tuple[str, bytes] | None:
        """Returns the next message that is due, which the caller must publish."""
        for when, topic in sorted((when, topic) for topic, when in self._due.items()):
            if when > now:
                break
            del self._due[topic]
            payload = write_facts(self._facts.under(topic))
            if len(payload) > SIZE_LIMIT:
                log.warning("%s is not shared: it is longer than %d bytes", topic, SIZE_LIMIT)
            elif self._retained.get(topic) != (digest := sha256(payload).digest()):
                self._retained[topic] = digest
                return topic, payload
        return None
