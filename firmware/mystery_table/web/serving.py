"""Runs Waitress on loopback or on every adapter, whichever staff have chosen just now."""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from copy import copy
from pathlib import Path
from threading import Event
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server
from waitress.utilities import RequestEntityTooLarge

from mystery_table.cafe import access
from mystery_table.fleet.leaderboard import Leaders, scope_of
from mystery_table.store.errors import StoreError
from mystery_table.store.store import Store
from mystery_table.web import limits
from mystery_table.web.freshness import Watch
from mystery_table.web.staff.login import body_limit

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
    _count_leaders(data, app.extensions["leaders"])
    while not stop.is_set():
        with closing(_Listener(app, hosts[is_open], port)) as listener:
            port, was_open = listener.port, is_open
            _note_port(data, port)
            listening(hosts[is_open], port)
            while is_open == was_open and listener.answer_for(LOOK_EVERY, stop):
                is_open = _look(data, watch, otherwise=was_open)
                # This is repeated, because a restore can bring in another table's port.
                _note_port(data, port)


def _look(data: Path, watch: Watch, otherwise: bool) -> bool:
    """Returns whether the pages are open. Trouble is only noted: the table repairs it."""
    with suppress(StoreError), closing(Store(data, read_only=True)) as store:
        watch.look(store.preferences)
        return access.is_open(store.preferences)
    watch.look(None)
    return otherwise


def _count_leaders(data: Path, leaders: Leaders) -> None:
    """Counts the leaderboards in advance, because the first count is slow."""
    with suppress(StoreError), closing(Store(data, read_only=True)) as store:
        leaders.boards(store, scope_of(store))


def _note_port(data: Path, port: int) -> None:
    with suppress(StoreError):
        with closing(Store(data, read_only=True)) as store:
            noted = store.preferences.get(access.PORT)
        if noted != port:
            with closing(Store(data)) as store:
                store.preferences.set(access.PORT, port)


def _channel_for(app: Flask) -> type[HTTPChannel]:
    """Waitress saves a whole request before Flask sees it, so the limits are kept here too."""

    class Parser(HTTPRequestParser):
        path: str

        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            if self.body_rcv is not None:
                most = body_limit(app, self.path, self.headers.get("COOKIE", ""))
                self.adj = copy(self.adj)
                self.adj.max_request_body_size = most + 1
                # Waitress would ask for the body of a request that it has just refused.
                self.expect_continue &= self.content_length <= most

        def received(self, data: bytes) -> int:
            taken = super().received(data)
            if isinstance(self.error, RequestEntityTooLarge):
                size = limits.spelled(self.adj.max_request_body_size - 1)
                self.error.body = f"That is more than the limit of {size}, so nothing was changed."
            return taken

    class Channel(HTTPChannel):
        parser_class = Parser

    return Channel


class _Listener:
    def __init__(self, app: Flask, host: str, port: int) -> None:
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
        server.channel_class = _channel_for(app)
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
