"""Counts refusals, undos and sightings, and saves them in batches so that no tap waits for it."""

import logging
from collections import Counter

from mystery_table.store.errors import NotSaved
from mystery_table.store.usage import Usage

log = logging.getLogger(__name__)


class UsageLog:
    def __init__(self, usage: Usage) -> None:
        self._usage = usage
        self._slips = Counter[tuple[str, str]]()
        self._seen: set[str] = set()

    def slipped(self, game: str, rule: str) -> None:
        self._slips[game, rule] += 1

    def saw(self, uid: str) -> None:
        self._seen.add(uid)

    def save(self) -> None:
        """What cannot be saved is kept for next time: figures are not worth a message."""
        if not self._slips and not self._seen:
            return
        try:
            self._usage.add(self._slips, self._seen)
        except NotSaved as error:
            log.warning("The usage figures were not saved: %s", error)
        else:
            self._slips.clear()
            self._seen.clear()
