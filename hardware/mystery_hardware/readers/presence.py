"""Turns many sightings of a tag into one arrival."""

# Long enough to ride out lost replies; short enough that lifting a piece for a second renews it.
GONE_AFTER = 0.6


class Presence:
    def __init__(self) -> None:
        self._last_seen: dict[object, float] = {}

    def saw(self, thing: object, now: float) -> bool:
        """True if this is a new arrival."""
        self.saw_nothing_else(now, thing)
        arrived = thing not in self._last_seen
        self._last_seen[thing] = now
        return arrived

    def saw_nothing_else(self, now: float, but: object = None) -> None:
        self._last_seen = {
            thing: seen
            for thing, seen in self._last_seen.items()
            if thing == but or now - seen < GONE_AFTER
        }

    def could_not_tell(self, now: float) -> None:
        """A garbled answer is no proof that anything has left."""
        self._last_seen = dict.fromkeys(self._last_seen, now)
