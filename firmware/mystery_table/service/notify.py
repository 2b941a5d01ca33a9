"""Tells systemd that the table is up and still running. Without systemd it does nothing."""

import logging
import math
import os
import socket
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from threading import Event, Thread

log = logging.getLogger(__name__)

# Opening the data may stand still for this many microseconds. The unit allows as long for a start.
_OPENING = 600_000_000
# While the data is being opened, more time is asked for this many seconds apart.
_ASK_EVERY = 10.0


class Notifier:
    def __init__(self, environment: Mapping[str, str] = os.environ) -> None:
        address = environment.get("NOTIFY_SOCKET", "")
        self._address = f"\0{address[1:]}" if address.startswith("@") else address
        ours = environment.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
        limit = environment.get("WATCHDOG_USEC", "")
        # This is a third of the limit, so that one lost message does not cause a restart.
        self._every = int(limit) / 3e6 if ours and limit.isdecimal() else None
        self._fed_at = -math.inf
        self._limit, self._is_reopening = limit, False

    def ready(self) -> None:
        """Call this once the first frame is on the screen."""
        if self._is_reopening:
            self._is_reopening = False
            self._send(f"WATCHDOG_USEC={self._limit}")
        self._send("READY=1")

    def reopening(self) -> None:
        """Extends the watchdog until `ready`, because reopening on a slow card can outlast it."""
        if self._every:
            self._is_reopening = True
            self._ask_for_time()

    @contextmanager
    def patiently(self, every: float = _ASK_EVERY) -> Iterator[None]:
        """Asks for more time as long as the block works. One that hangs is still restarted."""
        done = Event()

        def watch() -> None:
            worked = _others_cpu_time()
            while not done.wait(every):
                before, worked = worked, _others_cpu_time()
                if worked - before > 0.001:
                    self._ask_for_time()

        (watcher := Thread(target=watch, name="patience")).start()
        try:
            yield
        finally:
            done.set()
            watcher.join()

    def alive(self, now: float) -> None:
        """Call this from every turn of the loop itself, so that a loop that hangs is restarted."""
        if self._every and now - self._fed_at >= self._every:
            self._fed_at = now
            self._send("WATCHDOG=1")

    def stopping(self) -> None:
        self._send("STOPPING=1")

    def _ask_for_time(self) -> None:
        limit = "WATCHDOG_USEC" if self._is_reopening else "EXTEND_TIMEOUT_USEC"
        self._send(f"{limit}={_OPENING}")

    def _send(self, state: str) -> None:
        if not self._address:
            return
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
                link.setblocking(False)
                link.sendto(state.encode(), self._address)
        except OSError as error:
            log.warning("systemd was not told %s: %s", state, error)


def _others_cpu_time() -> float:
    return time.process_time() - time.thread_time()
