"""A keyboard in place of the four buttons."""

import math

import pygame

from mystery_hardware.clock import Clock
from mystery_hardware.events import Button, Hold, Listener, Typed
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
LETTERS = set(b"abcdefq")
DIGITS = {*b"0123456789", *LETTERS, *range(pygame.K_KP_1, pygame.K_KP_0 + 1)}
READERS_ENTER_WITHIN = 0.25
# A name such as Zoe ends in those letters too, but with no numeral and fewer than this in a row.
READERS_LETTERS = 6


class Keyboard:
    """Arrows, Enter and Backspace are the buttons. M is a long press of UNDO."""

    def __init__(self, clock: Clock, listener: Listener) -> None:
        self._clock, self._listener = clock, listener
        self._presses = Presses(listener)
        self._digit_at, self._digits = -math.inf, 0

    def handle(self, event: pygame.event.Event) -> None:
        """Takes any pygame event, and ignores those that are not its keys."""
        if event.type not in (pygame.KEYDOWN, pygame.KEYUP):
            return
        down, now = event.type == pygame.KEYDOWN, self._clock.now()
        in_a_row = self._digits if now - self._digit_at < READERS_ENTER_WITHIN else 0
        if event.key in DIGITS:
            worth = 1 if event.key in LETTERS else READERS_LETTERS
            self._digit_at, self._digits = now, in_a_row + down * worth
        elif event.key in KEYS:
            if not down or in_a_row < READERS_LETTERS:
                self._presses.moved(KEYS[event.key], down, now)
        elif down and pygame.K_a <= event.key <= pygame.K_z:
            self._digits = 0
            if event.key == MENU_KEY:
                self._listener(Hold(Button.UNDO))

    def type(self, event: pygame.event.Event) -> None:
        """Reports a key that writes something, for a scene that asks for a name or a PIN."""
        character = getattr(event, "unicode", "") if event.type == pygame.KEYDOWN else ""
        if character and character.isprintable():
            self._listener(Typed(character))

    def poll(self) -> None:
        self._presses.poll(self._clock.now())
