"""Tests the reader, the buttons, the sound and the stand from the staff menu."""

from functools import partial

from mystery_engine.phrase import Series, Text, say, say_n
from mystery_hardware.events import Button
from mystery_table.store.tags import Tagged
from mystery_table.table.device_state import DeviceState
from mystery_table.table.first_boot.wired import BUTTON_NAMES
from mystery_table.table.scene import Action, Response, Scene, going_back
from mystery_table.views import Label, Note, Notice, Tone
from mystery_table.words.reader_faults import FAULTS

# UNDO is not listed, because leaving the test tries it.
_TO_TRY = {button: BUTTON_NAMES[button] for button in (Button.LEFT, Button.RIGHT, Button.OK)}


class HardwareTest(Scene):
    def __init__(self, devices: DeviceState, back: Scene) -> None:
        self._devices, self._back, self.game = devices, back, back.game
        self._taps = 0
        self._untried = list(_TO_TRY)

    def view(self) -> Notice:
        lines = (self._reader(), self._buttons(), say("Sound: each try should beep."))
        return Notice(say("Hardware test"), (*lines, *self._stand()))

    def actions(self) -> dict[Button, Action]:
        tries = {
            button: Action(Label(button.value, _TO_TRY[button]), partial(self._pressed, button))
            for button in _TO_TRY
        }
        return {**tries, Button.UNDO: going_back(self._back)}

    def on_tag(self, uid: str, tagged: Tagged | None) -> Response:
        self._taps += 1
        owner = f"{tagged.box}: {tagged.piece}" if tagged else say("It is on no piece.")
        return Note(say("Read {uid}", uid=uid), owner, Tone.GOOD)

    def _pressed(self, button: Button) -> Note:
        self._untried = [one for one in self._untried if one is not button]
        return Note(say("{button} works.", button=_TO_TRY[button]), tone=Tone.GOOD)

    def _reader(self) -> Text:
        if fault := self._devices.reader_fault:
            return FAULTS.get(fault, fault)
        if not self._taps:
            return say("Reader: tap any piece.")
        return say_n("Reader: works, {n} tap read.", "Reader: works, {n} taps read.", self._taps)

    def _buttons(self) -> Text:
        if not self._untried:
            return say("Buttons: these three work.")
        return say(
            "Buttons: press {names}.", names=Series(tuple(_TO_TRY[b] for b in self._untried))
        )

    def _stand(self) -> tuple[Text, ...]:
        if self._devices.figure_on_stand is None:
            return ()
        if self._devices.figure_on_stand:
            return (say("Stand: figure on, light on."),)
        return (say("Stand: figure off, light on."),)
