"""A real table, its pages and a broker, to be stopped and started under open pages."""

import re
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import expect

from mystery_table.fleet.link import Link
from mystery_table.fleet.settings import LinkSettings, save_settings
from mystery_table.games.catalog import GAMES
from mystery_table.web.app import make_app
from tests.web.browser import PHONE, TV, log_in
from tests.web.cafe import begin, served
from tools.broker import Broker, free_port


class Outage(NamedTuple):
    start: Callable[[], None]
    end: Callable[[], None]
    said: str
    # Whether guests are told, and whether the game stands still.
    for_guests: bool = True
    stops_play: bool = True


class Room(ExitStack):
    """A TV and a phone on a game in progress, and the staff on Leaders."""

    def open(self, browser, store, templates=None, script=""):
        self._data, self._port, self._templates = store.data, free_port(), templates
        self.broker = Broker(store.data.parent)
        self.callback(self.broker.stop)
        save_settings(store.preferences, LinkSettings(broker=self.broker.address, tls=False))
        begin(store)
        self.start_table()
        self.callback(self.kill_table)
        self.link = Link(store.data)
        self.link.start()
        self.callback(self.link.stop)
        self._serving = self.enter_context(ExitStack())
        self.start_pages()
        site = f"http://127.0.0.1:{self._port}"
        context = self.enter_context(closing(browser.new_context(base_url=site, viewport=PHONE)))
        context.add_init_script(script)
        self.tv, self.phone, self.staff = (context.new_page() for _ in range(3))
        self.tv.set_viewport_size(TV)
        self.tv.goto("/")
        self.phone.goto("/")
        log_in(self.staff, "/staff/leaders")
        self.expect_all_well()
        return self

    @property
    def outages(self):
        def send(number):
            return lambda: self.table.send_signal(number)

        unplug, plug_in = send(signal.SIGUSR1), send(signal.SIGUSR2)
        return {
            "table": Outage(self.kill_table, self.start_table, "is not running"),
            "reader": Outage(unplug, plug_in, "reader is not working", stops_play=False),
            "broker": Outage(self.broker.stop, self.broker.start, "out of touch", False, False),
            "hang": Outage(send(signal.SIGSTOP), send(signal.SIGCONT), "stopped responding"),
            # Last, because a restart logs the staff out.
            "pages": Outage(self._serving.close, self.start_pages, "does not answer"),
        }

    def start_table(self):
        command = [sys.executable, "-m", "tests.safety.built_table", self._data.parent]
        self.table = subprocess.Popen(command, cwd=Path(__file__).parents[2])

    def kill_table(self):
        self.table.kill()
        self.table.wait()

    def start_pages(self):
        app = make_app(self._data, self.link, GAMES)
        app.jinja_env.bytecode_cache = self._templates
        self._serving.enter_context(served(app, self._data, self._port)).get(timeout=20)

    def expect_told(self, outage):
        since = re.compile(rf"{outage.said}.*\s+Since \d\d:\d\d\.")
        for page in (self.tv, self.phone, self.staff) if outage.for_guests else (self.staff,):
            expect(page.locator("#notices .notice:visible")).to_have_text([since])
        for page in self.tv, self.phone:
            expect(page.get_by_text("Di is up")).to_be_visible(visible=not outage.stops_play)

    def expect_all_well(self):
        for page in self.tv, self.phone, self.staff:
            expect(page.locator("#notices .notice:visible")).to_have_count(0)
        for page in self.tv, self.phone:
            expect(page.get_by_text("Di is up")).to_be_visible()
