"""A built table as its two processes run it: with its copies, its restores and its link."""

from contextlib import closing
from random import Random

from mystery_engine.phrase import Translator
from mystery_hardware.events import Press
from mystery_table.fleet.link import Link
from mystery_table.gallery.first_boot import ExampleControls
from mystery_table.games.catalog import GAMES
from mystery_table.service.data_folder import open_table
from mystery_table.store.games import Origin
from mystery_table.store.status import Status, StatusPublisher
from mystery_table.store.tags import Row
from mystery_table.table.flow import Flow
from mystery_table.table.table import Table
from mystery_table.views import Pick
from tests.web.cafe import play
from tools.broker import until


class Running:
    """Its screen is not painted, so that several can stand in one test."""

    def __init__(self, data, network=None):
        self.data, self.network, self.now, self.link = data, network, 0.0, None
        self._open()
        if network:
            self.link = Link(data, network)
            self.link.start()

    def _open(self):
        self.opened, self.publisher = open_table(self.data), StatusPublisher(self.data)
        self.publisher.publish(Status(Origin.TABLE))
        self.store = self.opened.store
        self.store.database.skip_syncs()
        flow = Flow(self.store, Origin.TABLE, Random(1), GAMES)
        flow.devices.controls, flow.devices.network = ExampleControls(), self.network
        self.table = Table(flow, self.now, self.opened.message)

    def switch_off(self):
        if self.link:
            self.link.stop()
        self.publisher.close()
        self.opened.close()

    def wait(self, seconds=0.5):
        self.now += seconds
        self.table.wake()
        self.table.tick(self.now)
        if self.opened.maintain(self.now):
            with closing(self.publisher), closing(self.opened):
                pass
            self._open()

    def until(self, happened, seconds=0.1):
        until(lambda: self.wait(seconds) or happened())

    @property
    def words(self):
        screen = self.table.screen
        view, note = screen.view, screen.note
        labels = (text for one in getattr(view, "items", ()) for text in (one.text, one.detail))
        texts = (
            getattr(view, "title", ""),
            getattr(view, "hint", ""),
            *getattr(view, "lines", ()),
            *labels,
        )
        return " ".join(map(Translator(), (*texts, *((note.text, note.detail) if note else ()))))

    def sees(self, words):
        try:
            self.until(lambda: words in self.words)
        except AssertionError:
            raise AssertionError(f"{words!r} is not in {self.words!r}") from None

    def choose(self, *keys):
        for key in keys:
            self.wait()
            self.until(lambda: self.table.screen.buttons)
            screen = self.table.screen
            buttons = {label.key: button for button, label in screen.buttons.items()}
            assert key in (*buttons, *(one.key for one in getattr(screen.view, "items", ())))
            self.table.handle(Press(buttons[key]) if key in buttons else Pick(key))

    def as_staff(self, *keys):
        self.table.scene = self.table.flow.staff_area.menu(self.table.flow.home())
        self.choose(*keys)

    def play(self):
        play(self.store, "dominoes")

    def tag(self, piece, uid):
        self.store.tags.apply([Row("Red", "dominoes", piece, uid)])

    @property
    def kept(self):
        """Every game's record, and every tag."""
        latest = self.store.games.latest()
        games = [self.store.games.load(one + 1).record for one in range(latest.id if latest else 0)]
        return games, self.store.tags.rows()
