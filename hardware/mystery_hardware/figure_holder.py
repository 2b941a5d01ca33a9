"""The figure's stand: a lever or reed switch that feels the figure, and a light."""

from collections.abc import Callable

from gpiozero import Factory, OutputDevice

from mystery_hardware.clock import Clock
from mystery_hardware.events import FigureOnStand, Listener
from mystery_hardware.switch import Switch
from mystery_hardware.wiring import Wiring

# A figure rocks as it is set down, and when somebody knocks the table.
STEADY = {True: 0.2, False: 0.2}


class FigureHolder:
    """Reports where the figure is at the start and at each change. It decides nothing."""

    def __init__(
        self,
        wiring: Wiring,
        factory: Factory,
        clock: Clock,
        listener: Listener,
        wake: Callable[[], None] = lambda: None,
        *,
        figure_closes: bool = True,
    ) -> None:
        self._listener, self._figure_closes = listener, figure_closes
        self._light = OutputDevice(wiring.stand_light, pin_factory=factory)
        self._lit = False
        self._switch = Switch(wiring.stand_switch, factory, clock, STEADY, self._moved, wake)
        self._moved(self._switch.closed, clock.now())

    @property
    def present(self) -> bool:
        return self._switch.closed == self._figure_closes

    @property
    def is_closed(self) -> bool:
        return self._switch.closed

    def light(self, on: bool) -> None:
        # The table calls this at every turn of its loop, so only a change is written.
        if on != self._lit:
            self._light.value = self._lit = on

    def poll(self) -> bool:
        """Call often. Returns whether the switch is still settling."""
        return self._switch.poll()

    def close(self) -> None:
        self._light.off()
        self._light.close()
        self._switch.close()

    def _moved(self, _closed: bool, _when: float) -> None:
        self._listener(FigureOnStand(self.present))
