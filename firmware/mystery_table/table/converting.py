"""The first screen after an upgrade, while an earlier release's games are converted."""

import logging

from mystery_engine.phrase import say
from mystery_hardware.events import Button
from mystery_table.store.converting import convert_some, games_left
from mystery_table.store.database import Database
from mystery_table.store.errors import NotSaved
from mystery_table.store.games import Origin
from mystery_table.store.tags import Tagged
from mystery_table.table.flow import Flow
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.views import Notice

log = logging.getLogger(__name__)

# After this many failed steps in a row, the rest is left for the next start.
TRIES = 10


def after_converting(flow: Flow, first: Scene) -> Scene:
    """A demonstration shows no totals, so it does not wait for them."""
    database = flow.store.database
    if flow.origin is Origin.DEMO or database.read_only or not games_left(database):
        return first
    return Converting(database, first)


class Converting(Scene):
    """Takes one step in each turn of the loop, so the watchdog is fed however long it all takes."""

    def __init__(self, database: Database, then: Scene) -> None:
        self._database, self._then = database, then
        self._left = self._total = games_left(database)
        self._failures = 0

    def view(self) -> Notice:
        lines = (
            say("This happens once, after an upgrade."),
            say("A power cut loses nothing."),
        )
        done = self._total - self._left
        return Notice(
            say("Updating the saved games"), lines, "lantern", progress=(done, self._total)
        )

    def actions(self) -> dict[Button, Action]:
        return {}

    def on_piece(self, tagged: Tagged) -> Response:
        return None

    def on_time(self, seconds: float) -> Response:
        try:
            convert_some(self._database)
        except NotSaved as error:
            log.warning("%s", error)
            self._failures += 1
        else:
            self._left, self._failures = games_left(self._database), 0
        return None if self._left and self._failures < TRIES else self._then
