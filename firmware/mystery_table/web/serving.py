"""Waitress, on loopback or on every adapter, whichever staff have chosen just now."""

import logging
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from threading import Event
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from mystery_table.store.errors import StoreError
from mystery_table.store.store import Store
from mystery_table.web import access, limits

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
LOOK_EVERY = 1.0

log = logging.getLogger(__name__)


def serve(
    app: Flask,
    data: Path,
    port: int,
    stop: Event,
    listening: Callable[[str, int], None],
    network: str = EVERYWHERE,
) -> None:
    """Runs until `stop` is set. `listening` is told each new host and port."""

    def wanted_host() -> str:
        # Also after a restore, which brings another table's port along.
        with closing(Store(data)) as store:
            if port and store.preferences.get(access.PORT) != port:
                store.preferences.set(access.PORT, port)
            return network if access.is_open(store.preferences) else LOOPBACK

    host = wanted_host()
    while not stop.is_set():
        with closing(_Listener(app, host, port)) as listener:
            port = listener.port
            wanted_host()
            listening(host, port)
            while host == listener.host and listener.answer_for(LOOK_EVERY, stop):
                try:
                    host = wanted_host()
                except StoreError as error:
                    log.warning("%s", error)


class _Listener:
    def __init__(self, app: Flask, host: str, port: int) -> None:
        self.host = host
        self._sockets: dict[int, Any] = {}
        try:
            self._server: Any = create_server(
                app,
                self._sockets,
                host=host,
                port=port,
                ident="Mystery Table",
                max_request_body_size=limits.LARGEST,
                max_request_header_size=32 * 1024,
                # A phone opens up to six, and keeps them while it sleeps.
                connection_limit=300,
                channel_timeout=20,
                cleanup_interval=5,
                asyncore_use_poll=True,
            )
        except OSError as error:
            wasyncore.close_all(self._sockets)
            raise OSError(error.errno, error.strerror, f"port {port}") from None
        self.port = int(self._server.effective_port)

    def answer_for(self, seconds: float, stop: Event) -> bool:
        """False once it is time to stop."""
        until = time.monotonic() + seconds
        while time.monotonic() < until and not stop.is_set():
            wasyncore.loop(0.25, use_poll=True, map=self._sockets, count=1)
        return not stop.is_set()

    def close(self) -> None:
        """Drops open connections too, or a phone could go on reading closed pages."""
        self._server.task_dispatcher.shutdown()
        wasyncore.close_all(self._sockets)
