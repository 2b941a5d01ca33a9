"""Tells systemd that the table is up and still running. Without systemd it does nothing."""

import logging
import math
import os
import socket
from collections.abc import Mapping

log = logging.getLogger(__name__)

# A restore or a repair may take this many microseconds. The unit allows as long for a start.
_REOPENING = 600_000_000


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
            self._send(f"WATCHDOG_USEC={_REOPENING}")

    def alive(self, now: float) -> None:
        """Call this from every turn of the loop itself, so that a loop that hangs is restarted."""
        if self._every and now - self._fed_at >= self._every:
            self._fed_at = now
            self._send("WATCHDOG=1")

    def stopping(self) -> None:
        self._send("STOPPING=1")

    def _send(self, state: str) -> None:
        if not self._address:
            return
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
                link.setblocking(False)
                link.sendto(state.encode(), self._address)
        except OSError as error:
            log.warning("systemd was not told %s: %s", state, error)
