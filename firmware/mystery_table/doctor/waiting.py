"""Waiting for a builder, but not for ever: a dead button cannot say that it was pressed."""

from collections.abc import Iterator

from mystery_hardware.clock import Clock

PATIENCE = 20.0


def poll_until_timeout(clock: Clock, seconds: float = PATIENCE) -> Iterator[None]:
    end = clock.now() + seconds
    while clock.now() < end:
        yield
        clock.sleep(0.02)
