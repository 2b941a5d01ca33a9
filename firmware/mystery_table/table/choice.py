"""A question with a few answers. LEFT and RIGHT move, OK chooses, and UNDO goes back."""

from collections.abc import Callable, Sequence

from mystery_engine.game import Piece
from mystery_engine.phrase import Text, say
from mystery_hardware.events import Button
from mystery_table.store.tags import Tagged
from mystery_table.table.scene import Action, Response, Scene, going_back
from mystery_table.views import Label, Menu


class Choice(Scene):
    def __init__(
        self,
        title: Text,
        answers: Sequence[Action],
        back: Scene | None,
        *,
        hint: Text = "",
        piece: Piece | None = None,
        cursor: int = 0,
        on_piece: Callable[[Tagged], Response] | None = None,
    ) -> None:
        self._title, self._answers, self._back = title, answers, back
        self._hint, self._piece, self._cursor, self._on_piece = hint, piece, cursor, on_piece
        self.game = back.game if back else None
        self._page: int | None = None

    def view(self) -> Menu:
        items = tuple(answer.label for answer in self._answers)
        return Menu(self._title, items, self._cursor, self._hint, self._piece, self._page)

    def actions(self) -> dict[Button, Action]:
        choose = Action(Label("choose", say("Choose")), self._answers[self._cursor].do)
        # On another page than the cursor's, OK would choose something that is out of sight.
        actions = {Button.OK: choose} if self._page is None else {}
        if len(self._answers) > 1:
            actions[Button.LEFT] = Action(
                Label("previous", say("Previous")), lambda: self._move(-1)
            )
            actions[Button.RIGHT] = Action(Label("next", say("Next")), lambda: self._move(1))
        if self._back:
            actions[Button.UNDO] = going_back(self._back)
        return actions

    def on_piece(self, tagged: Tagged) -> Response:
        return self._on_piece(tagged) if self._on_piece else super().on_piece(tagged)

    def on_pick(self, key: str) -> Response:
        self._page = None
        return next((answer.do() for answer in self._answers if answer.label.key == key), None)

    def on_page(self, page: int | None) -> Response:
        self._page = page
        return None

    def _move(self, by: int) -> None:
        self._page = None
        self._cursor = (self._cursor + by) % len(self._answers)
