"""Spells one name, with the buttons, by touch or on a keyboard."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from mystery_engine.phrase import Text, say
from mystery_table.sound.ahead import make_ahead
from mystery_table.table.choice import Choice
from mystery_table.table.scene import Action, Navigator, Response, Scene
from mystery_table.views import Label, Note, Tone

LONGEST_NAME = 12
# These are the letters on offer. A translation adds those of its own language.
_ALPHABET = say("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
_TITLE = say("Spell the name")
# A keyboard may also put these inside a name.
_JOINERS = " -'."
_DONE, _FIRST_LETTER = 0, 1
# The table's fonts have Latin, Greek and Cyrillic letters, punctuation and symbols.
UNDRAWABLE = re.compile("[^\0-\u052f\u1e00-\u2bff]+")


def may_follow(name: str, character: str) -> bool:
    """Says whether a character may come next in a name, however the name is being typed."""
    inside = (character.isdigit() or character in _JOINERS) and name[-1:] not in ("", " ")
    return (character.isalpha() or inside) and not UNDRAWABLE.match(character)


def too_long(longest: int = LONGEST_NAME) -> Text:
    return say("A name has at most {most} letters.", most=longest)


class TypingChoice(Choice):
    """A choice at which a keyboard can also be used. Whoever makes it sets `typed`."""

    typed: Callable[[str], Response]

    def on_typed(self, character: str) -> Response:
        return self.typed(character)


@dataclass(frozen=True)
class Spelling:
    """Each letter is a scene, so going back rubs one out."""

    navigator: Navigator
    # This is given the finished name. It may refuse it with a note.
    take: Callable[[str], Response]
    title: Text = _TITLE
    longest: int = LONGEST_NAME

    def start(self, back: Scene) -> Scene:
        return self._scene("", back, _FIRST_LETTER)

    def typed(self, character: str, back: Scene, name: str = "") -> Response:
        """Adds a key to a name, or starts one with it. Enter is then Done."""
        if not may_follow(name, character):
            return None
        capital = not name or name.endswith((" ", "-"))
        return self._longer(name + (character.title() if capital else character), back, _DONE)

    def _longer(self, name: str, back: Scene, cursor: int) -> Response:
        if len(name) > self.longest:
            instead = say("Choose Done, or go back a letter.")
            return Note(too_long(self.longest), instead, Tone.REFUSED)
        return self._scene(name, back, cursor)

    def _scene(self, name: str, back: Scene, cursor: int) -> Scene:
        def add(letter: str, at: int) -> Response:
            return self._longer(name + (letter.lower() if name else letter), scene, at)

        def done() -> Response:
            if not name:
                return back
            make_ahead(self.navigator.store.data, names=[name.strip()])
            return self.take(name.strip())

        letters = [
            Action(Label(letter, letter), partial(add, letter, at))
            for at, letter in enumerate(self.navigator.translator(_ALPHABET), _FIRST_LETTER)
        ]
        answers = [Action(Label("done", say("Done")), done), *letters]
        scene = TypingChoice(name or self.title, answers, back, cursor=cursor)
        scene.typed = partial(self.typed, back=scene, name=name)
        return scene
