"""The scenes that tell the story: a run of slides, and the unmasking."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import cast

from mystery_engine.dooing.mystery.case import Secret
from mystery_engine.dooing.mystery.moves import Reveal
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.phrase import say
from mystery_hardware.events import Button
from mystery_table.games.dooing.mystery.ending import unmasking
from mystery_table.games.dooing.mystery.views import Slide
from mystery_table.games.dooing.mystery.weekly import count_result
from mystery_table.play.live_game import LiveGame
from mystery_table.sound.line import Line, line
from mystery_table.store.tags import Tagged
from mystery_table.table.scene import GO_ON, Action, Awaited, Navigator, Response, Scene, leading_to
from mystery_table.table.undoing import undoing
from mystery_table.views import GameView, Label

# The mask is off this many seconds after the unmasking begins.
MASK_COMES_OFF = 4.0


def lines_of(slide: Slide) -> tuple[Line, ...]:
    if slide.spoken is not None:
        return (line(slide.spoken, shown=True, voice=slide.voice),)
    fact = line(slide.fact, shown=True, voice=slide.voice)
    # A joke that this party has heard is shown again, but not spoken.
    joke = line(slide.aside, short="", extra=True, shown=True, voice=slide.voice)
    return (fact, joke) if slide.aside else (fact,)


class Slides(Scene):
    """OK turns them. They hold nothing up: a tapped card goes straight to the scene behind."""

    game: LiveGame

    def __init__(
        self,
        game: LiveGame,
        slides: Sequence[Slide],
        then: Scene,
        *,
        at: int = 0,
        extra: dict[Button, Action] | None = None,
        resting: str = "",
    ) -> None:
        """`resting` is the card that led here, which may be tapped once too often."""
        self.game, self._slides, self._then, self._at = game, slides, then, at
        self._extra, self._resting = extra or {}, resting

    def view(self) -> GameView:
        slide = self._slides[self._at]
        return GameView(self.game.setup.game, slide.name, slide)

    def actions(self) -> dict[Button, Action]:
        actions = {
            Button.OK: Action(Label(GO_ON, say("Go on")), partial(self._turn, 1), settles=True)
        }
        if self._at:
            actions[Button.UNDO] = Action(Label("previous", say("Back")), partial(self._turn, -1))
        ahead = [*(slide.needed for slide in self._slides[self._at + 1 :]), True]
        if skipped := ahead.index(True):
            skip = partial(self._turn, skipped + 1)
            actions[Button.RIGHT] = Action(Label("skip", say("Skip")), skip, settles=True)
        return actions | self._extra

    def lines(self) -> Sequence[Line]:
        return lines_of(self._slides[self._at])

    def on_piece(self, tagged: Tagged) -> Response:
        if self.game.position.over or tagged.piece == self._resting:
            return None
        return leading_to(self._then, partial(self._then.on_piece, tagged))

    def on_time(self, seconds: float) -> Response:
        if not self.game.position.over:
            self.game.run_clock(seconds)
        return None

    @property
    def music(self) -> Path | None:
        return self._then.music

    @property
    def awaited(self) -> Awaited | None:
        return self._then.awaited

    @property
    def opens_menu(self) -> bool:
        return not self.game.position.over

    def _turn(self, by: int) -> Response:
        if self._at + by == len(self._slides):
            return self._then
        self._at += by
        return None


class Unmasking(Scene):
    """The game ends only once the mask is off here, so that no page can show the culprit first."""

    game: LiveGame

    def __init__(self, game: LiveGame, navigator: Navigator, then: Callable[[], Scene]) -> None:
        position = cast(MysteryPosition, game.position)
        self.game, self._navigator, self._then, self._shown_for = game, navigator, then, 0.0
        self._slide = unmasking(position, cast(Secret, position.secret))

    def view(self) -> GameView:
        return GameView(self.game.setup.game, self._slide.name, self._slide)

    def actions(self) -> dict[Button, Action]:
        actions = {Button.OK: Action(Label(GO_ON, say("Go on")), self._go_on, settles=True)}
        if self.game.last_gesture:
            # The case was ended from the menu, which says that UNDO takes that back.
            actions[Button.UNDO] = undoing(self.game, self._navigator)
        return actions

    def lines(self) -> Sequence[Line]:
        return lines_of(self._slide)

    def on_piece(self, tagged: Tagged) -> Response:
        return None

    def on_time(self, seconds: float) -> Response:
        self._shown_for += seconds
        if self._shown_for >= MASK_COMES_OFF:
            # If the end cannot be saved, the table waits again before it tries again.
            self._shown_for = 0
            self._reveal()
        return None

    def _reveal(self) -> None:
        if not self.game.position.over:
            self.game.apply([Reveal()])
            count_result(self.game, self._navigator.store.preferences)

    def _go_on(self) -> Scene:
        self._reveal()
        return self._then()
