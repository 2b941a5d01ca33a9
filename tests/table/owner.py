"""Somebody at a built table: the real devices, loop and scenes, on a faked /dev and /sys."""

import subprocess
import time
from contextlib import ExitStack, closing
from random import Random
from unittest.mock import patch

import pygame
from pygame.event import Event

from mystery_engine.phrase import Translator
from mystery_hardware.events import Press
from mystery_table.computer import date
from mystery_table.computer.settings_file import load_settings
from mystery_table.computer.upgrades import Upgrades
from mystery_table.games.catalog import GAMES
from mystery_table.service.device_controls import RealControls
from mystery_table.service.devices import open_devices
from mystery_table.service.loop import Events, Loop
from mystery_table.store.games import Origin
from mystery_table.store.store import Store
from mystery_table.table.flow import Flow
from mystery_table.table.table import Table
from mystery_table.views import Pick
from tests.computer.system import System
from tests.service.built import Built


class Owner:
    def __init__(self, root, monkeypatch):
        self.built, self.system = Built(root, monkeypatch), System()
        monkeypatch.setattr(subprocess, "run", self.system)
        monkeypatch.setattr("jeepney.io.blocking.open_dbus_connection", self.system.bus)
        monkeypatch.setattr(date, "ROOT", root)
        monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
        monkeypatch.setenv("AUDIODEV", "")
        self.built.set("")
        self.upgrades = Upgrades(root / "requests", root / "upgrade.json")
        self._stack, self._skipped = ExitStack(), 0

    def now(self):
        return time.monotonic() + self._skipped

    def plug_in(self):
        self.unplug()
        built, self.events, enter = self.built, Events(), self._stack.enter_context
        self.store = enter(closing(Store(built.data)))
        self.devices = enter(open_devices(self.settings, built.clock, self.events.put, built.root))
        flow = Flow(self.store, Origin.TABLE, Random(1), GAMES)
        flow.devices.controls = RealControls(self.devices, built.data)
        flow.devices.upgrades = self.upgrades
        self.table = Table(flow, self.now())
        self.loop = Loop(self.table, self.devices, self.events, self)
        self.loop.step()

    def unplug(self):
        self._stack.close()

    @property
    def settings(self):
        return load_settings(self.built.data)

    @property
    def view(self):
        return self.table.screen.view

    @property
    def title(self):
        return Translator()(self.view.title)

    @property
    def words(self):
        """All that is painted on the screen."""
        return " ".join(Translator()(written.text) for written in self.loop.painter.written)

    def wait(self, seconds):
        self._skipped += seconds
        self.loop.step()

    def until(self, happened):
        end = time.monotonic() + 20
        while not happened():
            assert time.monotonic() < end, self.words
            self.loop.step(0.01)

    def sees(self, words):
        self.until(lambda: words in self.words)

    def choose(self, *keys):
        """A button or an item. A wait for the system is sat out."""
        for key in keys:
            buttons = {label.key: button for button, label in self.table.screen.buttons.items()}
            self.events.put(Press(buttons[key]) if key in buttons else Pick(key))
            self.wait(1)
            self.until(lambda: self.table.screen.buttons)

    def type(self, text):
        keys = [Event(pygame.KEYDOWN, key=ord(each.lower()), unicode=each) for each in text]
        with patch.object(self.devices.display, "events", return_value=keys):
            self.loop.step()

    def touch(self, x, y):
        self.built.finger(x, y)
        self.loop.step()

    def as_staff(self):
        self.plug_in()
        staff = self.table.flow.staff_area
        self.table.scene = staff.menu(self.table.flow.home())
