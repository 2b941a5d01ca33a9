"""Entering a code, by tapping its cards or choosing its pictures."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from mystery_engine.game import Refusal
from mystery_engine.phrase import say
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.games.dooing.mystery.codes import (
    LENGTH,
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
        hint = say("Tap its cards in order, or choose its pictures.")
        super().__init__(say("Enter the code"), answers, back, hint=hint, cursor=cursor)

    def view(self) -> Menu:
        entered = [one.emblem for one in pictures_of_code("-".join(self._words))]
        slots = zip_longest(range(LENGTH), entered, fillvalue="question")
        seats = tuple(Label(str(at), "", emblem=str(emblem)) for at, emblem in slots)
        return replace(super().view(), seats=seats)

    def on_piece(self, tagged: Tagged) -> Response:
        if tagged.piece not in shipped_deck():
            # A café's own places and things have none of a code's pictures.
            return super().on_piece(tagged)
        word = next((word for word, symbol in SYMBOLS.items() if symbol.card == tagged.piece), None)
        wrong = Note(say("A code has only places and things in it."), tone=Tone.REFUSED)
        return self._add(word) if word else wrong

    def _add(self, word: str) -> Response:
        """A code with a mistake stays on the screen, so that it can be compared with its copy."""
        if len(self._words) == LENGTH:
            return Note(say("The code is full."), say("Press UNDO to rub a picture out."))
        words = (*self._words, word)
        scene = EnteringACode(self._take, self, words, [*SYMBOLS].index(word))
        try:
            return self._take(read_code("-".join(words))) if len(words) == LENGTH else scene
        except Refusal as refusal:
            return scene, Note(refusal.why, refusal.instead, Tone.REFUSED)
