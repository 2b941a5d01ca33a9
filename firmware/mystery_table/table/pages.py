"""Pages to leaf through."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from mystery_engine.phrase import say
from mystery_hardware.events import Button
from mystery_table.sound.line import Line, read_out
from mystery_table.table.scene import Action, Response, Scene, going_back
from mystery_table.views import Label, Notice


class Pages(Scene):
    """LEFT and RIGHT turn the pages in a loop."""

    def __init__(self, pages: Sequence[Notice], back: Scene, ok: Action | None = None) -> None:
        self._pages, self._back, self._ok = pages, back, ok
        self.game, self._at = back.game, 0

    def view(self) -> Notice:
        page, count = self._pages[self._at], len(self._pages)
        return replace(page, progress=(self._at + 1, count)) if count > 1 else page

    def actions(self) -> dict[Button, Action]:
        actions = {Button.UNDO: going_back(self._back)}
        if self._ok:
            actions[Button.OK] = self._ok
        if len(self._pages) > 1:
            actions[Button.LEFT] = Action(Label("previous", say("Previous")), partial(self._go, -1))
            actions[Button.RIGHT] = Action(Label("next", say("Next")), partial(self._go, 1))
        return actions

    def _go(self, by: int) -> None:
        self._at = (self._at + by) % len(self._pages)


class Walkthrough(Pages):
    """OK turns the pages. After the last, it goes on to the next scene or else back."""

    def __init__(
        self, pages: Sequence[Notice], back: Scene, then: Callable[[], Response] | None = None
    ) -> None:
        start = then and Action(Label("start", say("Start")), then, settles=True)
        super().__init__(pages, back, start or Action(Label("done", say("Done")), lambda: back))
        self._skip = then and Action(Label("skip", say("Skip")), then)

    def lines(self) -> Sequence[Line]:
        page = self._pages[self._at]
        return read_out(page.title, *page.lines)

    def actions(self) -> dict[Button, Action]:
        actions = super().actions()
        onward = actions.pop(Button.RIGHT, None)
        if not self._at:
            actions.pop(Button.LEFT, None)
        if onward and self._at + 1 < len(self._pages):
            actions[Button.OK] = onward
            if self._skip:
                actions[Button.RIGHT] = self._skip
        return actions
