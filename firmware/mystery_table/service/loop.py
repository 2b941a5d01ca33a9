"""The one loop that owns all state. Devices only put events on its queue."""

import logging
import queue
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Protocol

import pygame

from mystery_hardware.clock import Clock
from mystery_hardware.mixer import Speech
from mystery_hardware.right_of_way import right_of_way
from mystery_table.draw.painter import Painter
from mystery_table.service.memory import trim_heap
from mystery_table.sound.relay import Relay
from mystery_table.sound.speech import FindMade, Part, parts_of, sounds_of
from mystery_table.sound.tunes import TUNES
from mystery_table.store.errors import Damaged
from mystery_table.table.table import Input, Table
from mystery_table.views import Outcome

log = logging.getLogger(__name__)

# `SimpleQueue.get` can wait for ever if a signal's handler runs past the end of its timeout.
Events = queue.Queue[Input]
FRAME = 1 / 30
# The picture is darkened as well, for panels with no backlight to turn down.
DIM_LEVEL = 0.4


class AnySpeaker(Protocol):
    def play(self, notes: Sequence[tuple[float, float]], volume: float) -> None: ...

    def speak(self, speech: Speech, volume: float) -> None: ...

    def hush(self) -> None: ...

    def music(self, loop: Path | None, volume: float) -> None: ...


class AnyDevices(Protocol):
    """The devices that the loop drives: a built table's, the window, or a picture in memory."""

    @property
    def surface(self) -> pygame.Surface: ...

    @property
    def quit_asked(self) -> bool: ...

    @property
    def loudspeaker(self) -> AnySpeaker | None:
        """Returns None if there is only a buzzer, or nothing."""

    def poll(self) -> None: ...

    def touches(self) -> list[tuple[int, int]]: ...

    def show(self) -> None: ...

    def light(self, on: bool) -> None: ...

    def brightness(self, level: float) -> None: ...

    def play(self, notes: Sequence[tuple[float, float]], volume: float) -> None: ...


class Loop:
    def __init__(self, table: Table, devices: AnyDevices, events: Events, clock: Clock) -> None:
        self.table, self._devices, self._events, self._clock = table, devices, events, clock
        self.painter = Painter(devices.surface, table.data, table.flow.games)
        # The relay serves a phone or a TV that is the speaker.
        self.relay: Relay | None = None
        self.find_made: FindMade = lambda words, language: None
        self.on_outcome: Callable[[Outcome], None] = lambda outcome: None
        self._music: tuple[Path | None, float] = None, table.volume

    def run(self, rest: float, carry_on: Callable[[], bool] = lambda: True) -> None:
        """Polls at least every `rest` seconds, and asks `carry_on` after every turn."""
        self.turn()
        while carry_on() and not self._devices.quit_asked:
            self.turn(min(rest, FRAME) if self.painter.moving else rest)

    def turn(self, wait: float = 0) -> None:
        """Runs a step and survives any bug in it, since nobody is there to restart the table."""
        try:
            self.step(wait)
        except Damaged:
            # No saved game can be trusted until the data has been reopened and repaired.
            raise
        except Exception:
            log.exception("The table met an unexpected error, and returns to the saved game")
            self.table.recover()
            self.painter = Painter(self._devices.surface, self.table.data, self.table.flow.games)

    def step(self, wait: float = 0) -> None:
        """Handles what has happened, waiting a while if nothing has, then shows the outcome."""
        table, devices = self.table, self._devices
        game = table.game
        devices.poll()
        for point in devices.touches():
            if touched := self.painter.touched(point):
                self._events.put(touched)
            else:
                table.touched_elsewhere()
        event = None
        with suppress(queue.Empty):
            event = self._events.get(block=wait > 0, timeout=wait)
        with right_of_way() if event else nullcontext():
            outcomes = self._handle(event)
            self._show(hurry=True)
        # Sound starts after the frame, because the speaker's thread would slow the painting.
        for outcome in outcomes:
            self._sound(outcome)
        if self.painter.sharpen(self._events.empty):
            self._show(hurry=False)
        self.painter.pack_new()
        if game and game is not table.game:
            trim_heap()

    def _handle(self, event: Input | None) -> list[Outcome]:
        outcomes = [self.table.tick(self._clock.now())]
        self.on_outcome(outcomes[-1])
        while event is not None:
            outcomes.append(self.table.handle(event))
            self.on_outcome(outcomes[-1])
            event = None if self._events.empty() else self._events.get()
        return outcomes

    def _show(self, hurry: bool) -> None:
        table, devices = self.table, self._devices
        devices.light(table.lit)
        devices.brightness(DIM_LEVEL if table.dim else 1)
        if devices.surface.get_size() != self.painter.area.size:
            # The picture has been turned.
            self.painter = Painter(devices.surface, table.data, table.flow.games)
        if self.painter.paint(table.screen, table.flow.translator, self._clock.now(), hurry):
            devices.show()

    def _sound(self, outcome: Outcome) -> None:
        """Only queues the sound. Other threads do the work, so no tap waits for it."""
        table, speaker = self.table, self._devices.loudspeaker
        translator, language = table.flow.translator, table.flow.language
        notes = TUNES[cue] if (cue := table.cue(outcome)) else ()
        before, self._music = self._music, (table.music, table.volume)

        def parts() -> Iterator[Part]:
            for text in outcome.said:
                yield from parts_of(text, translator, language, self.find_made)

        if speaker and (outcome.hushed or before[1] > table.volume == 0):
            speaker.hush()
        if speaker and outcome.said:
            speaker.speak(sounds_of(parts()), table.volume)
        if notes:
            self._devices.play(notes, table.volume)
        if speaker and self._music != before:
            speaker.music(*self._music)
        if self.relay and (notes or outcome.said or outcome.hushed or self._music != before):
            self.relay.send(notes, parts(), self._music[0], outcome.hushed)
