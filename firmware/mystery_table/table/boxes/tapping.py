"""A piece is shown and its tag is tapped."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from mystery_engine.game import Piece
from mystery_engine.phrase import Text, say
from mystery_hardware.events import Button
from mystery_table.cafe.boxes.tagging import Stack, keep_place
from mystery_table.store.errors import NotSaved
from mystery_table.store.store import Store
from mystery_table.store.tags import Tagged
from mystery_table.table.scene import Action, Response, Scene, going_back
from mystery_table.views import Label, Note, Notice, Tone


class Tagging(Scene):
    """Tags a whole stack, with no press between pieces."""

    def __init__(self, store: Store, stack: Stack, back: Scene, then: Callable[[], Scene]) -> None:
        self._store, self._stack, self._then = store, stack, then
        self.game = back.game

    def view(self) -> Notice:
        stack = self._stack
        piece = stack.pieces[stack.at]
        if stack.verifying:
            title, line = say("Verify this piece"), say("Tap it, if it matches the picture.")
        elif stack.has_tag:
            title, line = say("Tap this piece"), say("It has a tag. A new one takes its place.")
        else:
            title, line = say("Tap this piece"), say("The next one follows by itself.")
        lines = (_where(piece, stack), line)
        return Notice(title, lines, piece=piece, progress=(stack.at, len(stack.pieces)))

    def actions(self) -> dict[Button, Action]:
        stack = self._stack
        # After a wrong tap the hand goes to UNDO, so that is where Back is.
        back = partial(self._do, stack.back) if stack.at else self._stop
        actions = {
            Button.LEFT: Action(Label("stop", say("Stop")), self._stop),
            Button.RIGHT: Action(Label("skip", say("Skip")), partial(self._do, stack.skip)),
            Button.UNDO: Action(Label("back", say("Back")), back),
        }
        if stack.disputed:
            actions[Button.OK] = _insisting(partial(self._do, stack.reassign))
        return actions

    def on_tag(self, uid: str, tagged: Tagged | None) -> Response:
        piece = self._stack.pieces[self._stack.at]
        if refusal := self._stack.tap(uid):
            return refusal
        if self._stack.verifying:
            return self._moved(), Note(say("{piece} is right.", piece=piece.name), tone=Tone.GOOD)
        return self._moved(), Note(say("{piece} is tagged.", piece=piece.name), tone=Tone.GOOD)

    def _do(self, step: Callable[[], None]) -> Scene:
        step()
        return self._moved()

    def _moved(self) -> Scene:
        # The tag is saved by now. A lost place only means that one piece is asked for again.
        with suppress(NotSaved):
            keep_place(self._store, self._stack)
        return self if self._stack.piece else self._then()

    def _stop(self) -> Scene:
        with suppress(NotSaved):
            keep_place(self._store, None)
        return self._then()


class Replacing(Scene):
    """Asks for the new tag of one piece that is lost or dead."""

    def __init__(self, stack: Stack, back: Scene, then: Callable[[], Scene]) -> None:
        self._stack, self._back, self._then = stack, back, then
        self._piece, self.game = stack.pieces[0], back.game

    def view(self) -> Notice:
        how = say("Swap the dead sticker for a new one, or put one on a spare piece.")
        lines = (_where(self._piece, self._stack), how)
        return Notice(say("Tap the new sticker"), lines, piece=self._piece)

    def actions(self) -> dict[Button, Action]:
        actions = {Button.UNDO: going_back(self._back)}
        if self._stack.disputed:
            actions[Button.OK] = _insisting(self._insist)
        return actions

    def on_tag(self, uid: str, tagged: Tagged | None) -> Response:
        return self._stack.tap(uid) or self._replaced()

    def _insist(self) -> Response:
        self._stack.reassign()
        return self._replaced()

    def _replaced(self) -> Response:
        # If what follows cannot be saved, this scene stays, and must still have its piece.
        self._stack.back()
        ready = say("{piece} is ready to play.", piece=self._piece.name)
        return self._then(), Note(ready, tone=Tone.GOOD)


def _where(piece: Piece, stack: Stack) -> Text:
    printed = stack.game.piece_set.printed_id(piece)
    return say("{box}, card {id}", box=stack.box, id=printed) if printed else stack.box


def _insisting(do: Callable[[], Response]) -> Action:
    return Action(Label("insist", say("Use it here")), do, settles=True)
