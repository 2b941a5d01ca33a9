"""Taps and presses, made on the simulated devices by somebody who reads only the screen.

Each gesture is a generator of the seconds that it waits between its parts, so that a window can
carry it out between frames and a test in no time at all.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from mystery_engine.game import Game
from mystery_engine.moves import Move
from mystery_hardware.events import Button
from mystery_hardware.simulated.bench import Bench
from mystery_hardware.simulated.tags import SimulatedTag
from mystery_table.bots.simulation import simulation_of
from mystery_table.table.scene import GO_ON, SETTLE
from mystery_table.views import Board, Menu, Screen
from mystery_table.virtual.box import tag_on

Gesture: TypeAlias = Iterator[float]

TAP, PRESS, HOLD = 0.12, 0.07, 1.1
# This is long enough for a piece to count as lifted and for a press to have settled.
PAUSE = 1.4
# This is long enough to hear a whole screen of story.
READING = 14.0
# No story has this many screens in a row. A table that cannot save shows one again and again.
_MOST_SCREENS = 100


class Stuck(Exception):
    """The screen does not offer what the player came for."""


@dataclass
class Fingers:
    bench: Bench
    look: Callable[[], Screen]

    def __str__(self) -> str:
        """Describes the screen briefly, because its full repr runs to pages."""
        screen = self.look()
        keys = ", ".join(label.key for label in screen.buttons.values())
        return f"a {type(screen.view).__name__} with {keys} (note: {screen.note})"

    def tap(self, game: str, piece: str) -> Gesture:
        return self.tap_tag(tag_on(game, piece))

    def tap_tag(self, tag: SimulatedTag) -> Gesture:
        self.bench.chip.place(tag)
        yield TAP
        self.bench.chip.lift(tag)

    def press(self, button: Button, seconds: float = PRESS) -> Gesture:
        self.bench.push(button)
        yield seconds
        self.bench.release(button)
        yield PRESS

    def open_menu(self) -> Gesture:
        return self.press(Button.UNDO, HOLD)

    def offers(self, key: str) -> bool:
        screen = self.look()
        items = screen.view.items if isinstance(screen.view, Menu) else ()
        return any(label.key == key for label in (*screen.buttons.values(), *items))

    def choose(self, key: str) -> Gesture:
        """Presses the button with this key, or takes the shorter way to the menu item."""
        screen = self.look()
        if not self.offers(key):
            raise Stuck(f"'{key}' is not on offer in {self}")
        button = next((one for one, label in screen.buttons.items() if label.key == key), None)
        if button is None and isinstance(menu := screen.view, Menu):
            ahead = ([item.key for item in menu.items].index(key) - menu.cursor) % len(menu.items)
            behind = len(menu.items) - ahead
            for _ in range(min(ahead, behind)):
                yield from self.press(Button.RIGHT if ahead <= behind else Button.LEFT)
        yield from self.press(button or Button.OK)

    def make(self, game: Game, move: Move) -> Gesture:
        """Makes one move by tapping its pieces and answering whatever the table asks."""
        gestures = simulation_of(game).gestures(move)
        yield from self.read_on()
        for piece in gestures.taps:
            yield from self.tap(game.id, piece)
        yield from self._answer(*gestures.confirmations)
        for piece in gestures.pointed_at:
            yield from self.tap(game.id, piece)
        yield from self._answer(str(move))

    def read_on(self) -> Gesture:
        """Presses on past any screens that only give information."""
        for _ in range(_MOST_SCREENS):
            if not self.offers(GO_ON):
                return
            yield READING
            # Some screens move on by themselves.
            if self.offers(GO_ON):
                yield from self.choose(GO_ON)
            yield SETTLE
        raise Stuck(f"the table does not go on: {self}")

    def _answer(self, *keys: str) -> Gesture:
        for key in keys:
            if self.offers(key):
                yield SETTLE
            # Meanwhile the table may have moved on by itself, or a person may have pressed.
            if self.offers(key):
                yield from self.choose(key)

    def set_up(self, game: str, players: int, keys: Sequence[str] = ()) -> Gesture:
        """Goes from the first screen to the board, taking whatever the table suggests."""
        yield from self.choose(game)
        yield from self.choose(str(players))
        for key in keys:
            yield SETTLE
            yield from self.choose(key)
        for _ in range(players + 20):
            yield PAUSE
            if isinstance(self.look().view, Board):
                return
            yield from self.press(Button.OK)
        raise Stuck(f"the set-up does not end: {self}")
