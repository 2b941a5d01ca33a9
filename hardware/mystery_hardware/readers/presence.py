"""Turns many sightings of a tag into one arrival."""

from dataclasses import dataclass

from mystery_hardware.events import PersonalTag, Tap
from mystery_hardware.readers.iso14443 import Tag

# Long enough to ride out lost replies; short enough that lifting a piece for a second renews it.
GONE_AFTER = 0.6
# Time alone is no proof: a busy Pi may not have looked for a second, and then lose one reply.
GONE_AFTER_MISSES = 5


def arrival(tag: Tag) -> Tap | PersonalTag:
    return PersonalTag() if tag.personal else Tap(tag.uid.hex().upper())


@dataclass
class _Stay:
    tag: Tag
    last_seen: float
    misses: int = 0


class Presence:
    def __init__(self) -> None:
        # By event and not by UID, because a phone makes up a new UID every time that it is woken.
        self._stays: dict[Tap | PersonalTag, _Stay] = {}

    @property
    def tags(self) -> list[Tag]:
        """Those that are, or were a moment ago, on the reader."""
        return [stay.tag for stay in self._stays.values()]

    @property
    def in_doubt(self) -> bool:
        """A tag has been missed, but not yet so often that lost replies cannot explain it."""
        return any(0 < stay.misses < GONE_AFTER_MISSES for stay in self._stays.values())

    def saw(self, tag: Tag, now: float) -> bool:
        """True if this is a new arrival."""
        event = arrival(tag)
        arrived = event not in self._stays
        self._stays[event] = _Stay(tag, now)
        return arrived

    def saw_only(self, tags: list[Tag], now: float) -> None:
        """Any other tag was looked for and missed."""
        for event, stay in list(self._stays.items()):
            stay.misses += 1
            if stay.misses >= GONE_AFTER_MISSES and now - stay.last_seen >= GONE_AFTER:
                del self._stays[event]
        for tag in tags:
            self.saw(tag, now)

    def could_not_tell(self, now: float) -> None:
        """A garbled answer is no proof that anything has left, nor that anything is back."""
        for stay in self._stays.values():
            if stay.misses < GONE_AFTER_MISSES:
                stay.last_seen = now
