"""The window for real pieces: the table's screen, a row of tools, and a camera or a picker."""

import logging
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import TYPE_CHECKING, NamedTuple

import pygame
from pygame import Rect

from mystery_engine.phrase import Text, say
from mystery_hardware.clock import Clock
from mystery_hardware.desktop import Desktop, click_in
from mystery_hardware.events import DeviceEvent, Listener, ReaderStatus, Shown
from mystery_hardware.keyboard import Keyboard
from mystery_hardware.readers.reader import polling
from mystery_hardware.speaker import Speaker
from mystery_table.art.palette import CREAM, DUSK, INK, NIGHT, ORANGE
from mystery_table.cafe.staff_lock import Lock
from mystery_table.computer.settings_file import load_settings
from mystery_table.draw.layout import columns, inset, right, top
from mystery_table.draw.pen import Pen
from mystery_table.draw.sprites import Sprites
from mystery_table.games.catalog import GAMES
from mystery_table.laptop.asking import Way
from mystery_table.laptop.phones import Command, Phones
from mystery_table.laptop.picker import Clicked, NextPage, Picked, Picker, Tab, paint_picker
from mystery_table.laptop.printing import choose_a_print
from mystery_table.laptop.tagging import tag_pieces
from mystery_table.laptop.usb_readers import UsbReaders
from mystery_table.laptop.viewfinder import Viewfinder, paint_viewfinder
from mystery_table.store.errors import StoreError
from mystery_table.store.games import Origin
from mystery_table.store.store import Store
from mystery_table.table.flow import Flow
from mystery_table.table.scene import Scene
from mystery_table.table.table import Table
from mystery_table.views import Keys, Note

if TYPE_CHECKING:
    from mystery_hardware.readers.camera import CameraReader

log = logging.getLogger(__name__)

# These are the shares of the window that the tools and the side panel take.
_TOOLS, _PANEL = 0.06, 0.26
# A second click on one piece within this many seconds is a double click.
_DOUBLE_CLICK = 0.5


def laptop_table(store: Store, way: Way, dice: Random, now: float, message: Note | None) -> Table:
    """Its games are real ones, so they count in the results and resume on any reader."""
    flow = Flow(store, Origin.TABLE, dice, GAMES)
    flow.devices.needs_tags = way is Way.USB
    # Whoever starts the window has the computer, and may set the first PIN as on the virtual table.
    flow.staff_area.lock = Lock(store, Origin.VIRTUAL)
    return Table(flow, now, message)


class Tool(NamedTuple):
    key: str
    text: Text
    urgent: bool = False


class LaptopWindow:
    """Gives the loop its devices. Every piece reaches the table as an event, however it is read."""

    def __init__(
        self,
        table: Table,
        way: Way,
        desktop: Desktop,
        clock: Clock,
        listener: Listener,
        command: Command,
    ) -> None:
        self._table, self._way, self._desktop = table, way, desktop
        self._clock, self._listener = clock, listener
        self._keyboard, self._touches = Keyboard(clock, listener), list[tuple[int, int]]()
        self._sprites = Sprites(10**6)
        self._picking, self._picker, self._last_pick = way is Way.PICKER, Picker(), ("", 0.0)
        self._picker_for: Scene | None = None
        self._awaited: object = None
        self.targets: list[tuple[Rect, Clicked | Tool]] = []
        self._painted: object = None
        self._opened: tuple[Scene | None, Scene] = None, table.scene
        self._camera: CameraReader | None = None
        self._usb: UsbReaders | None = None
        with ExitStack() as stack:
            self.loudspeaker = stack.enter_context(closing(Speaker()))
            self._phones = stack.enter_context(closing(Phones(table.flow.store, command)))
            if way is Way.CAMERA:
                self._open_camera(stack)
            elif way is Way.USB:
                self._usb = stack.enter_context(closing(UsbReaders(table.data, clock, listener)))
                if not (table.game or table.flow.store.tags.boxes()):
                    table.flow.staff_area.walked_away()
                    table.scene = tag_pieces(table.flow, self._usb, table.flow.home())
            self._stack = stack.pop_all()
        self.surface = pygame.Surface(self._rooms()[1].size)

    @property
    def quit_asked(self) -> bool:
        return self._desktop.quit_asked or self._desktop.asks_again

    @property
    def screen_place(self) -> Rect:
        return self._rooms()[1]

    def poll(self) -> None:
        events = self._desktop.events()
        # While a name is being typed, the letters that a reader uses are a person's.
        usb = None if events and isinstance(self._table.scene.view(), Keys) else self._usb
        for event in events:
            if not (usb and usb.keys.takes(event)):
                self._keyboard.handle(event)
                self._keyboard.type(event)
            if point := click_in(event):
                self._click(point)
            elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
                self._painted = None
        self._keyboard.poll()
        if self._usb:
            self._usb.poll()
        if self.surface.get_size() != self.screen_place.size:
            self.surface = pygame.Surface(self.screen_place.size)
        elif self._paint_surround():
            self._flip()

    def touches(self) -> list[tuple[int, int]]:
        touches, self._touches = self._touches, []
        return touches

    def show(self) -> None:
        self._paint_surround()
        self._flip()

    def light(self, on: bool) -> None:
        """There is no stand."""

    def brightness(self, level: float) -> None:
        """A window has no backlight."""

    def play(self, notes: Sequence[tuple[float, float]], volume: float) -> None:
        self.loudspeaker.play(notes, volume)

    def close(self) -> None:
        self._stack.close()
        # Tagging goes on from the first untagged piece anyway, and bots must not be handed it.
        with suppress(StoreError):
            self._table.flow.staff_area.walked_away()

    def _open_camera(self, stack: ExitStack) -> None:
        from mystery_hardware.readers.camera import CameraReader

        def heard(event: DeviceEvent) -> None:
            # The panel shows the camera's advice and faults, so that they never cover the game.
            if isinstance(event, Shown):
                self._listener(event)
            elif isinstance(event, ReaderStatus) and event.fault:
                log.warning("%s", event.remedy)

        name = load_settings(self._table.data).reader.camera
        self._camera = stack.enter_context(closing(CameraReader(name, self._clock, heard)))
        # A Mac asks for its owner's permission only if the main thread opens the camera.
        self._camera.poll()
        stack.enter_context(polling(self._camera))

    def _rooms(self) -> tuple[Rect, Rect, Rect]:
        """Returns the places of the tools, the table's screen and the side panel."""
        area = self._desktop.area
        tools, rest = top(area, area.h * _TOOLS)
        panel, screen = right(rest, area.w * _PANEL * bool(self._picking or self._camera))
        return tools, screen, panel

    def _tools(self) -> tuple[Tool, ...]:
        tools = [
            Tool("change", say("What do you have?")),
            Tool("print", say("Print")),
            Tool("phones", say("Phones")),
        ]
        if self._usb:
            unread = self._usb.misspells
            tools.append(
                Tool("tag", say("Set up the reader") if unread else say("Tag my pieces"), unread)
            )
        if self._way is not Way.PICKER:
            tools.append(
                Tool("pick", say("Stop picking") if self._picking else say("Pick by hand"))
            )
        return *tools, Tool(
            "full", say("Leave full screen") if self._desktop.full else say("Full screen")
        )

    def _panel(self) -> Picker | Viewfinder | None:
        scene = self._table.scene
        if self._camera:
            self._camera.wants_preview = scene.game is None
        if self._picking:
            if scene is not self._picker_for or scene.awaited != self._awaited:
                self._picker, self._picker_for = self._picker.following(scene), scene
                self._awaited = scene.awaited
            return self._picker
        if camera := self._camera:
            preview = None if scene.game else camera.preview
            return Viewfinder(camera.glimpse, camera.health.fault, preview)
        return None

    def _paint_surround(self) -> bool:
        tools, panel, translator = self._tools(), self._panel(), self._table.flow.translator
        bar, _, side = rooms = self._rooms()
        if (state := (tools, panel, translator, rooms)) == self._painted:
            return False
        self._painted = state
        self.pen = pen = Pen(
            self._desktop.surface, translator, self._sprites, self._table.data, GAMES
        )
        unit = self._desktop.area.h / 660
        sizes = {"gap": 8, "least": 11, "small": 15, "text": 20}
        pen.m = pen.m._replace(**{name: round(size * unit) for name, size in sizes.items()})
        pen.surface.fill(INK, bar)
        pen.surface.fill(NIGHT, side)
        cells = columns(inset(bar, pen.m.gap, pen.m.gap // 2), *[1] * len(tools), gap=pen.m.gap)
        for tool, cell in zip(tools, cells, strict=True):
            pen.box(cell, ORANGE if tool.urgent else DUSK)
            pen.write(
                tool.text,
                inset(cell, 4, 1),
                pen.m.small * 1.15,
                INK if tool.urgent else CREAM,
                plain=True,
            )
        self.targets = list(zip(cells, tools, strict=True))
        if isinstance(panel, Picker):
            self.targets += paint_picker(pen, panel, inset(side, pen.m.gap))
        elif panel:
            paint_viewfinder(pen, panel, inset(side, pen.m.gap))
        return True

    def _flip(self) -> None:
        self._desktop.surface.blit(self.surface, self.screen_place)
        pygame.display.flip()
        self._sprites.pack_new()

    def _click(self, point: tuple[int, int]) -> None:
        if (place := self.screen_place).collidepoint(point):
            self._touches.append((point[0] - place.x, point[1] - place.y))
        match next((target for rect, target in self.targets if rect.collidepoint(point)), None):
            case Tool(key):
                self._use(key)
            case Tab(key):
                self._picker = replace(self._picker, tab=key, page=0)
            case NextPage(page):
                self._picker = replace(self._picker, page=page)
            case Picked(code):
                (last, at), now = self._last_pick, self._clock.now()
                self._last_pick = code, now
                if code != last or now - at >= _DOUBLE_CLICK:
                    self._listener(Shown(code))

    def _use(self, tool: str) -> None:
        table = self._table
        opens: dict[str, Callable[[Scene], Scene]] = {
            "print": partial(choose_a_print, table.data, table.flow.language),
            "phones": self._phones.offer,
        }
        if self._usb:
            opens["tag"] = partial(tag_pieces, table.flow, self._usb)
        if tool in opens:
            table.wake()
            # A tool takes the place of another, so that Back always leads to the game.
            opened, back = self._opened
            back = back if table.scene is opened else table.scene
            table.scene = opens[tool](back)
            self._opened = table.scene, back
        elif tool == "full":
            self._desktop.toggle_full()
        elif tool == "pick":
            self._picking = not self._picking
        else:
            self._desktop.asks_again = True
