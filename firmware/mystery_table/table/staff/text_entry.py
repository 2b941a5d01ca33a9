"""Takes a password by touch, with the buttons, or from a real keyboard."""

from collections.abc import Callable
from functools import partial
from string import ascii_lowercase, ascii_uppercase, digits, punctuation

from mystery_engine.phrase import Text, say
from mystery_hardware.events import Button
from mystery_table.table.scene import Action, Response, Scene, going_back
from mystery_table.views import Keys, Label, Note, Tone

# Each page has its keys, and the label of the key that leads to it.
_PAGES = (
    (ascii_lowercase + digits, "abc"),
    (ascii_uppercase + digits, "ABC"),
    (punctuation + " ", "#+="),
    ("áàâäãåæçéèêëíìîïñóòôöõøœúùûüýßł¿¡€£§", "áñü"),
    ("ÁÀÂÄÃÅÆÇÉÈÊËÍÌÎÏÑÓÒÔÖÕØŒÚÙÛÜÝŁ", "ÁÑÜ"),
)
_PAGE, _DONE = "page", "done"


class TextEntry(Scene):
    def __init__(
        self, title: Text, longest: int, done: Callable[[str], Response], back: Scene
    ) -> None:
        """`longest` counts bytes of UTF-8, as Wi-Fi does."""
        self._title, self._longest = title, longest
        self._done, self._back, self.game = done, back, back.game
        self._text, self._page, self._cursor = "", 0, 0

    def view(self) -> Keys:
        return Keys(self._title, self._text, self._keys, self._cursor % len(self._keys))

    def actions(self) -> dict[Button, Action]:
        erase = Action(Label("erase", say("Erase")), self._erase)
        key = self._keys[self._cursor % len(self._keys)].key
        return {
            Button.LEFT: Action(Label("previous", say("Previous")), partial(self._move, -1)),
            Button.RIGHT: Action(Label("next", say("Next")), partial(self._move, 1)),
            Button.OK: Action(Label("choose", say("Choose")), partial(self.on_pick, key)),
            Button.UNDO: erase if self._text else going_back(self._back),
        }

    def on_pick(self, key: str) -> Response:
        if key == _DONE:
            return self._done(self._text)
        if key == _PAGE:
            self._page, self._cursor = (self._page + 1) % len(_PAGES), -2
        elif len(key) == 1:
            return self._add(key)
        return None

    def on_typed(self, character: str) -> Response:
        # The cursor goes to Done, so that the keyboard's Enter, which is OK, ends it.
        self._cursor = -1
        return self._add(character)

    def _add(self, character: str) -> Response:
        if len((self._text + character).encode()) > self._longest:
            return Note(say("No more will fit."), tone=Tone.REFUSED)
        self._text += character
        return None

    @property
    def _keys(self) -> tuple[Label, ...]:
        keys = [Label(key, say("Space") if key == " " else key) for key in _PAGES[self._page][0]]
        following = _PAGES[(self._page + 1) % len(_PAGES)][1]
        return *keys, Label(_PAGE, following), Label(_DONE, say("Done"))

    def _move(self, by: int) -> None:
        self._cursor += by

    def _erase(self) -> None:
        self._text = self._text[:-1]
