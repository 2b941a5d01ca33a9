"""Waits for the builder with a time limit, because a dead button never reports its press."""

from collections.abc import Iterator

from mystery_hardware.clock import Clock

PATIENCE = 20.0


def poll_until_timeout(clock: Clock, seconds: float = PATIENCE) -> Iterator[None]:
    end = clock.now() + seconds
    while clock.now() < end:
        yield
        clock.sleep(0.02)
