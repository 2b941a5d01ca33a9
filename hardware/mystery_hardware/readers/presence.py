"""Turns many sightings of a tag into one arrival."""

from dataclasses import dataclass

from mystery_hardware.events import PersonalTag, Tap
from mystery_hardware.readers.iso14443 import Tag

# This outlasts lost replies, yet a piece that is lifted for a second can be tapped again.
GONE_AFTER = 0.6
# Time alone is no proof: a busy Pi may not have looked for a second, and then lose one reply.
GONE_AFTER_MISSES = 5
# This many unreadable answers over this long cannot be just one piece on its way in.
NOISE_LASTS, NOISE_ANSWERS = 0.4, 12


def arrival(tag: Tag) -> Tap | PersonalTag:
    return PersonalTag() if tag.personal else Tap(tag.uid.hex().upper())


@dataclass
class _Stay:
    tag: Tag
    last_seen: float
    misses: int = 0


class Presence:
    def __init__(self) -> None:
        # These are keyed by event, because a phone makes up a new UID every time that it is woken.
        self._stays: dict[Tap | PersonalTag, _Stay] = {}

    @property
    def tags(self) -> list[Tag]:
        """Returns the tags that are, or were a moment ago, on the reader."""
        return [stay.tag for stay in self._stays.values()]

    @property
    def in_doubt(self) -> bool:
        """Returns whether a tag has been missed, but too few times to be sure that it has left."""
        return any(0 < stay.misses < GONE_AFTER_MISSES for stay in self._stays.values())

    def saw(self, tag: Tag, now: float) -> bool:
        """Notes a sighting, and returns whether it is a new arrival."""
        event = arrival(tag)
        arrived = event not in self._stays
        self._stays[event] = _Stay(tag, now)
        return arrived

    def saw_only(self, tags: list[Tag], now: float) -> None:
        """Notes that every other tag was looked for and missed."""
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


class Noise:
    """Stacked tags detune each other, and often answer with noise in place of a clean collision."""

    def __init__(self) -> None:
        self._since = self._last = 0.0
        self._answers = 0
        self.told = False

    def heard(self, now: float) -> bool:
        """Counts an unreadable answer. Returns True, once, when the cause must be a stack."""
        if not self._answers or now - self._last >= GONE_AFTER:
            self._since, self._answers, self.told = now, 0, False
        self._last, self._answers = now, self._answers + 1
        if self.told or self._answers < NOISE_ANSWERS or now - self._since < NOISE_LASTS:
            return False
        self.told = True
        return True

    def understood(self) -> None:
        self._answers = 0
