"""A keyboard in place of the four buttons."""

import math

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
# A keyboard-style reader that has not been taken over types these, and then Enter at once. On an
# AZERTY layout its A arrives as Q.
DIGITS = {*b"0123456789abcdefq", *range(pygame.K_KP_1, pygame.K_KP_0 + 1)}
READERS_ENTER_WITHIN = 0.25


class Keyboard:
    """Arrows, Enter and Backspace are the buttons. M is a long press of UNDO."""

    def __init__(self, clock: Clock, listener: Listener) -> None:
        self._clock, self._listener = clock, listener
        self._presses = Presses(listener)
        self._digit_at = -math.inf

    def handle(self, event: pygame.event.Event) -> None:
        """Takes any pygame event, and ignores those that are not its keys."""
        if event.type not in (pygame.KEYDOWN, pygame.KEYUP):
            return
        down, now = event.type == pygame.KEYDOWN, self._clock.now()
        if event.key in DIGITS:
            self._digit_at = now
        elif event.key in KEYS:
            if not down or now - self._digit_at >= READERS_ENTER_WITHIN:
                self._presses.moved(KEYS[event.key], down, now)
        elif event.key == MENU_KEY and down:
            self._listener(Hold(Button.UNDO))

    def poll(self) -> None:
        self._presses.poll(self._clock.now())
