"""Makes a backup, and shuts the table down."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from mystery_engine.phrase import say
from mystery_hardware.events import Button
from mystery_table.store.errors import StoreError
from mystery_table.store.recovery import BY_STAFF
from mystery_table.store.restoring import BACKUPS
from mystery_table.table.pages import Pages
from mystery_table.table.scene import Action, Response, Scene, going_back
from mystery_table.views import Label, Note, Notice, Tone

log = logging.getLogger(__name__)

BACKUP_FILE = BY_STAFF
# This is long enough for the last message to reach even a slow panel.
_LAST_WORDS = 1.0


class BackingUp(Scene):
    """The copy is made on a thread, so the screen answers and the watchdog is fed meanwhile."""

    def __init__(self, data: Path, back: Scene) -> None:
        self._path, self._back, self.game = data / BACKUPS / BACKUP_FILE, back, back.game
        worker = ThreadPoolExecutor(1, "staff backup")
        self._copy = worker.submit(_back_up, data, self._path)
        worker.shutdown(wait=False)

    def view(self) -> Notice:
        return Notice(say("Making a backup"), (say("This takes a few seconds."),))

    def actions(self) -> dict[Button, Action]:
        return {Button.UNDO: going_back(self._back)}

    def on_time(self, seconds: float) -> Response:
        if not self._copy.done():
            return None
        if not self._copy.result():
            detail = say("The memory card may be full or worn out.")
            return self._back, Note(say("No backup was made."), detail, Tone.TROUBLE)
        elsewhere = say("To keep a copy off this table, download one from the staff web pages.")
        return Pages([Notice(say("Backup made"), (str(self._path), elsewhere))], self._back)


def _back_up(data: Path, path: Path) -> bool:
    from mystery_table.backups.writing import write_backup

    try:
        path.parent.mkdir(exist_ok=True)
        write_backup(data, path)
    except (StoreError, OSError) as error:
        log.error("No backup was made: %s", error)
        return False
    return True


class ShuttingDown(Scene):
    def __init__(self, power_off: Callable[[], bool], back: Scene) -> None:
        self._power_off, self._back, self.game = power_off, back, back.game
        self._shown = 0.0

    def view(self) -> Notice:
        when = say("Pull the plug once the Pi's green light has stopped blinking.")
        return Notice(say("Shutting down"), (when,), "moon")

    def actions(self) -> dict[Button, Action]:
        return {Button.UNDO: going_back(self._back)}

    def on_time(self, seconds: float) -> Response:
        before, self._shown = self._shown, self._shown + seconds
        if not before < _LAST_WORDS <= self._shown or self._power_off():
            return None
        detail = say("Every move is saved, so you can pull the plug.")
        return self._back, Note(say("The table could not shut down."), detail, Tone.TROUBLE)


def shut_down(power_off: Callable[[], bool] | None, back: Scene) -> Response:
    if power_off is None:
        return Note(say("This is the virtual table."), say("Close its window to stop it."))
    sure = Action(
        Label("power-off", say("Shut down")), lambda: ShuttingDown(power_off, back), settles=True
    )
    lines = (say("Every game is saved."), say("To start again, unplug the table and plug it in."))
    return Pages([Notice(say("Shut the table down?"), lines, "moon")], back, sure)
