"""The real drivers on a simulated chip and mock pins, with the means to tap and to press."""

from gpiozero.pins.mock import MockFactory

from mystery_hardware.buttons import Buttons
from mystery_hardware.clock import Clock
from mystery_hardware.events import Button, Listener
from mystery_hardware.readers.bus import SpiBus
from mystery_hardware.readers.rc522 import RC522
from mystery_hardware.readers.reader import RC522Reader
from mystery_hardware.simulated.chip import SimulatedChip
from mystery_hardware.wiring import Wiring


class Bench:
    def __init__(self, clock: Clock, listener: Listener) -> None:
        self._clock = clock
        self.wiring = Wiring()
        self.chip = SimulatedChip(clock)
        self.pins = MockFactory()
        self._reader = RC522Reader(RC522(SpiBus(self.chip), clock), clock, listener)
        self._buttons = Buttons(self.wiring.buttons, self.pins, clock, listener)
        self._reader_due = 0.0

    def poll(self) -> None:
        """Does the work of the device threads. Call it at least every 20 ms."""
        if self._clock.now() >= self._reader_due:
            rest = self._reader.poll()
            self._reader_due = self._clock.now() + rest
        self._buttons.poll()

    def push(self, button: Button) -> None:
        self.pins.pin(self.wiring.buttons[button]).drive_low()

    def release(self, button: Button) -> None:
        self.pins.pin(self.wiring.buttons[button]).drive_high()

    def close(self) -> None:
        self._buttons.close()
        self._reader.close()
        self.pins.close()
