"""Times switches and tunes finely, on a thread that sleeps while they have nothing to do."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

STEP = 0.005


@contextmanager
def pacing(polls: Sequence[Callable[[], bool]], woken: threading.Event) -> Iterator[None]:
    """Once woken, calls every poll each few milliseconds until none asks for more."""
    stop = threading.Event()

    def keep_pace() -> None:
        while not stop.is_set():
            busy = [poll() for poll in polls]
            if any(busy):
                stop.wait(STEP)
            else:
                woken.wait()
                woken.clear()

    thread = threading.Thread(target=keep_pace, name="pacer", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        woken.set()
        thread.join()
