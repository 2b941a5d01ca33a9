"""Plays tunes on a passive piezo buzzer."""

import threading
from collections import deque
from collections.abc import Callable, Sequence

from gpiozero import Factory, PWMOutputDevice

from mystery_hardware.clock import Clock

# lgpio refuses to go above 10 kHz.
HIGHEST = 10_000


class Buzzer:
    def __init__(
        self, pin: int, factory: Factory, clock: Clock, wake: Callable[[], None] = lambda: None
    ) -> None:
        self._clock, self._wake = clock, wake
        self._output = PWMOutputDevice(pin, pin_factory=factory)
        self._fall_silent()
        self._lock = threading.Lock()
        self._notes = deque[tuple[float, float]]()
        self._duty = 0.0
        self._note_ends: float | None = None

    def play(self, notes: Sequence[tuple[float, float]], volume: float) -> None:
        """Starts a tune of (hertz, seconds), in place of any other. 0 Hz is a rest."""
        with self._lock:
            self._notes = deque(notes if volume > 0 else ())
            # A square wave is loudest at half duty. lgpio counts duty in whole percent.
            self._duty = max(0.01, min(volume, 1) ** 2 / 2)
            self._next_note()
        self._wake()

    def poll(self) -> bool:
        """Call often. Returns whether a tune is still playing."""
        with self._lock:
            if self._note_ends is not None and self._clock.now() >= self._note_ends:
                self._next_note()
            return self._note_ends is not None

    def close(self) -> None:
        self._output.close()

    def _fall_silent(self) -> None:
        self._output.off()
        # At a duty of 0 lgpio would still run its timing thread, all day.
        self._output.frequency = None

    def _next_note(self) -> None:
        self._fall_silent()
        self._note_ends = None
        if self._notes:
            hertz, seconds = self._notes.popleft()
            self._note_ends = self._clock.now() + seconds
            if hertz >= 1:
                self._output.frequency = min(round(hertz), HIGHEST)
                self._output.value = self._duty
