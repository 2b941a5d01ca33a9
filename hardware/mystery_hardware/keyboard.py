"""A keyboard in place of the four buttons."""

import pygame

from mystery_hardware.clock import Clock
from mystery_hardware.events import Button, Hold, Listener
from mystery_hardware.presses import Presses

KEYS = {
    pygame.K_LEFT: Button.LEFT,
    pygame.K_UP: Button.LEFT,
    pygame.K_RIGHT: Button.RIGHT,
    pygame.K_DOWN: Button.RIGHT,
    pygame.K_RETURN: Button.OK,
    pygame.K_KP_ENTER: Button.OK,
    pygame.K_BACKSPACE: Button.UNDO,
}
MENU_KEY = pygame.K_m


class Keyboard:
    """Arrows, Enter and Backspace are the buttons. M is a long press of UNDO."""

    def __init__(self, clock: Clock, listener: Listener) -> None:
        self._clock, self._listener = clock, listener
        self._presses = Presses(listener)

    def handle(self, event: pygame.event.Event) -> None:
        """Takes any pygame event, and ignores those that are not its keys."""
        if event.type not in (pygame.KEYDOWN, pygame.KEYUP):
            return
        down = event.type == pygame.KEYDOWN
        if event.key in KEYS:
            self._presses.moved(KEYS[event.key], down, self._clock.now())
        elif event.key == MENU_KEY and down:
            self._listener(Hold(Button.UNDO))

    def poll(self) -> None:
        self._presses.poll(self._clock.now())
