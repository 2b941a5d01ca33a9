"""Dominoes at the table: turns pass by themselves, and one press tells each drawn tile."""

from typing import cast

from mystery_engine.dominoes.moves import Draw, Keep, Pass, Play, Return
from mystery_engine.dominoes.phases import Opening
from mystery_engine.dominoes.position import DominoesPosition
from mystery_engine.dominoes.tiles import TILES, picture_name
from mystery_engine.game import Reading
from mystery_engine.moves import Move
from mystery_engine.phrase import Text, say
from mystery_hardware.events import Button
from mystery_table.table.playing import Playing, Question
from mystery_table.table.scene import Action, Response

_BUTTONS: dict[type[Move], tuple[Button, Text]] = {
    Draw: (Button.OK, say("Draw one")),
    Pass: (Button.OK, say("Pass")),
    Return: (Button.OK, say("Put one back")),
    Keep: (Button.RIGHT, say("Keep all")),
}


class PlayingDominoes(Playing):
    @property
    def _position(self) -> DominoesPosition:
        return cast(DominoesPosition, self.game.position)

    def prompt(self) -> Text:
        return self._position.advice()

    def move_actions(self) -> dict[Button, Action]:
        actions, last = {}, self.game.match.last_step
        for move in self._position.offers():
            button, text = _BUTTONS[type(move)]
            # Only a run of draws is pressed quickly. Any other doubled press would be a miscount.
            drawing_on = isinstance(move, Draw) and last is not None and last.move == move
            actions[button] = self.offer(move, text, settles=not drawing_on)
        return actions

    def play(self, piece: str) -> Response:
        readings = self._position.readings(piece)
        if len(readings) == 1:
            return self.tell(readings[0])

        opening = isinstance(self._position.phase, Opening)
        title = say("Who opens?") if opening else say("Which picture joins the row?")
        answers = [self._answer(reading) for reading in readings]
        return Question(title, answers, self, piece=TILES[piece])

    def _answer(self, reading: Reading) -> Action:
        play = cast(Play, reading[-1])
        if play.on:
            return self.answer(reading, picture_name(play.on), play.on)
        return self.answer(reading, self.game.setup.name(play.seat), self.party.emblem(play.seat))
