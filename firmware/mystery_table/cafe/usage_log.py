"""Counts refusals, undos and sightings, and saves them in batches so that no tap waits for it."""

import logging
from collections import Counter

from mystery_table.store.errors import NotSaved
from mystery_table.store.usage import UNDO, Usage
from mystery_table.views import Outcome, Tone

log = logging.getLogger(__name__)


class UsageLog:
    def __init__(self, usage: Usage) -> None:
        self._usage = usage
        self._slips = Counter[tuple[str, str]]()
        self._seen: set[str] = set()

    def count(self, game: str, outcome: Outcome) -> None:
        if outcome.took_back:
            self._slips[game, UNDO] += 1
        elif (note := outcome.note) and note.tone is Tone.REFUSED and note.rule:
            self._slips[game, note.rule] += 1

    def saw(self, uid: str) -> None:
        self._seen.add(uid)

    def save(self) -> None:
        """Saves the counts. A failure is only logged, and they wait for next time."""
        if not self._slips and not self._seen:
            return
        try:
            self._usage.add(self._slips, self._seen)
        except NotSaved as error:
            log.warning("The usage figures were not saved: %s", error)
        else:
            self._slips.clear()
            self._seen.clear()
