"""A built table's devices, opened as its settings say."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pygame
from gpiozero import Factory

from mystery_hardware.backlight import Backlight
from mystery_hardware.buttons import Buttons
from mystery_hardware.buzzer import Buzzer
from mystery_hardware.clock import Clock
from mystery_hardware.devices import reading
from mystery_hardware.display import Display, open_display
from mystery_hardware.events import Listener
from mystery_hardware.figure_holder import FigureHolder
from mystery_hardware.keyboard import Keyboard
from mystery_hardware.pacer import pacing
from mystery_hardware.pins import claiming, open_pins
from mystery_hardware.speaker import Speaker
from mystery_table.settings import Settings


class Parts:
    """Those of the buttons, the stand and the sound that are fitted. They close with `stack`."""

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
        self.sound: Buzzer | Speaker | None = None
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
                self.sound = Buzzer(wiring.buzzer, pins, clock, woken.set)
        elif settings.sound == "speaker":
            self.sound = Speaker()
        if self.sound:
            stack.callback(self.sound.close)
        stack.enter_context(pacing([self.poll], woken))

    def poll(self) -> bool:
        """Returns whether a switch is settling or the buzzer is playing."""
        timed = (self.buttons, self.stand, self.sound)
        busy = [part.poll() for part in timed if part and not isinstance(part, Speaker)]
        return any(busy)

    def light(self, on: bool) -> None:
        if self.stand:
            self.stand.light(on)

    def play(self, notes: Sequence[tuple[float, float]], volume: float) -> None:
        if self.sound:
            self.sound.play(notes, volume)


class Rig:
    def __init__(
        self, display: Display, backlight: Backlight, parts: Parts, keyboard: Keyboard | None
    ) -> None:
        self._display, self._backlight, self._parts = display, backlight, parts
        self._keyboard = keyboard
        self.surface = display.surface
        self.quit_asked = False

    def show(self) -> None:
        """Puts `surface` on the screen."""
        self._display.show()

    def poll(self) -> None:
        """Call at least every 50 ms."""
        for event in self._display.events():
            self.quit_asked |= event.type == pygame.QUIT
            if self._keyboard:
                self._keyboard.handle(event)
        if self._keyboard:
            self._keyboard.poll()
        self._parts.poll()

    def touches(self) -> list[tuple[int, int]]:
        """Where `surface` has been touched since the last call."""
        return self._display.touches()

    def light(self, on: bool) -> None:
        self._parts.light(on)

    def brightness(self, level: float) -> None:
        self._backlight.set(level)

    def play(self, notes: Sequence[tuple[float, float]], volume: float) -> None:
        """Starts a tune of (hertz, seconds), at a volume from 0 to 1. 0 Hz is a rest."""
        self._parts.play(notes, volume)


@contextmanager
def pins_for(settings: Settings) -> Iterator[Factory | None]:
    """A table with nothing wired needs no pin library, and gets None."""
    if settings.uses_pins:
        with closing(open_pins(settings.pin_library)) as pins:
            yield pins
    else:
        yield None


@contextmanager
def open_rig(
    settings: Settings, clock: Clock, listener: Listener, root: Path = Path("/")
) -> Iterator[Rig]:
    """The listener is called from several threads. `root` is where the screen's nodes are found."""
    with ExitStack() as stack:
        display = stack.enter_context(closing(open_display(settings.screen, root)))
        pins = stack.enter_context(pins_for(settings))
        parts = Parts(settings, pins, clock, listener, stack)
        stack.enter_context(reading(settings.reader, settings.wiring, pins, clock, listener))
        backlight = Backlight(root)
        stack.callback(backlight.restore)
        # A USB reader is a keyboard too: the Enter after each UID would press OK.
        keyboard = None if settings.reader.kind == "usb" else Keyboard(clock, listener)
        yield Rig(display, backlight, parts, keyboard)
