"""Tries the reader, and learns how one that types spells its numbers."""

import re
from collections.abc import Callable
from dataclasses import replace

from mystery_engine.phrase import Text, say
from mystery_hardware.events import Button
from mystery_hardware.readers.faults import Fault
from mystery_hardware.readers.kinds import AUTO
from mystery_hardware.readers.settings import ReaderSettings
from mystery_hardware.readers.spelling import STICKER_STARTS, likeliest_spelling, uid_from
from mystery_table.store.tags import Tagged, Tags
from mystery_table.table.device_state import DeviceState, ReaderControls, saved
from mystery_table.table.scene import Action, Response, Scene, going_back
from mystery_table.views import Label, Note, Notice, Tone
from mystery_table.words.reader_faults import FAULTS

STICKERS = 3
# A shorter line was typed by a person on a real keyboard.
SHORTEST_NUMBER = 7


class TryingReader(Scene):
    def __init__(
        self,
        controls: ReaderControls,
        devices: DeviceState,
        tags: Tags,
        then: Callable[[], Scene],
        back: Scene,
    ) -> None:
        self._controls, self._devices, self._tags = controls, devices, tags
        self._then, self._back, self.game = then, back, back.game
        # These are the keyboard that has been typing numbers, and those numbers.
        self._keyboard, self._lines = "", list[str]()
        self._learnt = self._typed_since = self._cuts = False
        if devices.reader_fault:
            self._use(replace(controls.settings.reader, kind=AUTO))

    def view(self) -> Notice:
        if self._lines:
            lines = (say("This reader types its numbers. The table is learning to read them."),)
            progress = (len(self._lines), STICKERS)
            return Notice(say("Tap a different sticker"), lines, "lantern", progress=progress)
        if self._learnt:
            cuts = say(
                "This reader gives only part of each number, so some stickers may look alike."
            )
            last = (say("The table has learnt this reader."), *[cuts] * self._cuts)
            return Notice(say("Tap one more, to try it"), last, "lantern")
        return Notice(say("Tap a sticker on the reader"), self._status(), "lantern")

    def actions(self) -> dict[Button, Action]:
        skip = Action(Label("skip", say("Skip")), self._then)
        return {Button.RIGHT: skip, Button.UNDO: going_back(self._back)}

    def on_time(self, seconds: float) -> Response:
        response = None
        for keyboard, line in self._controls.typed_lines():
            if self._learnt:
                self._typed_since = True
            elif len(line) >= SHORTEST_NUMBER:
                response = self._heard(keyboard, line)
        return response

    def on_tag(self, uid: str, tagged: Tagged | None) -> Response:
        # A typing reader's line comes just before its tap, which may be in the wrong spelling.
        remark = self.on_time(0)
        if self._lines or remark or (self._learnt and not self._typed_since):
            return remark
        self._learnt = self._typed_since = False
        return saved(self._controls, self._then(), say("The reader works."))

    def _status(self) -> tuple[Text, ...]:
        fault = self._devices.reader_fault
        if fault in (None, Fault.USB_SPELLING):
            # A keyboard's path, or pcscd's slot numbers, would mean nothing to staff.
            name = re.sub(
                r" at /.*|( PICC Interface)? \d\d \d\d$", "", self._controls.reader_name()
            )
            return (say("Found: {reader}", reader=name),) if name else ()
        if fault in (Fault.NO_READER, Fault.USB_MISSING, Fault.USB_SEVERAL):
            return (
                say("No reader is known yet. Plug one in, and tap all the same."),
                say("It must be for 13.56 MHz."),
            )
        return (FAULTS.get(fault or "", fault or ""),)

    def _heard(self, keyboard: str, line: str) -> Note | None:
        if keyboard != self._keyboard:
            self._keyboard, self._lines = keyboard, []
        if line in self._lines:
            return None
        lines = [*self._lines, line]
        spelling = likeliest_spelling(lines, lambda uid: self._tags.find(uid) is not None)
        if spelling is None:
            self._lines = []
            why = say("It may be a 125 kHz reader. Try again, or try another reader.")
            return Note(say("That number makes no sense."), why, Tone.REFUSED)
        if len(lines) < STICKERS:
            self._lines = lines
            return Note(say("That one is counted."), tone=Tone.GOOD)
        uid, reader = uid_from(line, spelling) or b"", self._controls.settings.reader
        self._lines, self._learnt = [], True
        self._cuts = len(uid) == 4 and uid.startswith(STICKER_STARTS)
        kind, device = reader.kind if reader.types else AUTO, keyboard or reader.usb_device
        self._use(replace(reader, kind=kind, usb_device=device, usb_spelling=spelling))
        self._controls.save()
        return Note(say("That one is counted."), tone=Tone.GOOD)

    def _use(self, reader: ReaderSettings) -> None:
        self._controls.use(replace(self._controls.settings, reader=reader))
