"""Waits for the system on a thread, so that the screen answers and the watchdog is fed."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from mystery_engine.phrase import Text, say
from mystery_hardware.events import Button
from mystery_table.computer.commands import Refused
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.views import Note, Notice, Tone

T = TypeVar("T")


class Working(Scene, Generic[T]):
    """It cannot be left, or two changes could overlap. Every command has a time limit."""

    def __init__(
        self,
        title: Text,
        work: Callable[[], T],
        done: Callable[[T], Response],
        back: Scene,
        explain: Callable[[Refused], Note | None] = lambda _: None,
    ) -> None:
        self._title, self._done, self._back, self._explain = title, done, back, explain
        self.game, self.result = back.game, Future[T]()
        # The thread is a daemon, so that a table which is told to stop does not wait for it.
        threading.Thread(target=self._work, args=(work,), name="system", daemon=True).start()

    def view(self) -> Notice:
        return Notice(self._title, (say("One moment, please."),), "lantern")

    def actions(self) -> dict[Button, Action]:
        return {}

    def on_time(self, seconds: float) -> Response:
        if not self.result.done():
            return None
        try:
            result = self.result.result()
        except Refused as refusal:
            plain = Note(say("That did not work."), str(refusal)[:90], Tone.TROUBLE)
            return self._back, self._explain(refusal) or plain
        return self._done(result)

    def _work(self, work: Callable[[], T]) -> None:
        try:
            self.result.set_result(work())
        except Exception as error:  # It is raised again in the loop, which can deal with it.
            self.result.set_exception(error)
