"""Tracks what keeps the pages from being live just now, and since when."""

import time
from collections.abc import Callable, Iterator
from enum import Enum
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from mystery_engine.phrase import Text, say
from mystery_table.fleet.link import Link
from mystery_table.fleet.settings import read_settings
from mystery_table.store.preferences import Preferences
from mystery_table.store.restoring import is_restoring
from mystery_table.store.status import STUCK_AFTER, is_stuck, read_status

_HALF_A_DAY = 12 * 3600


class Cause(Enum):
    """Each cause says what is wrong, and what follows from it."""

    STOPPED = (
        say("The table is not running."),
        say("No game is lost. Play goes on when the table is back."),
    )
    STUCK = (say("The table has stopped responding."), say("No game is lost. Tell the staff."))
    RESTORING = (say("The table is restoring a backup."), say("Leave it switched on."))
    UNREADABLE = (say("The saved games cannot be read just now."), say("Tell the staff."))
    READER = (
        say("The table's reader is not working."),
        say("Tell the staff. To play on, hold UNDO and choose pieces by hand."),
    )
    BROKER = (
        say("This table is out of touch with the others."),
        say("Leaders and Boxes lack what the other tables have done since."),
    )

    @property
    def stops_play(self) -> bool:
        return self not in (Cause.READER, Cause.BROKER)


class Trouble(NamedTuple):
    cause: Cause
    # This is by the monotonic clock, because a Pi's wall clock jumps.
    began: float
    # This is False if the trouble was already there when the server started.
    seen_beginning: bool


class Watch:
    """Checks for trouble each second, so its start is known even if no page was open."""

    def __init__(self, data: Path, link: Link, now: Callable[[], float]) -> None:
        self._data, self._link, self._now = data, link, now
        self._known: dict[Cause, Trouble] | None = None
        self._one_at_a_time = Lock()

    def look(self, preferences: Preferences | None) -> list[Trouble]:
        """`preferences` is None if the database cannot be read."""
        with self._one_at_a_time:
            known, troubles = self._known or {}, {}
            for cause in self._causes(preferences):
                began = self._now() - STUCK_AFTER * (cause is Cause.STUCK)
                troubles[cause] = known.get(cause) or Trouble(cause, began, self._known is not None)
            self._known = troubles
            return list(troubles.values())

    def age(self, trouble: Trouble) -> float:
        return self._now() - trouble.began

    def since(self, trouble: Trouble, clock_time: str = "") -> Text:
        """Says when it began, by the table's clock unless the browser is to fill in the time."""
        age = self.age(trouble)
        form = "%H:%M" if age < _HALF_A_DAY else "%Y-%m-%d %H:%M"
        when = clock_time or time.strftime(form, time.localtime(time.time() - age))
        if trouble.seen_beginning:
            return say("Since {time}.", time=when)
        return say("Since {time} or earlier.", time=when)

    def _causes(self, preferences: Preferences | None) -> Iterator[Cause]:
        if not (status := read_status(self._data)):
            yield Cause.RESTORING if is_restoring(self._data) else Cause.STOPPED
        elif is_stuck(self._data):
            yield Cause.STUCK
        elif status.reader_fault:
            yield Cause.READER
        if preferences is None:
            yield Cause.UNREADABLE
        elif read_settings(preferences).broker and not self._link.caught_up:
            yield Cause.BROKER
