"""Makes the speaker's sums wait while the table answers a tap.

Python runs one thread at a time, on any number of cores. Each step of a tap could otherwise wait
5 ms for a thread that is making a sound.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from threading import Event
from typing import TypeVar

# The right of way lapses after this many seconds, since its holder may be waiting for the speaker.
LONGEST = 0.3
_Item = TypeVar("_Item")
_clear, _lapses_at = Event(), 0.0


@contextmanager
def right_of_way() -> Iterator[None]:
    global _lapses_at
    _clear.clear()
    _lapses_at = time.monotonic() + LONGEST
    try:
        yield
    finally:
        _clear.set()


def give_way() -> None:
    # This lets the reader's thread run too.
    time.sleep(0)
    _clear.wait(_lapses_at - time.monotonic())


def giving_way(items: Iterable[_Item], every: int = 8) -> Iterator[_Item]:
    for at, item in enumerate(items):
        if at % every == 0:
            give_way()
        yield item
