"""A contact between a pin and ground, debounced.

gpiozero's own bounce_time does nothing on mock pins and swallows quick presses on lgpio.
"""

import logging
import threading
from collections.abc import Callable, Mapping

from gpiozero import Factory, InputDevice

from mystery_hardware.clock import Clock

log = logging.getLogger(__name__)


class Switch:
    """Accepts a level only once it has lasted, so that neither bounce nor a spike counts.

    `steady` gives the seconds for closed (True) and for open (False).
    `changed(closed, since)` is told of each change. `wake` is called when `poll` has work coming.
    """

    def __init__(
        self,
        pin: int,
        factory: Factory,
        clock: Clock,
        steady: Mapping[bool, float],
        changed: Callable[[bool, float], None],
        wake: Callable[[], None],
    ) -> None:
        self._clock, self._steady, self._changed, self._wake = clock, steady, changed, wake
        self._lock = threading.RLock()
        self._input = InputDevice(pin, pull_up=True, pin_factory=factory)
        self.closed = self._level = bool(self._input.is_active)
        self._since = clock.now()
        self._stamp: float | None = None
        self._sampled = False
        try:
            self._input.pin.edges = "both"
            self._input.pin.when_changed = self._edge
        except RuntimeError as error:  # RPi.GPIO has no edge detection from kernel 6.6.
            log.warning("GPIO %d reports no edges (%s), so it is sampled instead.", pin, error)
            self._sampled = True
        with self._lock:  # It may have moved just before we began to listen.
            self._see(bool(self._input.is_active), None)

    def poll(self) -> bool:
        """Returns whether it needs to be polled again soon."""
        with self._lock:
            self._settle(self._clock.now() - self._since)
            if self._sampled:
                self._see(bool(self._input.is_active), None)
            return self._sampled or self._level != self.closed

    def close(self) -> None:
        if not (self._sampled or self._input.closed):
            # gpiozero leaves lgpio's callback in place, where it would hear the pin's next owner.
            self._input.pin.when_changed = None
        self._input.close()

    def _edge(self, stamp: float, high: int) -> None:
        with self._lock:
            lasted = self._clock.now() - self._since
            if self._stamp is not None:
                # After a stall, both edges of a press arrive together. Their stamps still differ.
                lasted = max(lasted, stamp - self._stamp)
            self._settle(lasted)
            self._see(not high, stamp)
        self._wake()

    def _see(self, level: bool, stamp: float | None) -> None:
        if level != self._level:
            self._level, self._since, self._stamp = level, self._clock.now(), stamp

    def _settle(self, lasted: float) -> None:
        if self._level != self.closed and lasted >= self._steady[self._level]:
            self.closed = self._level
            try:
                self._changed(self.closed, self._since)
            except Exception:  # One callback that raises would silence every pin under lgpio.
                log.exception("A switch's listener failed.")
