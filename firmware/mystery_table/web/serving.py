"""Runs Waitress on loopback or on every adapter, whichever staff have chosen just now."""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from ssl import SSLContext
from threading import Event
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from mystery_table.cafe import access
from mystery_table.store.errors import StoreError
from mystery_table.store.store import Store
from mystery_table.web import limits
from mystery_table.web.connections import channel_for
from mystery_table.web.encryption import Decrypter, fingerprint_in, load_key
from mystery_table.web.freshness import Watch

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
LOOK_EVERY = 1.0


def serve(
    app: Flask,
    data: Path,
    port: int,
    stop: Event,
    listening: Callable[[str, int], None],
    network: str = EVERYWHERE,
) -> None:
    """Runs until `stop` is set. `listening` is told each new host and port."""
    hosts = {False: LOOPBACK, True: network}
    watch: Watch = app.extensions["watch"]
    is_open = _look(data, watch, otherwise=False)
    while not stop.is_set():
        # The key is made only when it is needed, so that no card is shipped with one.
        key = load_key(data) if is_open else None
        with closing(_Listener(app, hosts[is_open], port, key)) as listener:
            port, was_open, fingerprint = listener.port, is_open, fingerprint_in(data)
            _note(data, port, fingerprint)
            listening(hosts[is_open], port)
            while is_open == was_open and listener.answer_for(LOOK_EVERY, stop):
                is_open = _look(data, watch, otherwise=was_open)
                # This is repeated, because a restore can bring in another table's port.
                _note(data, port, fingerprint)


def _look(data: Path, watch: Watch, otherwise: bool) -> bool:
    """Returns whether the pages are open. Trouble is only noted: the table repairs it."""
    with suppress(StoreError), closing(Store(data, read_only=True)) as store:
        watch.look(store.preferences)
        return access.is_open(store.preferences)
    watch.look(None)
    return otherwise


def _note(data: Path, port: int, fingerprint: str) -> None:
    """Tells the table what to show of the server."""
    with suppress(StoreError):
        with closing(Store(data, read_only=True)) as store:
            noted = store.preferences.get(access.PORT), store.preferences.get(access.FINGERPRINT)
        if noted != (port, fingerprint):
            with closing(Store(data)) as store:
                store.preferences.set(access.PORT, port)
                store.preferences.set(access.FINGERPRINT, fingerprint)


class _Listener:
    def __init__(self, app: Flask, host: str, port: int, key: SSLContext | None) -> None:
        self._sockets: dict[int, Any] = {}
        try:
            server: Any = create_server(
                app,
                self._sockets,
                host=host,
                port=port,
                ident="Mystery Table",
                max_request_body_size=limits.LARGEST,
                max_request_header_size=32 * 1024,
                # A phone opens up to six connections, and keeps them while it sleeps.
                connection_limit=300,
                channel_timeout=20,
                cleanup_interval=5,
                asyncore_use_poll=True,
            )
        except OSError as error:
            wasyncore.close_all(self._sockets)
            raise OSError(error.errno, error.strerror, f"port {port}") from None
        self._decrypter = Decrypter(key) if key else None
        server.channel_class = channel_for(app, self._decrypter)
        self.port, self._workers = int(server.effective_port), server.task_dispatcher

    def answer_for(self, seconds: float, stop: Event) -> bool:
        """Answers requests for a while. Returns False once it is time to stop."""
        until = time.monotonic() + seconds
        while time.monotonic() < until and not stop.is_set():
            wasyncore.loop(0.25, use_poll=True, map=self._sockets, count=1)
        return not stop.is_set()

    def close(self) -> None:
        """Drops open connections too, or a phone could go on reading closed pages."""
        self._workers.shutdown()
        wasyncore.close_all(self._sockets)
        if self._decrypter:
            self._decrypter.close()
