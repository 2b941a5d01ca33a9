"""The window's first question: what do you have?"""

from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from enum import StrEnum
from functools import partial
from pathlib import Path

import pygame

from mystery_engine.game import Malformed
from mystery_engine.phrase import Text, Translator, say
from mystery_hardware.clock import Clock
from mystery_hardware.desktop import Desktop, click_in
from mystery_hardware.events import Press
from mystery_hardware.keyboard import Keyboard
from mystery_table.cafe.languages import LANGUAGE, LANGUAGES, translator_in
from mystery_table.draw.painter import Painter
from mystery_table.games.catalog import GAMES
from mystery_table.laptop.decks import use_shipped_in
from mystery_table.laptop.printing import choose_a_print
from mystery_table.store.errors import StoreError
from mystery_table.store.preferences import Preference
from mystery_table.store.store import Store
from mystery_table.table.choice import Choice
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.views import Label, Note, Pick, Screen, TurnPage

_REST = 0.02


class Way(StrEnum):
    """The ways in which the window learns of a piece."""

    CAMERA = "camera"
    USB = "usb"
    PICKER = "picker"
    # The pieces are imaginary, and bots fill the other seats.
    BOTS = "bots"


# This only places the cursor. A camera is switched on by nothing but a choice made today.
LAST_WAY = Preference("window.way", "")


class Asking:
    """Runs before any table does, because the answer decides which kind of table to open."""

    def __init__(self, data: Path, desktop: Desktop, clock: Clock) -> None:
        self._data, self._desktop, self._clock = data, desktop, clock
        self._events = deque[object]()
        self._keyboard = Keyboard(clock, self._events.append)
        self.way: Way | None = None
        self._language, last = LANGUAGE.default, ""
        # Damaged data is reported and repaired by the table, once it opens.
        with suppress(StoreError), closing(Store(data, read_only=True)) as store:
            self._language, last = map(store.preferences.get, (LANGUAGE, LAST_WAY))
        self._translator = self._translator_now()
        self.scene = self._question(last)
        self._note: Note | None = None
        self.painter = Painter(pygame.Surface(desktop.area.size), data, GAMES)
        self._canvas: pygame.Surface | None = None

    def run(self) -> Way | None:
        """Returns None if the window was closed."""
        while not (self.way or self._desktop.quit_asked):
            self.step()
            self._clock.sleep(_REST)
        return self.way

    def step(self) -> None:
        events = self._desktop.events()
        for event in events:
            self._keyboard.handle(event)
            if point := click_in(event):
                self._events.append(self.painter.touched(point))
        self._keyboard.poll()
        self._follow(self.scene.on_time(_REST))
        while self._events and not self.way:
            self._follow(self._respond(self._events.popleft()))
        if not self._canvas or self._canvas.get_size() != self._desktop.area.size:
            self._canvas = pygame.Surface(self._desktop.area.size)
            self.painter = Painter(self._canvas, self._data, GAMES)
        labels = {button: action.label for button, action in self.scene.actions().items()}
        screen = Screen(self.scene.view(), labels, self._note)
        if self.painter.paint(screen, self._translator, self._clock.now()) or events:
            self._desktop.surface.blit(self._canvas)
            pygame.display.flip()

    def _respond(self, event: object) -> Response:
        self._note = None
        match event:
            case Press(button) if action := self.scene.actions().get(button):
                return action.do()
            case Pick(key):
                return self.scene.on_pick(key)
            case TurnPage(page):
                return self.scene.on_page(page)
        return None

    def _follow(self, response: Response) -> None:
        for part in response if isinstance(response, tuple) else (response,):
            if isinstance(part, Scene):
                self.scene = part
            elif part:
                self._note = part

    def _question(self, cursor: str) -> Scene:
        def item(
            key: str, text: Text, detail: Text, emblem: str, do: Callable[[], Response]
        ) -> Action:
            return Action(Label(key, text, detail, emblem), do)

        def way(way: Way, text: Text, detail: Text, emblem: str) -> Action:
            return item(way, text, detail, emblem, partial(self._take, way))

        other = next(code for code in LANGUAGES if code != self._language)
        answers = [
            item(
                "print",
                say("A printer"),
                say("Start here: print the cards or the tiles."),
                "notebook",
                lambda: choose_a_print(self._data, self._language, question),
            ),
            way(
                Way.CAMERA,
                say("Pieces and a camera"),
                say("Hold each piece up to it."),
                "card-hidden-projector",
            ),
            way(
                Way.PICKER,
                say("Just the pieces"),
                say("Click each piece that you play."),
                "accusation",
            ),
            way(
                Way.USB,
                say("Pieces and a USB reader"),
                say("Each piece needs an NFC sticker."),
                "key",
            ),
            way(Way.BOTS, say("Nothing yet"), say("Try it on the screen, with bots."), "ghost"),
            item("language", LANGUAGES[other], "", "globe", partial(self._speak, other)),
        ]
        keys = [answer.label.key for answer in answers]
        question = Choice(
            say("What do you have?"),
            answers,
            None,
            cursor=keys.index(cursor) if cursor in keys else 0,
        )
        return question

    def _take(self, way: Way) -> None:
        self.way = way
        self._keep(LAST_WAY, way.value)

    def _speak(self, language: str) -> Scene:
        self._language = language
        self._translator = self._translator_now()
        self._keep(LANGUAGE, language)
        with suppress(Malformed, OSError, StoreError):
            use_shipped_in(language, self._data)
        return self._question("language")

    def _translator_now(self) -> Translator:
        with suppress(Malformed, OSError):
            return translator_in(self._language, self._data)
        return Translator()

    def _keep(self, preference: Preference[str], value: str) -> None:
        with suppress(StoreError, OSError), closing(Store(self._data)) as store:
            store.preferences.set(preference, value)
