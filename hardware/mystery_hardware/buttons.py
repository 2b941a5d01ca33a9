"""The four buttons, each between its pin and ground."""

import threading
from collections.abc import Callable, Mapping
from functools import partial

from gpiozero import Factory

from mystery_hardware.clock import Clock
from mystery_hardware.events import Button, Listener
from mystery_hardware.presses import Presses
from mystery_hardware.switch import Switch

# These times are longer than a bounce or a motor's spike, and shorter than the quickest finger.
# Opening takes longer, because a worn contact drops out while it is held.
STEADY = {True: 0.015, False: 0.025}


class Buttons:
    def __init__(
        self,
        pins: Mapping[Button, int],
        factory: Factory,
        clock: Clock,
        listener: Listener,
        wake: Callable[[], None] = lambda: None,
    ) -> None:
        self._clock = clock
        self._presses = Presses(listener)
        self._lock = threading.Lock()
        self._switches = {
            button: Switch(pin, factory, clock, STEADY, partial(self._moved, button), wake)
            for button, pin in pins.items()
        }

    @property
    def down(self) -> list[Button]:
        return [button for button, switch in self._switches.items() if switch.closed]

    def poll(self) -> bool:
        """Call often. Returns whether a contact is still settling."""
        settling = [switch.poll() for switch in self._switches.values()]
        with self._lock:
            self._presses.poll(self._clock.now())
        return any(settling)

    def close(self) -> None:
        for switch in self._switches.values():
            switch.close()

    def _moved(self, button: Button, down: bool, when: float) -> None:
        with self._lock:
            self._presses.moved(button, down, when)
