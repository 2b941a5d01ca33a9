"""Trying the reader, the buttons, the sound and the stand, without leaving the table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from mystery_engine.phrase import Series, Text, say, say_n
from mystery_hardware.events import Button
from mystery_hardware.readers.faults import Fault
from mystery_table.scenes.scene import Action, Response, Scene, going_back
from mystery_table.store.tags import Tagged
from mystery_table.views import Label, Note, Notice, Tone

FAULTS: dict[str, Text] = {
    Fault.NO_PACKAGE: say("The reader's software is missing"),
    Fault.SPI_OFF: say("SPI is off: turn it on in raspi-config"),
    Fault.NOT_ALLOWED: say("No permission to use the reader"),
    Fault.NO_POWER: say("Check the reader's 3.3V, RST and MISO wires"),
    Fault.NO_DATA: say("Check the reader's SDA and MISO wires"),
    Fault.UNSTEADY: say("The reader has a loose wire or poor power"),
    Fault.USB_MISSING: say("Plug in the USB reader"),
    Fault.USB_BUSY: say("Another program is using the reader"),
    Fault.USB_SEVERAL: say("Several USB readers: set usb_device"),
    Fault.USB_SPELLING: say("Unreadable number: check usb_spelling"),
    Fault.PCSC_STOPPED: say("The reader's service, pcscd, is not running"),
    Fault.PCSC_CLAIMED: say("Linux's own NFC driver has taken the reader"),
    Fault.PN532_SILENT: say("Check the PN532's wires and mode switches"),
    Fault.NO_READER: say("No reader: plug one in, or check its wires"),
}
# UNDO is tried by leaving.
_TO_TRY: dict[Button, Text] = {
    Button.LEFT: say("LEFT"),
    Button.RIGHT: say("RIGHT"),
    Button.OK: "OK",
}


@dataclass
class Devices:
    """What the devices last said of themselves, and the means to shut a real table down."""

    reader_fault: str | None = None
    figure_on_stand: bool | None = None
    power_off: Callable[[], bool] | None = None


class HardwareTest(Scene):
    def __init__(self, devices: Devices, back: Scene) -> None:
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
