"""The scene that plays an episode's full-screen moments, one after another."""

from collections.abc import Sequence
from functools import partial

from mystery_engine.phrase import say
from mystery_hardware.events import Button
from mystery_table.games.dooing.moments import Moment, Shot
from mystery_table.play.live_game import LiveGame
from mystery_table.sound.line import Line, line
from mystery_table.store.tags import Tagged
from mystery_table.table.scene import GO_ON, Action, Response, Scene, leading_to
from mystery_table.views import GameView, Label

# Each shot is shown for at least this many seconds, even with the voice off.
_LASTS = {Shot.TITLE: 10.0, Shot.MASKED: 3.0, Shot.UNMASKED: 8.0, Shot.GOT_AWAY: 7.0}


class Show(Scene):
    """It moves on by itself, or at OK. A tapped card goes straight to the scene that follows."""

    game: LiveGame

    def __init__(self, game: LiveGame, moments: Sequence[Moment], then: Scene) -> None:
        self.game, self._then = game, then
        self._moment, *self._later = moments
        self._shown_for = 0.0

    def view(self) -> GameView:
        return GameView(self.game.setup.game, self._moment.shot.value, self._moment)

    def actions(self) -> dict[Button, Action]:
        labels = {Shot.TITLE: say("Go on"), Shot.MASKED: say("Who?")}
        label = Label(GO_ON, labels.get(self._moment.shot, say("Scores")))
        actions = {Button.OK: Action(label, self._go_on, settles=True)}
        if self.game.position.over:
            actions[Button.UNDO] = self._then.actions()[Button.UNDO]
        return actions

    def lines(self) -> Sequence[Line]:
        moment = self._moment
        words = line(moment.words, extra=moment.shot is not Shot.MASKED, shown=True)
        if moment.shot is Shot.TITLE:
            return line(say("Tonight's episode: {title}.", title=moment.heading), shown=True), words
        return line(moment.heading, shown=True), words

    def on_time(self, seconds: float) -> Response:
        self._shown_for += seconds
        done = self._shown_for >= _LASTS[self._moment.shot] and not self.host_is_speaking
        return self._go_on() if done else None

    def on_piece(self, tagged: Tagged) -> Response:
        if self.game.position.over:
            return None
        return leading_to(self._then, partial(self._then.on_piece, tagged))

    def _go_on(self) -> Scene:
        return Show(self.game, self._later, self._then) if self._later else self._then
