"""Plays dominoes at the table. Turns pass by themselves, and each draw takes one press."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from mystery_engine.dominoes.moves import Draw, Keep, Pass, Play, Redeal, Return
from mystery_engine.dominoes.phases import Bonus, Opening, Turn
from mystery_engine.dominoes.position import DominoesPosition
from mystery_engine.dominoes.tiles import TILES, picture_name
from mystery_engine.game import Reading
from mystery_engine.moves import Move
from mystery_engine.phrase import Text, say
from mystery_hardware.events import Button
from mystery_table.games.dominoes.checking import CheckingTheTable
from mystery_table.games.dominoes.picture_lessons import PictureLessons
from mystery_table.games.dominoes.stages import Topic
from mystery_table.sound.line import Line, line
from mystery_table.table.playing import Playing, Question
from mystery_table.table.scene import Action, Response
from mystery_table.views import Board, Label, own_picture

_BUTTONS: dict[type[Move], tuple[Button, Text]] = {
    Draw: (Button.OK, say("Draw one")),
    Pass: (Button.OK, say("Pass")),
    Return: (Button.OK, say("Put one back")),
    Keep: (Button.RIGHT, say("Keep all")),
    Redeal: (Button.OK, say("Deal again")),
}
_TOPICS: dict[type, Topic] = {Opening: Topic.DOUBLE, Bonus: Topic.FIGURE}


class WhichEnd(Question):
    def lines(self) -> Sequence[Line]:
        """The question is dropped after two times. The hint stays, since its pictures change."""
        return line(self._title, short="", times=2, shown=True), line(self._hint, shown=True)


class PlayingDominoes(Playing):
    @property
    def _position(self) -> DominoesPosition:
        return cast(DominoesPosition, self.game.position)

    def view(self) -> Board:
        wins = self.game.earlier_wins
        return replace(super().view(), wins=wins if any(wins) else ())

    def lines(self) -> Sequence[Line]:
        if self._position.turn or self._position.hands:
            return super().lines()
        whole = say("Who has a double? The youngest taps it, and lays it in the middle.")
        nobody = line(say("Nobody has one? Mix and deal again."), short="", lesson=True)
        return *super().lines(), line(whole, short=say("Who has a double?"), lesson=True), nobody

    def prompt(self) -> Text:
        return self._position.advice()

    def helping(self) -> Action:
        """With pictures only, Help opens at the lesson for this moment."""
        if not self.wordless:
            return super().helping()
        topics, phase = tuple(Topic), type(self._position.phase)
        at = topics.index(_TOPICS.get(phase, Topic.MATCH))
        lessons = partial(PictureLessons, self.game, self.party, self, topics, at)
        return replace(super().helping(), do=lessons)

    def move_actions(self) -> dict[Button, Action]:
        actions, last = {}, self.game.match.last_step
        if isinstance(self._position.phase, Turn):
            checking = partial(CheckingTheTable, self.game, self._navigator, self)
            actions[Button.RIGHT] = Action(Label("check", say("Check table")), checking)
        for move in self._position.offers():
            button, text = _BUTTONS[type(move)]
            # Only a run of draws is pressed quickly. Any other doubled press would be a miscount.
            drawing_on = isinstance(move, Draw) and last is not None and last.move == move
            actions[button] = self.offer(move, text, settles=not drawing_on)
        return actions

    def play(self, piece: str) -> Response:
        readings = self._readings(piece)
        if len(readings) == 1:
            return self.apply(readings[0])

        answers, tile = [self._answer(reading) for reading in readings], TILES[piece]
        if isinstance(self._position.phase, Opening):
            hint = say("Choose whoever laid it.")
            return Question(say("Who opens?"), answers, self, hint=hint, piece=tile)
        one, other = map(picture_name, tile.pictures)
        hint = say("LEFT for {one}, RIGHT for {other}.", one=one, other=other)
        return WhichEnd(say("Which picture joins the row?"), answers, self, hint=hint, piece=tile)

    def _readings(self, tile: str) -> tuple[Reading, ...]:
        return self._position.readings(tile)

    def _answer(self, reading: Reading) -> Action:
        play = cast(Play, reading[-1])
        if play.on:
            return self.answer(reading, picture_name(play.on), own_picture(play.on))
        return self.answer(reading, self.game.setup.name(play.seat), self.party.emblem(play.seat))
