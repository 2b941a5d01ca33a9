"""The live test: the builder works each part in turn, and crossed wires are named."""

import queue
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from types import UnionType
from typing import Any

from mystery_hardware.clock import Clock
from mystery_hardware.devices import reading
from mystery_hardware.events import (
    Button,
    DeviceError,
    DeviceEvent,
    FigureOnStand,
    Hold,
    PersonalTag,
    Press,
    ReaderStatus,
    Shown,
    Tap,
)
from mystery_hardware.header import name_pin
from mystery_hardware.speaker import Speaker
from mystery_table.computer.settings_options import Settings
from mystery_table.doctor.finding import Finding, fault, note, ok
from mystery_table.doctor.target import try_screen
from mystery_table.doctor.waiting import PATIENCE, poll_until_timeout
from mystery_table.service.devices import WiredParts, pins_for

TUNE = ((523, 0.15), (659, 0.15), (784, 0.15), (1047, 0.4))


def try_everything(
    settings: Settings, clock: Clock, root: Path, ask: Callable[[str], None]
) -> Iterator[Finding]:
    events = queue.SimpleQueue[DeviceEvent]()
    with ExitStack() as stack:
        try:
            pins = stack.enter_context(pins_for(settings))
            parts = WiredParts(settings, pins, clock, events.put, stack)
        except DeviceError:
            # The earlier checks reported the pins. The reader and the speaker can still be tried.
            sound = "none" if settings.sound == "buzzer" else settings.sound
            settings = replace(settings, has_buttons=False, has_stand=False, sound=sound)
            pins, parts = None, WiredParts(settings, None, clock, events.put, stack)
        test = LiveTest(settings, parts, events, clock, ask)
        yield from test.buttons()
        yield from test.stand()
        yield from test.sound(stack.enter_context(closing(Speaker(settings.sound_card, root))))
        try:
            with reading(
                settings.reader, settings.wiring, pins, clock, events.put, report_resting=True
            ):
                yield test.reader()
        except DeviceError as error:
            yield fault("reader", error)
    yield try_screen(settings.screen, clock, root, ask)


class LiveTest:
    def __init__(
        self,
        settings: Settings,
        parts: WiredParts,
        events: queue.SimpleQueue[DeviceEvent],
        clock: Clock,
        ask: Callable[[str], None],
    ) -> None:
        self._settings, self._parts, self._events = settings, parts, events
        self._clock, self._ask = clock, ask

    def buttons(self) -> Iterator[Finding]:
        pins = self._settings.wiring.buttons
        for button in Button if self._parts.buttons else ():
            self._ask(f"Press {button.name}.")
            press = self._next(Press | Hold)
            if press is None:
                wire = f"Check its wires to {name_pin(pins[button])} and to ground."
                yield fault("buttons", f"{button.name} did not answer. {wire}")
            elif press.button is not button:
                found = pins[press.button]
                yield fault(
                    "buttons",
                    f"{button.name} is wired to {name_pin(found)}. Move it to"
                    f" {name_pin(pins[button])}, or set {button.value}_pin = {found}.",
                )
            else:
                yield ok("buttons", f"{button.name} works.")

    def stand(self) -> Iterator[Finding]:
        if not (stand := self._parts.stand):
            return
        wiring = self._settings.wiring
        stand.light(True)
        yield note(
            "stand",
            "Its light should be on now. If it is dark, turn the LED round: the long leg goes"
            f" towards {name_pin(wiring.stand_light)}.",
        )
        # Whichever way the switch is wired, and wherever the figure starts, it ends on the stand.
        self._ask("Lift the figure, count to two, then set it on the stand and let go.")
        moved = self._next(FigureOnStand)
        while moved and self._next(FigureOnStand, seconds=5):
            pass
        stand.light(False)
        if not moved:
            yield fault(
                "stand",
                f"The switch never moved. Check its wires to {name_pin(wiring.stand_switch)} and"
                " to ground, and that the figure presses the lever or brings its magnet close.",
            )
        elif stand.present:
            yield ok("stand", "It feels the figure.")
        else:
            other = str(not self._settings.figure_closes).lower()
            remedy = f"Set figure_closes = {other} under [stand]."
            yield fault("stand", f"The switch works the other way round. {remedy}")

    def sound(self, speaker: Speaker) -> Iterator[Finding]:
        if buzzer := self._parts.buzzer:
            buzzer.play(TUNE, 1)
            remedy = (
                f"check the piezo on {name_pin(self._settings.wiring.buzzer)}. One that plays a"
                " single pitch is an active buzzer: fit a passive one."
            )
        elif self._settings.sound == "speaker":
            speaker.play(TUNE, 1)
            remedy = "name another card under [sound], or raise its volume in `alsamixer`."
        else:
            return
        yield note("sound", f"You should hear four rising notes. If not, {remedy}")

    def reader(self) -> Finding:
        sees = self._settings.reader.kinds[0].sees
        self._ask("Hold a coded piece up." if sees else "Tap one of your stickers on the reader.")
        broken = None
        for event in self._arrivals():
            match event:
                case Tap(uid) | Shown(uid):
                    return ok("reader", f"It read {uid}.")
                case PersonalTag():
                    self._ask("That is a phone or a bank card. Try a sticker.")
                case ReaderStatus():
                    broken = event if event.fault else None
        if broken:
            return fault("reader", broken.remedy)
        remedy = " ".join(kind.advice for kind in self._settings.reader.kinds)
        return fault("reader", f"No tag was read. Use one NTAG or MIFARE tag at a time. {remedy}")

    def _next(self, kind: type | UnionType, seconds: float = PATIENCE) -> Any:
        """Waits for a new event of that kind, and returns None if none comes."""
        while not self._events.empty():
            self._events.get()
        return next((event for event in self._arrivals(seconds) if isinstance(event, kind)), None)

    def _arrivals(self, seconds: float = PATIENCE) -> Iterator[DeviceEvent]:
        for _ in poll_until_timeout(self._clock, seconds):
            self._parts.poll()
            while not self._events.empty():
                yield self._events.get()
