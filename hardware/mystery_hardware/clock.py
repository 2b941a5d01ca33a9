"""Time is passed in, so that tests can skip waits and a jumping wall clock changes nothing."""

import time
from typing import Protocol


class Clock(Protocol):
    def now(self) -> float:
        """Returns the seconds since some fixed moment. It never goes back."""

    def sleep(self, seconds: float) -> None: ...


class RealClock:
    def now(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)


class Interval:
    """Times occasional work inside a function that is called all the time."""

    def __init__(self, clock: Clock, seconds: float) -> None:
        self._clock, self._seconds = clock, seconds
        self._due = clock.now()

    def due(self) -> bool:
        """Returns True at the first call, and then once in each interval."""
        if (now := self._clock.now()) < self._due:
            return False
        self._due = now + self._seconds
        return True


class VirtualClock:
    """Stands still until somebody sleeps on it."""

    def __init__(self) -> None:
        self._now = 0.0

    def now(self) -> float:
        return self._now

    def sleep(self, seconds: float) -> None:
        self._now += seconds
