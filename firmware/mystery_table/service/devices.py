"""A built table's devices, opened as its settings say."""

import logging
import math
import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pygame
from gpiozero import Factory

from mystery_hardware.backlight import Backlight
from mystery_hardware.buttons import Buttons
from mystery_hardware.buzzer import Buzzer
from mystery_hardware.clock import Clock, Interval
from mystery_hardware.devices import reading
from mystery_hardware.display import Display, open_display
from mystery_hardware.events import DeviceError, DeviceEvent, Listener, Press, ReaderStatus
from mystery_hardware.figure_holder import FigureHolder
from mystery_hardware.keyboard import Keyboard
from mystery_hardware.pacer import pacing
from mystery_hardware.pins import claiming, open_pins
from mystery_hardware.readers.faults import Health
from mystery_hardware.screens import find_screen
from mystery_hardware.speaker import Speaker
from mystery_table.computer.settings_options import Settings
from mystery_table.service.typed_lines import TypedLines

log = logging.getLogger(__name__)

LOOK_EVERY = 1.0
# After this the table gives up and says why, and its service starts it again.
SCREEN_WAIT = 10.0
# A light that is being tried goes out this soon after it was last asked for.
SHINES_FOR = 0.5


class WiredParts:
    """Holds whichever of the buttons, stand and buzzer are fitted. They close with `stack`."""

    def __init__(
        self,
        settings: Settings,
        pins: Factory | None,
        clock: Clock,
        listener: Listener,
        stack: ExitStack,
    ) -> None:
        wiring, woken = settings.wiring, threading.Event()
        self.buttons: Buttons | None = None
        self.stand: FigureHolder | None = None
        self.buzzer: Buzzer | None = None
        if settings.has_buttons:
            with claiming("the buttons"):
                self.buttons = Buttons(wiring.buttons, pins, clock, listener, woken.set)
            stack.callback(self.buttons.close)
        if settings.has_stand:
            with claiming("the stand"):
                self.stand = FigureHolder(
                    wiring, pins, clock, listener, woken.set, figure_closes=settings.figure_closes
                )
            stack.callback(self.stand.close)
        if settings.sound == "buzzer":
            with claiming("the buzzer"):
                self.buzzer = Buzzer(wiring.buzzer, pins, clock, woken.set)
            stack.callback(self.buzzer.close)
        stack.enter_context(pacing([self.poll], woken))

    def poll(self) -> bool:
        """Returns whether a switch is settling or the buzzer is playing."""
        busy = [part.poll() for part in (self.buttons, self.stand, self.buzzer) if part]
        return any(busy)


class Devices:
    """The listener is called from several threads. `root` is where /dev and /sys are found."""

    def __init__(self, settings: Settings, clock: Clock, listener: Listener, root: Path) -> None:
        self.settings, self._clock, self._listener, self.root = settings, clock, listener, root
        self.quit_asked = False
        # This says why the buttons, the stand and the buzzer cannot be used, if they cannot.
        self.pins_fault: str | None = None
        self._keyboard, self._backlight = Keyboard(clock, listener), Backlight(root, clock)
        self._look = Interval(clock, LOOK_EVERY)
        self.typing = TypedLines(clock)
        self._wired: WiredParts | None = None
        self.wired_presses, self._shines_until = 0, -math.inf
        self.speaker = Speaker(settings.sound_card, root)
        with ExitStack() as stack:
            stack.callback(self.speaker.close)
            stack.callback(self.typing.close)
            self._open_screen()
            stack.callback(self.display.close)
            stack.callback(self._backlight.restore)
            self._pin_users = stack.enter_context(ExitStack())
            self._open_reader_and_pins()
            self._stack = stack.pop_all()

    @property
    def surface(self) -> pygame.Surface:
        return self.display.surface

    @property
    def loudspeaker(self) -> Speaker | None:
        return self.speaker if self.settings.sound == "speaker" else None

    @property
    def stand(self) -> FigureHolder | None:
        return self._wired.stand if self._wired else None

    def show(self) -> None:
        """Puts `surface` on the screen."""
        self.display.show()

    def poll(self) -> None:
        """Call at least every 50 ms."""
        for event in self.display.events():
            self.quit_asked |= event.type == pygame.QUIT
            self._keyboard.handle(event)
            self._keyboard.type(event)
        self.typing.poll()
        self._keyboard.poll()
        if self._wired:
            self._wired.poll()
        if self._look.due() and find_screen(self.settings.screen, self.root) not in (
            None,
            self._screen,
        ):
            # An open screen cannot be swapped. The service starts again, and the game resumes.
            log.warning("Another screen has been plugged in, so the table starts again")
            self.quit_asked = True

    def touches(self) -> list[tuple[int, int]]:
        """Returns where `surface` has been touched since the last call."""
        return self.display.touches()

    def light(self, on: bool) -> None:
        if self.stand:
            self.stand.light(on or self._clock.now() < self._shines_until)

    def shine(self) -> None:
        self._shines_until = self._clock.now() + SHINES_FOR

    def brightness(self, level: float) -> None:
        self._backlight.set(level)

    def play(self, notes: Sequence[tuple[float, float]], volume: float) -> None:
        """Starts a tune of (hertz, seconds), at a volume from 0 to 1. 0 Hz is a rest."""
        if self.settings.sound == "speaker":
            self.speaker.play(notes, volume)
        elif self._wired and self._wired.buzzer:
            self._wired.buzzer.play(notes, volume)

    def use(self, settings: Settings) -> None:
        """Follows a change of screen, reader, wired parts or sound, while the table runs."""
        before, self.settings = self.settings, settings
        self.speaker.card = settings.sound_card
        if settings.screen != before.screen:
            self.display.use(settings.screen)
            self.display.show()
        if _on_the_pins(settings) != _on_the_pins(before):
            self._pin_users.close()
            # The new reader reports only a fault of its own.
            self._listener(ReaderStatus(None))
            self._open_reader_and_pins()

    def close(self) -> None:
        self._stack.close()

    def _open_screen(self) -> None:
        def is_ready() -> bool:
            found = find_screen(screen, self.root)
            # Early in a boot, udev may not yet have let this user at the card.
            return bool(found and (not found.card or os.access(found.card, os.W_OK)))

        screen, end = self.settings.screen, self._clock.now() + SCREEN_WAIT
        # A television is often slower to start than the Pi.
        while not is_ready() and self._clock.now() < end:
            self._clock.sleep(0.2)
        self._screen = find_screen(screen, self.root)
        self.display: Display = open_display(screen, self.root, self._clock)

    def _from_a_wire(self, event: DeviceEvent) -> None:
        self.wired_presses += isinstance(event, Press)
        self._listener(event)

    def _open_reader_and_pins(self) -> None:
        """If the pins cannot be opened, the table still plays by touch or keyboard and USB."""
        settings, clock, listener = self.settings, self._clock, self._listener
        self._wired = self.pins_fault = None
        try:
            with ExitStack() as stack:
                pins = stack.enter_context(pins_for(settings))
                self._wired = WiredParts(settings, pins, clock, self._from_a_wire, stack)
                self._pin_users.push(stack.pop_all())
        except DeviceError as error:
            log.warning("Going on without buttons, stand or buzzer. %s", error)
            pins, self.pins_fault = None, str(error)
        self.reader: Health = self._pin_users.enter_context(
            reading(
                settings.reader,
                settings.wiring,
                pins,
                clock,
                listener,
                overhear=self.typing.reader_typed,
            )
        )


def _on_the_pins(settings: Settings) -> tuple[object, ...]:
    wired = settings.has_buttons, settings.has_stand, settings.figure_closes
    return settings.reader, settings.sound == "buzzer", *wired


@contextmanager
def pins_for(settings: Settings) -> Iterator[Factory | None]:
    """A table with nothing wired needs no pin library, and gets None."""
    if settings.uses_pins:
        with closing(open_pins(settings.pin_library)) as pins:
            yield pins
    else:
        yield None


def open_devices(
    settings: Settings, clock: Clock, listener: Listener, root: Path = Path("/")
) -> closing[Devices]:
    return closing(Devices(settings, clock, listener, root))
