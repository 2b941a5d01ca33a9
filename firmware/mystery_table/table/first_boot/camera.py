"""Lets staff choose a webcam in place of a reader, on the table's own screen."""

from collections.abc import Callable
from dataclasses import replace

from mystery_engine.phrase import Text, say
from mystery_hardware.events import Button
from mystery_hardware.readers.kinds import AUTO
from mystery_table.store.tags import Tagged, Tags
from mystery_table.table.device_state import Controls, DeviceState, saved
from mystery_table.table.first_boot.reader import TryingReader
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.views import Label, Notice
from mystery_table.words.reader_faults import FAULTS

CAMERA = "camera"


class TryingReaderOrCamera(TryingReader):
    """The camera stays on only if it is kept, or reads a piece."""

    def __init__(
        self,
        controls: Controls,
        devices: DeviceState,
        tags: Tags,
        then: Callable[[], Scene],
        back: Scene,
    ) -> None:
        before = controls.settings.reader
        super().__init__(controls, devices, tags, then, back)
        self._had_camera = before.kind == CAMERA
        if self._had_camera:
            self._use(before)

    @property
    def _sees(self) -> bool:
        return self._controls.settings.reader.kind == CAMERA

    def view(self) -> Notice:
        if not self._sees:
            return super().view()
        fault = self._devices.reader_fault
        how: Text = say("Print the pieces with codes. Hold one still, 20 to 40 cm away.")
        lines = (FAULTS.get(fault, fault) if fault else how, say("No picture is kept or sent."))
        return Notice(say("Show a piece to the camera"), lines, "card-hidden-projector")

    def actions(self) -> dict[Button, Action]:
        actions = super().actions()
        if self._sees:
            actions[Button.OK] = Action(Label("keep", say("Keep it")), self._keep)
        for button in Button.RIGHT, Button.UNDO:
            actions[button] = self._leaving(actions[button])
        label = Label("stickers", say("Stickers")) if self._sees else Label(CAMERA, say("Camera"))
        return actions | {Button.LEFT: Action(label, lambda: self._switch(not self._sees))}

    def on_piece(self, tagged: Tagged) -> Response:
        return self._keep()

    def _keep(self) -> Response:
        self._had_camera = True
        return saved(self._controls, self._then())

    def _leaving(self, action: Action) -> Action:
        def leave() -> Response:
            if self._sees and not self._had_camera:
                self._switch(False)
            return action.do()

        return replace(action, do=leave)

    def _switch(self, to_camera: bool) -> None:
        self._devices.needs_tags = not to_camera
        self._use(replace(self._controls.settings.reader, kind=CAMERA if to_camera else AUTO))
