"""A reader that types, heard through a window, on any system and with any keyboard layout."""

import pygame

from mystery_hardware.clock import Clock
from mystery_hardware.readers.keyboard import ENTER

# No UID is spelt in fewer keys, and no person types this many without a pause of this long.
SHORTEST, PAUSE = 6, 0.15

_SEPARATOR = ":"
# Keys are read by position. A reader that is made for AZERTY has its A where others have Q.
_KEYS = {
    **{getattr(pygame, f"KSCAN_{key}"): key for key in "0123456789ABCDEFX"},
    **{getattr(pygame, f"KSCAN_KP_{key}"): key for key in "0123456789"},
    pygame.KSCAN_Q: "A",
    **dict.fromkeys(
        (pygame.KSCAN_SEMICOLON, pygame.KSCAN_PERIOD, pygame.KSCAN_MINUS, pygame.KSCAN_SPACE),
        _SEPARATOR,
    ),
    **dict.fromkeys((pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER, pygame.KSCAN_TAB), ENTER),
}


class WindowKeys:
    """Passes on the quick runs of keys that are a reader's, and leaves a person's alone."""

    def __init__(self, clock: Clock) -> None:
        self._clock, self._last_key = clock, clock.now()
        self._run = self._typed = ""

    def __str__(self) -> str:
        return "the keyboard"

    def takes(self, event: pygame.Event) -> bool:
        """Returns whether the event is part of a number, and so must not press a button."""
        key = _KEYS.get(event.scancode) if event.type == pygame.KEYDOWN else None
        if key is None or (key == _SEPARATOR and not self._run):
            return False
        if key == ENTER:
            return self._end_run(ENTER)
        self._run, self._last_key = self._run + key, self._clock.now()
        return True

    def typed(self) -> str:
        """Call this after the window's events, so that a slow frame is not taken for a pause."""
        if self._clock.now() - self._last_key >= PAUSE:
            self._end_run("")
        typed, self._typed = self._typed, ""
        return typed

    def close(self) -> None:
        """The keyboard belongs to the window."""

    def _end_run(self, ending: str) -> bool:
        run, self._run = self._run, ""
        if len(run) >= SHORTEST:
            self._typed += run + ending
        return len(run) >= SHORTEST
