"""Upgrades the table from a USB stick."""

import time

from mystery_engine.phrase import say
from mystery_hardware.events import Button
from mystery_table.computer.upgrades import Progress, Upgrades, own_version
from mystery_table.table.pages import Pages
from mystery_table.table.scene import Action, Response, Scene, going_back
from mystery_table.views import Label, Note, Notice, Tone

_LOOK_EVERY = 1.0
# After a failed upgrade, the earlier version has started again within this many seconds.
_JUST_NOW = 120


class Upgrading(Scene):
    """Follows an upgrade to its end. Leaving does not stop it."""

    def __init__(self, upgrades: Upgrades, back: Scene) -> None:
        self._upgrades, self._back, self.game = upgrades, back, back.game
        self._progress, self._waited = upgrades.progress() or Progress("working"), 0.0

    def view(self) -> Notice:
        return page_for(self._progress)

    def actions(self) -> dict[Button, Action]:
        done = Action(Label("done", say("Done")), lambda: self._back)
        return (
            {Button.UNDO: going_back(self._back)} if self._progress.working else {Button.OK: done}
        )

    def on_time(self, seconds: float) -> Response:
        self._waited += seconds
        if self._waited >= _LOOK_EVERY:
            self._progress, self._waited = self._upgrades.progress() or self._progress, 0
        return None


def after_a_restart(upgrades: Upgrades | None, first: Scene) -> Scene:
    """An upgrade restarts the table before it has ended, and staff are waiting for its answer."""
    if not (upgrades and (last := upgrades.progress())):
        return first
    just_failed = last.state == "failed" and 0 <= time.time() - last.at < _JUST_NOW
    return Upgrading(upgrades, first) if last.working or just_failed else first


def page_for(progress: Progress) -> Notice:
    return Notice(progress.title, progress.lines, "star" if progress.state == "done" else "lantern")


def upgrade(upgrades: Upgrades, back: Scene) -> Scene:
    def start() -> Response:
        try:
            if not upgrades.busy:
                upgrades.from_stick()
        except OSError as error:
            return Note(say("That did not work."), error.strerror or "", Tone.TROUBLE)
        return Upgrading(upgrades, back)

    if upgrades.busy:
        return Upgrading(upgrades, back)
    lines = (
        say("The table has version {version}.", version=own_version()),
        say("Copy the .upgrade file onto a USB stick, and plug the stick in."),
    )
    pages = [Notice(say("Upgrade"), lines, "star")]
    if last := upgrades.progress():
        pages.append(page_for(last))
    return Pages(pages, back, Action(Label("start", say("Upgrade")), start, settles=True))
