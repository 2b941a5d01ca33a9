"""What this table owes the broker: every topic whose retained copy is not what the table knows.

That one rule sends a new result, refills an empty broker, and mends a topic that was overwritten
with old news or with rubbish. Nothing is ever marked as sent, so nothing can be marked wrongly.
"""

import logging
from collections.abc import Iterable
from hashlib import sha256
from random import Random

from mystery_table.fleet.messages import SIZE_LIMIT, read_facts, write_facts
from mystery_table.store.fleet import Facts

log = logging.getLogger(__name__)

# Any table could mend a topic. Each waits up to this long, and mostly finds it done.
REPAIR_SECONDS = 1.0


class Ledger:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._random = Random()
        self._retained: dict[str, bytes] = {}
        self._due: dict[str, float] = {}

    def hear(self, topic: str, payload: bytes, now: float) -> None:
        """Raises `Malformed`, having kept nothing of the message."""
        self._retained[topic] = sha256(payload).digest()
        # The topic becomes a pattern, so it must not hold a pattern's marks.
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
        """A message that the caller must now publish."""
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
