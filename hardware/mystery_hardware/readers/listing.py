"""Reports taps from readers that talk to the tags themselves, and list those that they find."""

from collections.abc import Callable
from typing import Protocol

from mystery_hardware.clock import Clock
from mystery_hardware.events import Crowded, Listener
from mystery_hardware.readers.faults import RETRY_EVERY, Health, ReaderError
from mystery_hardware.readers.iso14443 import Garbled, Tag
from mystery_hardware.readers.presence import GONE_AFTER, Noise, Presence, arrival
from mystery_hardware.readers.reader import SURVEY_LOOKS

# When two pieces are lifted together, one leaves a moment later and must not count as a tap.
ALONE_FOR = 0.2


class TagLister(Protocol):
    name: str
    # This many seconds pass between looks.
    rest: float
    # A list of this length may have left others out.
    most: int | None

    def tags(self) -> list[Tag]:
        """Raises `Garbled` if something is there that cannot be read, or a `ReaderError`."""

    def close(self) -> None: ...


class ListingReader:
    """Reports each piece that arrives.

    One that is there at the first poll, or when a fault clears, needs `report_resting`.
    """

    def __init__(
        self,
        open_lister: Callable[[], TagLister],
        clock: Clock,
        listener: Listener,
        *,
        report_resting: bool = False,
    ) -> None:
        self._open_lister, self._clock, self._listener = open_lister, clock, listener
        self._report_resting = report_resting
        self._presence, self._noise, self.health = Presence(), Noise(), Health(listener)
        self._lister: TagLister | None = None
        self._survey_left = SURVEY_LOOKS
        self._crowded_at = -GONE_AFTER

    def poll(self) -> float:
        was_open = self._lister is not None
        try:
            lister = self._lister = self._lister or self._open_lister()
            self._look(lister)
        except ReaderError as error:
            self.close()
            self._presence.could_not_tell(self._clock.now())
            if was_open:
                # A reader that failed once is back at the next try, so no fault is reported.
                return 0
            self._survey_left = SURVEY_LOOKS
            self.health.failed(error)
            return RETRY_EVERY
        self.health.found = lister.name
        self.health.works()
        return lister.rest

    def close(self) -> None:
        lister, self._lister = self._lister, None
        if lister:
            lister.close()

    def _look(self, lister: TagLister) -> None:
        try:
            tags = lister.tags()
        except Garbled:
            self._presence.could_not_tell(now := self._clock.now())
            if self._noise.heard(now):
                self._listener(Crowded())
            return
        now, known = self._clock.now(), set(map(arrival, self._presence.tags))
        # These are keyed by event, because a phone may answer under two made-up UIDs.
        new = {arrival(tag): tag for tag in tags if arrival(tag) not in known}
        full = len(tags) == lister.most
        if tags:
            self._noise.understood()
        if self._survey_left and not self._report_resting:
            self._survey_left -= 1
        elif len(new) > 1 or (new and now - self._crowded_at < ALONE_FOR):
            self._crowd(len(new), now)
            tags = [tag for tag in tags if arrival(tag) in known]
        else:
            for event in new:
                self._listener(event)
        if full:
            self._presence.could_not_tell(now)
            for tag in tags:
                self._presence.saw(tag, now)
        else:
            self._presence.saw_only(tags, now)

    def _crowd(self, newcomers: int, now: float) -> None:
        if newcomers > 1:
            if now - self._crowded_at >= GONE_AFTER:
                self._listener(Crowded())
            self._crowded_at = now
