"""Entering a code, by tapping its cards or choosing its pictures."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from mystery_engine.phrase import say
from mystery_table.games.dooing.mystery.codes import (
    CASE_LENGTH,
    SEASON_LENGTH,
    SYMBOLS,
    CaseCode,
    SeasonCode,
    read_code,
)
from mystery_table.games.dooing.mystery.pictures import pictures_of_code
from mystery_table.store.tags import Tagged
from mystery_table.table.choice import Choice
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.views import Label, Menu, Note, Tone

# This is the key of the item that ends a case's code. A season's ends by itself.
DONE = "code-done"


class EnteringACode(Choice):
    """Each picture is a scene, so going back rubs one out."""

    def __init__(
        self,
        take: Callable[[CaseCode | SeasonCode], Response],
        back: Scene,
        words: tuple[str, ...] = (),
        cursor: int = 0,
    ) -> None:
        self._take, self._words = take, words
        pictures = zip(SYMBOLS, pictures_of_code("-".join(SYMBOLS)), strict=True)
        answers = [
            Action(Label(word, picture.name, emblem=picture.emblem), partial(self._add, word))
            for word, picture in pictures
        ]
        if len(words) == CASE_LENGTH:
            done = Label(DONE, say("That is all"), emblem="trophy")
            answers.append(Action(done, lambda: take(read_code("-".join(words)))))
        hint = "" if words else say("Tap its cards in order, or choose its pictures.")
        cursor = len(SYMBOLS) if len(words) == CASE_LENGTH else cursor
        super().__init__(say("Enter the code"), answers, back, hint=hint, cursor=cursor)

    def view(self) -> Menu:
        entered = enumerate(pictures_of_code("-".join(self._words)))
        return replace(
            super().view(),
            seats=tuple(Label(str(at), "", emblem=one.emblem) for at, one in entered),
        )

    def on_piece(self, tagged: Tagged) -> Response:
        word = next((word for word, symbol in SYMBOLS.items() if symbol.card == tagged.piece), None)
        wrong = Note(say("A code has only places and things in it."), tone=Tone.REFUSED)
        return self._add(word) if word else wrong

    def _add(self, word: str) -> Response:
        words = (*self._words, word)
        if len(words) == SEASON_LENGTH:
            return self._take(read_code("-".join(words)))
        return EnteringACode(self._take, self, words, [*SYMBOLS].index(word))
