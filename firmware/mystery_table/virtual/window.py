"""The virtual table's window: the device, and the hands whose pieces you click onto it."""

import math
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import pygame

from mystery_hardware.clock import Clock
from mystery_hardware.desktop import Desktop, click_in
from mystery_hardware.events import Button, Listener
from mystery_hardware.keyboard import Keyboard
from mystery_hardware.simulated.bench import Bench
from mystery_hardware.speaker import Speaker
from mystery_table.art.palette import INK
from mystery_table.bots.simulation import simulation_of
from mystery_table.cafe.boxes.contents import Stock
from mystery_table.draw.pen import Pen
from mystery_table.draw.sprites import Sprites
from mystery_table.games.catalog import GAMES
from mystery_table.play.playable import game_of, playable
from mystery_table.store.errors import NotSaved
from mystery_table.table.table import Table
from mystery_table.views import Board, Notice
from mystery_table.virtual.box import tag_box
from mystery_table.virtual.fingers import PAUSE, Fingers, Gesture
from mystery_table.virtual.seats import Seats
from mystery_table.virtual.surround import (
    DEVICE,
    SIZE,
    Clicked,
    Figure,
    Held,
    SeatTab,
    Surround,
    paint_surround,
)

# A person has this long to press UNDO again before a bot replays the undone move.
AFTER_UNDO = 4.0
# A slow frame advances a gesture by at most this, or a tag could come and go unseen.
LONGEST_POLL = 0.02


class Window:
    """Gives the loop its devices. A click works those, and never the table directly."""

    def __init__(
        self, table: Table, bench: Bench, desktop: Desktop, clock: Clock, listener: Listener
    ) -> None:
        desktop.resize(SIZE)
        # Everything is drawn at one size, and scaled to whatever the window has.
        self._desktop, self._canvas = desktop, pygame.Surface(SIZE)
        self.surface = pygame.Surface(DEVICE.size)
        self._table, self._bench, self._clock = table, bench, clock
        self._fingers = Fingers(bench, lambda: table.screen)
        self._keyboard, self.loudspeaker = Keyboard(clock, listener), Speaker()
        self._stock = Stock.installed(GAMES, table.data)
        self._seats: dict[str, Seats] = {}
        self._gestures: deque[Gesture] = deque()
        self._gesture_waits, self._polled_at, self._bot_due = 0.0, clock.now(), -math.inf
        self._seen: object = None
        self._touches: list[tuple[int, int]] = []
        self._pushed: Button | None = None
        self._tapped: Held | None = None
        self._sprites = Sprites(2 * SIZE[0] * SIZE[1])
        self._painted: Surround | None = None
        self._targets: list[tuple[pygame.Rect, Clicked]] = []

    @property
    def quit_asked(self) -> bool:
        return self._desktop.quit_asked

    @property
    def place(self) -> pygame.Rect:
        """Returns the part of the window that the picture fills."""
        return self._canvas.get_rect().fit(self._desktop.surface.get_rect())

    def poll(self) -> None:
        for event in self._desktop.events():
            self._handle(event)
        self._keyboard.poll()
        self._let_a_bot_move()
        passed, self._polled_at = self._clock.now() - self._polled_at, self._clock.now()
        self._gesture_waits -= min(passed, LONGEST_POLL)
        while self._gestures and self._gesture_waits <= 0:
            if (seconds := next(self._gestures[0], None)) is None:
                self._gestures.popleft()
            else:
                self._gesture_waits = seconds
        self._bench.poll()
        if self._surround() != self._painted:
            self.show()

    def touches(self) -> list[tuple[int, int]]:
        touches, self._touches = self._touches, []
        return touches

    def show(self) -> None:
        if (surround := self._surround()) != self._painted:
            pen = Pen(self._canvas, surround.translator, self._sprites, self._table.data, GAMES)
            self._painted, self._targets = surround, paint_surround(pen, surround)
        self._canvas.blit(self.surface, DEVICE)
        picture, place = self._canvas, self.place
        if place.size != SIZE:
            picture = pygame.transform.smoothscale(picture, place.size)
        self._desktop.surface.fill(INK)
        self._desktop.surface.blit(picture, place)
        pygame.display.flip()
        self._sprites.pack_new()

    def light(self, on: bool) -> None:
        self._bench.light(on)

    def brightness(self, level: float) -> None:
        """A window has no backlight."""

    def play(self, notes: Sequence[tuple[float, float]], volume: float) -> None:
        self.loudspeaker.play(notes, volume)

    def close(self) -> None:
        self.loudspeaker.close()

    def _handle(self, event: pygame.Event) -> None:
        self._keyboard.handle(event)
        self._keyboard.type(event)
        if event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self.show()
        elif event.type == pygame.MOUSEBUTTONUP and self._pushed:
            self._bench.release(self._pushed)
            self._pushed = None
        elif point := click_in(event):
            place = self.place
            x, y = ((point[n] - place.topleft[n]) * SIZE[n] // place.size[n] for n in (0, 1))
            if DEVICE.collidepoint(x, y):
                self._touches.append((x - DEVICE.x, y - DEVICE.y))
            for rect, target in self._targets:
                if rect.collidepoint(x, y):
                    self._click(target)

    def _click(self, target: Clicked) -> None:
        match target:
            case Button():
                self._pushed = target
                self._bench.push(target)
            case Held(game, piece):
                self._restock()
                self._tapped = target
                self._gestures.append(self._fingers.tap(game, piece.id))
            case SeatTab(seat) if seats := self._current_seats():
                seats.bots ^= {seat}
            case Figure(on_stand):
                (self._bench.lift_figure if on_stand else self._bench.return_figure)()

    def _restock(self) -> None:
        """Tags the cards of any deck that has been installed since the last look."""
        if (stock := Stock.installed(GAMES, self._table.data)) != self._stock:
            with suppress(NotSaved):
                tag_box(self._table.flow.store)
                self._stock = stock

    def _current_seats(self) -> Seats | None:
        if (game := self._table.game) is None:
            return None
        if game.uuid not in self._seats:
            self._restock()
            self._seats, self._tapped = {game.uuid: Seats(game.match, game.uuid)}, None
        self._seats[game.uuid].follow(game.match)
        return self._seats[game.uuid]

    def _let_a_bot_move(self) -> None:
        game, seats, now = self._table.game, self._current_seats(), self._clock.now()
        if game is None or seats is None or self._gestures:
            return
        if not isinstance(self._table.screen.view, Board):
            self._seen = None
        elif game.match is not self._seen:
            undone = self._table.screen.outcome.took_back
            self._seen, self._bot_due = game.match, now + (AFTER_UNDO if undone else PAUSE)
        elif now >= self._bot_due and seats.bots_are_up:
            self._seen = None
            setup, move = game.setup, seats.next_move()
            if taps := simulation_of(setup.game).gestures(move).taps:
                face_down = not (move.pieces or playable(setup).cooperative)
                self._tapped = Held(setup.game.id, setup.pieces[taps[0]], face_down)
            self._gestures.append(self._fingers.make(setup.game, move))

    def _surround(self) -> Surround:
        game, seats = self._table.game, self._current_seats()
        figure = Figure(self._bench.figure_on_stand, self._bench.light_on)
        if game is None or seats is None:
            if self._painted and self._painted.tabs:
                self._tapped = None
            surround = Surround.before_a_game(self._stock, figure)
        else:
            surround = Surround.during(game.setup, seats, figure, game.position.over)
        awaited = getattr(self._table.screen.view, "piece", None)
        if isinstance(self._table.screen.view, Notice) and awaited and game is None:
            # Tagging asks for pieces that are in nobody's hand.
            held = Held(game_of(awaited, GAMES).id, awaited)
            surround = replace(surround, hand=(held,))
        translator = self._table.flow.translator
        return replace(surround, tapped=self._tapped, pushed=self._pushed, translator=translator)
