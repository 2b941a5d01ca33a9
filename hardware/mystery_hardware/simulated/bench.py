"""The real drivers on a simulated chip and mock pins, with the means to tap and to press."""

import math
from collections import deque

from mystery_hardware.buttons import STEADY, Buttons
from mystery_hardware.clock import Clock
from mystery_hardware.events import Button, Listener
from mystery_hardware.figure_holder import FigureHolder
from mystery_hardware.readers.bus import SpiBus
from mystery_hardware.readers.rc522 import RC522
from mystery_hardware.readers.reader import RC522Reader
from mystery_hardware.simulated.chip import SimulatedChip
from mystery_hardware.simulated.pins import SimulatedPins
from mystery_hardware.wiring import Wiring


class Bench:
    """With `stand`, it has a figure holder, and the figure starts on it."""

    def __init__(self, clock: Clock, listener: Listener, *, stand: bool = False) -> None:
        self._clock = clock
        self.wiring = Wiring()
        self.chip = SimulatedChip(clock)
        self.pins = SimulatedPins(clock)
        self._reader = RC522Reader(RC522(SpiBus(self.chip), clock), clock, listener)
        self._buttons = Buttons(self.wiring.buttons, self.pins, clock, listener)
        self._reader_due = 0.0
        self._movements = deque[tuple[Button, bool]]()
        self._finger_due = -math.inf
        self._holder = None
        if stand:
            self.return_figure()
            self._holder = FigureHolder(self.wiring, self.pins, clock, listener)
        # A tag that is there at the very first look is not a tap.
        self._reader.poll()

    def poll(self) -> None:
        """Does the work of the device threads. Call it at least every 20 ms."""
        if self._clock.now() >= self._reader_due:
            rest = self._reader.poll()
            self._reader_due = self._clock.now() + rest
        self._move_finger()
        self._buttons.poll()
        if self._holder:
            self._holder.poll()

    def push(self, button: Button) -> None:
        self._movements.append((button, True))
        self._move_finger()

    def release(self, button: Button) -> None:
        self._movements.append((button, False))
        self._move_finger()

    def lift_figure(self) -> None:
        self.pins.connect(self.wiring.stand_switch, closed=False)

    def return_figure(self) -> None:
        self.pins.connect(self.wiring.stand_switch, closed=True)

    @property
    def figure_on_stand(self) -> bool:
        return self.pins.is_closed(self.wiring.stand_switch)

    def light(self, on: bool) -> None:
        """Switches the stand's light, as the table does."""
        if self._holder:
            self._holder.light(on)

    @property
    def light_on(self) -> bool:
        return bool(self._holder and self.pins.pin(self.wiring.stand_light).state)

    def close(self) -> None:
        if self._holder:
            self._holder.close()
        self._buttons.close()
        self._reader.close()
        self.pins.close()

    def _move_finger(self) -> None:
        """Spreads a press over time, because an instant one would be taken for a spike."""
        if self._movements and self._clock.now() >= self._finger_due:
            button, down = self._movements.popleft()
            self.pins.connect(self.wiring.buttons[button], closed=down)
            self._finger_due = self._clock.now() + STEADY[down] + 0.001
