"""The four buttons, each between its pin and ground."""

import threading
from collections.abc import Mapping
from functools import partial

from gpiozero import DigitalInputDevice, Factory

from mystery_hardware.clock import Clock
from mystery_hardware.events import Button, Hold, Listener, Press

# gpiozero's bounce_time does nothing on mock pins and swallows quick presses on lgpio.
BOUNCE = 0.03
LONG_PRESS = 0.8


class Buttons:
    """Reports a press as the button goes down. UNDO, which can be held, reports as it comes up."""

    def __init__(
        self, pins: Mapping[Button, int], factory: Factory, clock: Clock, listener: Listener
    ) -> None:
        self._clock, self._listener = clock, listener
        self._lock = threading.Lock()
        self._last_edge = dict.fromkeys(pins, -BOUNCE)
        self._undo_down_at: float | None = None
        self._inputs = []
        for button, pin in pins.items():
            switch = DigitalInputDevice(pin, pull_up=True, pin_factory=factory)
            switch.when_activated = partial(self._edge, button, True)
            switch.when_deactivated = partial(self._edge, button, False)
            self._inputs.append(switch)

    def poll(self) -> None:
        """Call often: a long press is reported while the button is still down."""
        with self._lock:
            since = self._undo_down_at
            if since is not None and self._clock.now() - since >= LONG_PRESS:
                self._undo_down_at = None
                self._listener(Hold(Button.UNDO))

    def close(self) -> None:
        for switch in self._inputs:
            switch.close()

    def _edge(self, button: Button, down: bool) -> None:
        self.poll()
        with self._lock:
            now = self._clock.now()
            settled = now - self._last_edge[button] >= BOUNCE
            self._last_edge[button] = now
            if button is not Button.UNDO:
                if down and settled:
                    self._listener(Press(button))
            elif down:
                self._undo_down_at = now
            else:
                if settled and self._undo_down_at is not None:
                    self._listener(Press(button))
                self._undo_down_at = None
