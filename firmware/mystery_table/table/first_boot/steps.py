"""The steps in their order, and the staff's menu of the same steps."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from mystery_engine.phrase import Text, say
from mystery_hardware.events import Button
from mystery_table.cafe.staff_lock import Lock
from mystery_table.computer import date
from mystery_table.store.store import Store
from mystery_table.table.choice import Choice
from mystery_table.table.device_state import Controls, DeviceState
from mystery_table.table.first_boot.camera import TryingReaderOrCamera
from mystery_table.table.first_boot.place import choose_language, choose_time_zone, set_date
from mystery_table.table.first_boot.screen import Calibrating, Turning
from mystery_table.table.first_boot.sound import SoundOutputs
from mystery_table.table.first_boot.wired import try_buttons, try_stand
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.table.staff.gate import NewCard, new_pin
from mystery_table.table.staff.restoring import offer_at_first_boot
from mystery_table.views import Label, Note, Target, Tone

# A step makes its scene from what follows it and the scene to go back to.
Step = Callable[[Callable[[], Scene], Scene], Scene]


class Hello(Scene):
    """Greets in both languages, with no buttons, as neither language nor touch is set yet."""

    def __init__(
        self, touched: Callable[[Scene], Scene], pressed: Callable[[Scene], Scene]
    ) -> None:
        self._touched, self._pressed = touched, pressed

    def view(self) -> Target:
        lines = ("Touch the screen, or press OK or Enter.", "Toca la pantalla, o pulsa OK o Intro.")
        return Target("Mystery Table", lines)

    def actions(self) -> dict[Button, Action]:
        return {Button.OK: Action(Label("start", "OK"), partial(self._pressed, self))}

    def on_pick(self, key: str) -> Response:
        return self._touched(self)


@dataclass(frozen=True)
class SetUp:
    controls: Controls
    devices: DeviceState
    store: Store

    def first_boot(self, lock: Lock, then: Callable[[], Scene]) -> Scene:
        """The PIN cannot be skipped, because a table in use never offers to set a first one."""

        def pin(_: Callable[[], Scene], back: Scene) -> Scene:
            # A backup brings its own PIN. The devices come first, since no backup replaces those.
            return offer_at_first_boot(self.store.data, partial(new_pin, claim, back), back)

        def claim(digits: str) -> Response:
            lock.set_pin(digits)
            return NewCard(self.store.tags, then()), Note(say("The PIN is set."), tone=Tone.GOOD)

        def step(at: int, back: Scene) -> Scene:
            # A step that has nothing to ask goes straight on, and Back then passes over it.
            scene = back
            scene = steps[at](lambda: step(at + 1, scene), back)
            return scene

        steps: list[Step] = [
            partial(Calibrating, self.controls),
            # The language comes before the devices, so that they are explained in it.
            partial(choose_language, self.store.preferences),
            partial(Turning, self.controls),
            self._reader,
            *(step for _, _, step in self._wired_steps()),
            partial(SoundOutputs, self.controls),
            choose_time_zone,
            lambda then, back: then() if date.is_known() else set_date(then, back),
            pin,
        ]
        return Hello(partial(step, 0), partial(step, 1))

    def menu(self, back: Scene) -> Scene:
        def item(key: str, text: Text, step: Step) -> Action:
            return Action(Label(key, text), lambda: step(lambda: menu, menu))

        items = [
            item("reader", say("Set up the reader"), self._reader),
            *(item(*step) for step in self._wired_steps()),
            item("sound", say("Choose the speaker"), partial(SoundOutputs, self.controls)),
            item("turn", say("Turn the picture"), partial(Turning, self.controls)),
            item("touch", say("Calibrate touch"), partial(Calibrating, self.controls)),
            item("time-zone", say("Time zone"), choose_time_zone),
            item("date", say("Date and time"), set_date),
        ]
        menu = Choice(say("Set-up"), items, back)
        return menu

    def _reader(self, then: Callable[[], Scene], back: Scene) -> Scene:
        return TryingReaderOrCamera(self.controls, self.devices, self.store.tags, then, back)

    def _wired_steps(self) -> list[tuple[str, Text, Step]]:
        if not self.controls.has_pins():
            return []
        return [
            ("buttons", say("Try the wired buttons"), partial(try_buttons, self.controls)),
            ("stand", say("Try the figure's stand"), partial(try_stand, self.controls)),
        ]
