"""Finding and trying the wired buttons and the figure's stand."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from mystery_engine.phrase import Series, Text, say
from mystery_hardware.events import Button
from mystery_hardware.header import physical
from mystery_table.table.choice import Choice
from mystery_table.table.device_state import Controls, saved
from mystery_table.table.scene import Action, Response, Scene, going_back
from mystery_table.views import Label, Note, Notice, Tone

BUTTON_NAMES: dict[Button, Text] = {
    Button.LEFT: say("LEFT"),
    Button.RIGHT: say("RIGHT"),
    Button.OK: "OK",
    Button.UNDO: "UNDO",
}
# Every button is on trial, so none can mean "give up". Waiting this long does.
PATIENCE = 15.0


def try_buttons(controls: Controls, then: Callable[[], Scene], back: Scene) -> Scene:
    def start(back: Scene) -> Scene:
        controls.use(replace(controls.settings, has_buttons=True))
        return TryingButtons(controls, then, back)

    if controls.wired_presses():
        return start(back)
    return _ask(say("Are four buttons wired to the Pi?"), start, then, back)


def try_stand(controls: Controls, then: Callable[[], Scene], back: Scene) -> Scene:
    def start(back: Scene) -> Scene:
        controls.use(replace(controls.settings, has_stand=True))
        return TryingStand(controls, then, back)

    if controls.stand_is_closed():
        return start(back)
    return _ask(say("Is a stand wired for the figure?"), start, then, back)


def _ask(
    question: Text, start: Callable[[Scene], Scene], then: Callable[[], Scene], back: Scene
) -> Scene:
    answers = [
        Action(Label("no", say("No")), then),
        Action(Label("yes", say("Yes, try it")), lambda: start(scene)),
    ]
    scene = Choice(question, answers, back, hint=say("The table plays well without."))
    return scene


def _check_wires(
    title: Text, gpio: int, again: Callable[[], Scene], then: Callable[[], Scene]
) -> Scene:
    answers = [
        Action(Label("again", say("Try again")), again),
        Action(Label("skip", say("Go on without it")), then),
    ]
    hint = say("Check its wires to pin {pin} and to ground.", pin=physical(gpio))
    return Choice(title, answers, again(), hint=hint)


class TryingButtons(Scene):
    """Asks for each in turn, so that two whose wires are swapped are noticed."""

    def __init__(self, controls: Controls, then: Callable[[], Scene], back: Scene) -> None:
        self._controls, self._then, self.game = controls, then, back.game
        self._untried, self._waited = list(BUTTON_NAMES), 0.0
        self._presses = controls.wired_presses()

    def view(self) -> Notice:
        title = say("Press the wired {button} button", button=BUTTON_NAMES[self._untried[0]])
        order = say("From left to right: {names}.", names=Series(tuple(BUTTON_NAMES.values())))
        progress = len(BUTTON_NAMES) - len(self._untried), len(BUTTON_NAMES)
        return Notice(title, (order, say("If nothing happens, wait a moment.")), progress=progress)

    def actions(self) -> dict[Button, Action]:
        return {
            button: Action(Label(button.value, name), partial(self._pressed, button))
            for button, name in BUTTON_NAMES.items()
        }

    def on_time(self, seconds: float) -> Response:
        self._waited += seconds
        if self._waited < PATIENCE:
            return None
        self._waited, button = 0, self._untried[0]
        title = say("{button} was not felt", button=BUTTON_NAMES[button])
        pin = self._controls.settings.wiring.buttons[button]
        return _check_wires(title, pin, self._resumed, self._then)

    def _resumed(self) -> Scene:
        """Presses on the screen that offered to try again were no part of the trial."""
        self._presses = self._controls.wired_presses()
        return self

    def _pressed(self, button: Button) -> Response:
        before, self._presses = self._presses, self._controls.wired_presses()
        if self._presses == before:
            return Note(say("That was not a wired button."), tone=Tone.REFUSED)
        if button is not (wanted := self._untried[0]):
            pin = physical(self._controls.settings.wiring.buttons[wanted])
            return Note(
                say("That one is wired as {button}.", button=BUTTON_NAMES[button]),
                say("{button} belongs on pin {pin}.", button=BUTTON_NAMES[wanted], pin=pin),
                Tone.REFUSED,
            )
        self._waited = 0
        if len(self._untried) > 1:
            del self._untried[0]
            return Note(say("{button} works.", button=BUTTON_NAMES[button]), tone=Tone.GOOD)
        self._untried = list(BUTTON_NAMES)
        return saved(self._controls, self._then(), say("All four buttons work."))


class TryingStand(Scene):
    """Learns whether the figure closes the switch or opens it, and then tries the light."""

    def __init__(self, controls: Controls, then: Callable[[], Scene], back: Scene) -> None:
        self._controls, self._then, self._back, self.game = controls, then, back, back.game
        # This is how the switch stands under the figure, once the figure is said to be there.
        self._figure_closes: bool | None = None

    def view(self) -> Notice:
        if self._figure_closes is None:
            return Notice(say("Put the figure on its stand"), (say("Then press OK."),), "figure")
        lines = (say("The table goes on when it feels that."),)
        return Notice(say("Now lift the figure"), lines, "figure")

    def actions(self) -> dict[Button, Action]:
        if self._figure_closes is None:
            onward = {Button.OK: Action(Label("there", say("It is there")), self._placed)}
        else:
            onward = {Button.RIGHT: Action(Label("lifted", say("I have")), self._not_felt)}
        return {**onward, Button.UNDO: going_back(self._back)}

    def on_time(self, seconds: float) -> Response:
        closes, controls = self._figure_closes, self._controls
        if closes is None or controls.stand_is_closed() == closes:
            return None
        self._figure_closes = None
        controls.use(replace(controls.settings, figure_closes=closes))
        return saved(controls, TryingLight(controls, self._then, self), say("The switch works."))

    def _placed(self) -> None:
        self._figure_closes = self._controls.stand_is_closed()

    def _not_felt(self) -> Scene:
        self._figure_closes = None
        pin = self._controls.settings.wiring.stand_switch
        return _check_wires(say("The switch was not felt"), pin, lambda: self, self._then)


class TryingLight(Scene):
    def __init__(self, controls: Controls, then: Callable[[], Scene], back: Scene) -> None:
        self._controls, self._then, self.game = controls, then, back.game

    def view(self) -> Notice:
        lines = (say("An LED shines only one way round: its long leg goes to the resistor."),)
        return Notice(say("Is the stand's light on?"), lines, "lantern")

    def actions(self) -> dict[Button, Action]:
        pin = self._controls.settings.wiring.stand_light
        dark = partial(_check_wires, say("The light is dark"), pin, lambda: self, self._then)
        return {
            Button.OK: Action(Label("yes", say("Yes")), self._then),
            Button.UNDO: Action(Label("no", say("No")), dark),
        }

    def on_time(self, seconds: float) -> Response:
        self._controls.shine()
        return None
