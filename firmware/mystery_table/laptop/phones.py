"""Serves the pages to phones for as long as the window is open, once somebody asks for them."""

import multiprocessing
import os
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import TypeAlias

from mystery_engine.phrase import Text, say
from mystery_table.cafe import access
from mystery_table.store.errors import NotSaved
from mystery_table.store.store import Store
from mystery_table.table.pages import Walkthrough
from mystery_table.table.scene import Response, Scene
from mystery_table.views import Note, Notice, Tone

# This runs the `mystery-table` command with these arguments.
Command: TypeAlias = Callable[[list[str]], int]


class Phones:
    """The pages have a process of their own, as on a Pi, so that they cannot stall a game."""

    def __init__(self, store: Store, command: Command) -> None:
        self._store, self._command = store, command
        self._server: BaseProcess | None = None
        self._was_open = access.is_open(store.preferences)

    def offer(self, back: Scene) -> Scene:
        preferences = self._store.preferences
        if not access.own_address():
            how = say("Join the same Wi-Fi as the phones, and try again.")
            return Walkthrough([Notice(say("The table is not on a network yet."), (how,))], back)
        password = access.open_pages(preferences)
        # Pages that were open, on a port that is taken, are being served by `mystery-table web`.
        served = self._was_open and not _free(preferences.get(access.PORT))
        if not (served or (self._server and self._server.is_alive())):
            preferences.set(access.PORT, port := _free(access.PORT.default) or _free(0))
            arguments = ["web", "--port", str(port), "--data", str(self._store.data)]
            self._server = multiprocessing.get_context("spawn").Process(
                target=_serve, args=(self._command, arguments), daemon=True
            )
            self._server.start()
        link = access.guest_link(preferences) or ""
        how = say("Use the same Wi-Fi. If this computer asks, let Python through its firewall.")
        pages = [Notice(say("Follow on your phone"), (link, how), qr=link)]
        if password:
            lines: tuple[Text, ...] = (
                access.staff_link(preferences) or "",
                say("Note this password. It is shown only once."),
                password,
            )
            pages.append(Notice(say("Staff pages"), lines, "key"))
        return _Following(pages, back, self._server)

    def close(self) -> None:
        """Closes the pages again, or a later `web` would serve another network unasked."""
        if self._server:
            self._server.terminate()
            self._server.join(5)
            if not self._was_open:
                with suppress(NotSaved):
                    access.close_pages(self._store.preferences)


class _Following(Walkthrough):
    def __init__(self, pages: list[Notice], back: Scene, server: BaseProcess | None) -> None:
        super().__init__(pages, back)
        self._server = server

    def on_time(self, seconds: float) -> Response:
        if self._server is None or self._server.is_alive():
            return None
        detail = say("The terminal says why. The game goes on without them.")
        return self._back, Note(say("The pages did not start."), detail, Tone.TROUBLE)


def _free(port: int) -> int:
    """Returns the port if it can be used, or else 0. Port 0 asks for any that can."""
    with suppress(OSError), socket.create_server(("", port)) as probe:
        return int(probe.getsockname()[1])
    return 0


def _serve(command: Command, arguments: list[str]) -> None:
    def follow_the_window() -> None:
        # A window that is killed cannot stop its server.
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=follow_the_window, daemon=True).start()
    command(arguments)
