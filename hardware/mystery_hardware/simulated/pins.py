"""gpiozero's mock pins, with contacts to ground, and edges stamped by the table's clock."""

from collections import deque

from gpiozero.pins.mock import MockFactory, MockPWMPin

from mystery_hardware.clock import Clock


class _Pin(MockPWMPin):  # type: ignore[misc]
    grounded = False

    def clear_states(self) -> None:
        super().clear_states()
        # The history is capped, because a virtual table may run for days.
        self.states: deque[object] = deque(self.states, maxlen=1000)

    def drive_high(self) -> None:
        # A closed contact wins over the pull-up.
        if not self.grounded:
            super().drive_high()

    def _call_when_changed(self) -> None:
        self._last_change = self.factory.clock.now()
        super()._call_when_changed()


class SimulatedPins(MockFactory):  # type: ignore[misc]
    def __init__(self, clock: Clock) -> None:
        super().__init__(pin_class=_Pin)
        self.clock = clock

    def connect(self, number: int, *, closed: bool) -> None:
        """Closes or opens a contact between that pin and ground."""
        pin = self.pin(number)
        pin.grounded = closed
        if closed:
            pin.drive_low()
        else:
            pin.drive_high()

    def is_closed(self, number: int) -> bool:
        return bool(self.pin(number).grounded)
