"""Turns the picture, and makes a touch land where the finger is."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from mystery_engine.phrase import Text, say
from mystery_hardware.calibration import NEAR, calibrated, lands_on
from mystery_hardware.display_settings import ScreenSettings, Spot
from mystery_hardware.events import Button
from mystery_table.table.device_state import Controls, saved
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.views import Label, Notice, Target

# None is on a diagonal, so each way of turning and mirroring moves them somewhere else.
CORNERS = ((0.12, 0.18), (0.88, 0.82), (0.88, 0.18), (0.12, 0.82))
PROOF = (0.4, 0.82)


class Turning(Scene):
    def __init__(self, controls: Controls, then: Callable[[], Scene], back: Scene) -> None:
        self._controls, self._then, self._back, self.game = controls, then, back, back.game
        self._before = controls.settings.screen

    def view(self) -> Notice:
        lines = (say("Turn the picture until it is. The table looks best wider than it is tall."),)
        return Notice(say("Is this the right way up?"), lines, "van")

    def actions(self) -> dict[Button, Action]:
        return {
            Button.LEFT: Action(Label("left", say("Turn left")), partial(self._turn, -90)),
            Button.RIGHT: Action(Label("right", say("Turn right")), partial(self._turn, 90)),
            Button.OK: Action(Label("yes", say("Yes")), self._keep),
            Button.UNDO: Action(Label("back", say("Back")), self._leave),
        }

    def _turn(self, by: int) -> None:
        screen = self._controls.settings.screen
        _use(self._controls, replace(screen, rotate=(screen.rotate + by) % 360))

    def _keep(self) -> Response:
        self._before = self._controls.settings.screen
        return saved(self._controls, self._then())

    def _leave(self) -> Scene:
        _use(self._controls, self._before)
        return self._back


class Calibrating(Scene):
    """Shows two rings if touch is already right, or else four to learn from and one to check."""

    def __init__(self, controls: Controls, then: Callable[[], Scene], back: Scene) -> None:
        self._controls, self._then, self._back, self.game = controls, then, back, back.game
        self._felt: list[Spot] = []
        self._fitted: ScreenSettings | None = None
        self._missed = False

    def view(self) -> Target:
        hint: Text = say("No touch screen? Press OK.")
        if self._missed and not self._felt:
            hint = say("One of those missed. Once more, with a fingertip.")
        elif self._fitted:
            hint = say("One more, to be sure.")
        return Target(say("Touch the ring"), (hint,), (*CORNERS, PROOF)[len(self._felt)])

    def actions(self) -> dict[Button, Action]:
        return {
            Button.OK: Action(Label("skip", say("Skip")), self._then),
            Button.UNDO: Action(Label("back", say("Back")), lambda: self._back),
        }

    def on_pick(self, key: str) -> Response:
        felt, screen = self._controls.last_touch(), self._controls.settings.screen
        # A resistive layer may report one touch twice.
        if felt is None or (self._felt and math.dist(felt, self._felt[-1]) < 2 * NEAR):
            return None
        if self._fitted:
            return self._prove(felt, self._fitted)
        self._felt.append(felt)
        pairs = list(zip(CORNERS, self._felt, strict=False))
        if len(pairs) == 2 and all(lands_on(*pair, screen) for pair in pairs):
            self._felt = []
            return self._then()
        if len(pairs) == len(CORNERS):
            self._fitted = calibrated(screen, CORNERS, self._felt)
            if not self._fitted:
                self._felt, self._missed = [], True
        return None

    def _prove(self, felt: Spot, fitted: ScreenSettings) -> Response:
        self._felt, self._fitted = [], None
        self._missed = not lands_on(PROOF, felt, fitted)
        if self._missed:
            return None
        _use(self._controls, fitted)
        return saved(self._controls, self._then(), say("Touch is set."))


def _use(controls: Controls, screen: ScreenSettings) -> None:
    controls.use(replace(controls.settings, screen=screen))
