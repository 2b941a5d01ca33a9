"""Gives a hint to somebody who is stuck. They tap their tiles, and hear which one fits."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from mystery_engine.dominoes.hands import to_tap_again
from mystery_engine.dominoes.known_hands import KnownHands
from mystery_engine.dominoes.moves import SetHand
from mystery_engine.dominoes.phases import Bonus
from mystery_engine.moves import Seat
from mystery_engine.phrase import Text, say
from mystery_hardware.events import Button
from mystery_table.games.dominoes.stages import Hint
from mystery_table.play.live_game import LiveGame
from mystery_table.sound.line import Line, line
from mystery_table.store.tags import Tagged
from mystery_table.table.playing import Playing
from mystery_table.table.scene import Action, Response, Scene, going_back, leading_to
from mystery_table.views import Board, Label, Note, Tone


class Hinting(Scene):
    game: LiveGame

    def __init__(self, playing: Playing, board: Board) -> None:
        self.game, self.wordless = playing.game, playing.wordless
        self._playing, self._board = playing, replace(board, coaching="")
        self._position = cast(KnownHands, self.game.position)
        self._seat = cast(Seat, self._position.turn)
        self._stuck = not self._position.must_play(self._seat)
        self._tried: str | None = None

    def view(self) -> Board:
        fits = bool(self._position.fits(self._tried)) if self._tried else None
        stage = Hint(self._position.open_pictures, False if self._stuck else fits)
        return replace(self._board, prompt=self._prompt(), stage=stage)

    def lines(self) -> Sequence[Line]:
        return (line(self._prompt(), shown=True),)

    def _prompt(self) -> Text:
        if not self._stuck:
            return say("One of yours fits! Tap them face down, one at a time, to find it.")
        if isinstance(self._position.phase, Bonus):
            return say("None of yours fits. Tap any one, and put it back in the pile.")
        return say("None of yours fits. Take a tile from the pile, and tap it.")

    def actions(self) -> dict[Button, Action]:
        recheck = Action(Label("recheck", say("Check hand")), self._tap_again, settles=True)
        return {Button.OK: recheck, Button.UNDO: going_back(self._playing)}

    def on_piece(self, tagged: Tagged) -> Response:
        tile, position = tagged.piece, self._position
        if self._stuck or (tile == self._tried and position.fits(tile)):
            return leading_to(self._playing, lambda: self._playing.on_piece(tagged))
        if self._playing.stray(tagged) or position.holder(tile) != self._seat:
            who = self.game.setup.name(self._seat)
            return Note(say("That tile is not {who}'s.", who=who), self._prompt(), Tone.REFUSED)
        self._tried = tile
        if position.fits(tile):
            return Note(say("That one fits!"), say("Turn it over, and tap it to play."), Tone.GOOD)
        return Note(say("Not that one."), say("Try another."), spoken=True)

    def on_time(self, seconds: float) -> Response:
        return self._playing.on_time(seconds)

    def _tap_again(self) -> Response:
        """Asks for the hand again, since the table has it wrong."""
        hand = to_tap_again(self._position.hand(self._seat))
        return self._playing.apply([SetHand(self._seat, hand)])
