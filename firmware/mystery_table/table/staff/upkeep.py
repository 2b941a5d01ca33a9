"""Shuts the table down."""

from collections.abc import Callable

from mystery_engine.phrase import say
from mystery_hardware.events import Button
from mystery_table.table.pages import Pages
from mystery_table.table.scene import Action, Response, Scene, going_back
from mystery_table.views import Label, Note, Notice, Tone

# This is long enough for the last message to reach even a slow panel.
_LAST_WORDS = 1.0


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
