"""Tells a press from a long press, for both buttons and keys."""

from mystery_hardware.events import Button, Hold, Listener, Press

LONG_PRESS = 0.8


class Presses:
    """Reports a press as the button goes down. UNDO, which can be held, reports as it comes up."""

    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._undo_down_at: float | None = None

    def moved(self, button: Button, down: bool, when: float) -> None:
        self.poll(when)
        if button is not Button.UNDO:
            if down:
                self._listener(Press(button))
        elif down:
            self._undo_down_at = when
        elif self._undo_down_at is not None:
            self._undo_down_at = None
            self._listener(Press(button))

    def poll(self, now: float) -> None:
        """A long press is reported while the button is still down."""
        if self._undo_down_at is not None and now - self._undo_down_at >= LONG_PRESS:
            self._undo_down_at = None
            self._listener(Hold(Button.UNDO))
