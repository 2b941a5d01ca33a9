"""A table's process, from opening its data until it is told to stop."""

import signal
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import TypeAlias

from mystery_hardware.clock import Clock, RealClock
from mystery_table.service.data_folder import LOOK, Opened, open_table
from mystery_table.service.loop import Events, Loop
from mystery_table.service.memory import return_freed_memory
from mystery_table.service.notify import Notifier
from mystery_table.sound.relay import Relay
from mystery_table.sound.studio import Studio
from mystery_table.store.errors import Damaged
from mystery_table.store.status import StatusPublisher
from mystery_table.table.flow import Flow

# This opens a table's devices, or its window, and gives the loop that drives them.
OpenLoop: TypeAlias = Callable[[Opened, Clock, Events], AbstractContextManager[Loop]]
# The loop sleeps at most this long. A tap or a button wakes it at once, but a touch does not.
REST = 0.05


def serve(data: Path, open_loop: OpenLoop, rest: float = REST) -> None:
    return_freed_memory()
    notifier = Notifier()
    with _stop_requests() as stop:
        while _serve_once(data, open_loop, rest, notifier, stop):
            notifier.reopening()
    notifier.stopping()


def _serve_once(
    data: Path, open_loop: OpenLoop, rest: float, notifier: Notifier, stop: list[int]
) -> bool:
    """Returns whether the data must be opened again, as after a restore."""
    clock, again = RealClock(), False
    with notifier.patiently():
        opened = open_table(data)
    with (
        closing(opened),
        closing(StatusPublisher(data)) as publisher,
        closing(Relay(data)) as relay,
        open_loop(opened, clock, Events()) as loop,
        closing(_studio(data, loop.table.flow).start()) as studio,
    ):
        loop.relay, loop.find_made = relay, studio.find

        def carry_on() -> bool:
            nonlocal again
            notifier.alive(clock.now())
            publisher.publish(loop.table.status)
            publisher.beat()
            again = opened.maintain(clock.now())
            return not (again or stop)

        try:
            loop.turn()
            notifier.ready()
            loop.run(rest, carry_on)
        except Damaged:
            if not opened.maintain(clock.now() + LOOK):
                raise
            return not stop
        loop.table.save_figures()
    return again and not stop


def _studio(data: Path, flow: Flow) -> Studio:
    def own_words() -> Iterator[str]:
        for game in flow.games.values():
            # A piece's id is printed on it, but never spoken.
            ids = game.piece_set.installed(data)
            yield from (words for words in game.piece_set.own_words(data) if words not in ids)

    return Studio(data, lambda: (flow.language, flow.translator), own_words)


@contextmanager
def _stop_requests() -> Iterator[list[int]]:
    """SIGTERM ends the loop between two turns. SDL would catch it only where it has a screen."""
    requests: list[int] = []
    before = signal.signal(signal.SIGTERM, lambda number, _: requests.append(number))
    try:
        yield requests
    finally:
        signal.signal(signal.SIGTERM, before)
