from random import Random

import pytest

from mystery_engine.dominoes.tiles import TILES
from mystery_engine.dooing.cards import write_card
from mystery_engine.phrase import Translator
from mystery_engine.record import read_entry, read_record
from mystery_table.decks import installed
from mystery_table.games.catalog import GAMES
from mystery_table.play.live_game import LiveGame
from mystery_table.store.games import Origin
from mystery_table.virtual.fingers import PAUSE
from mystery_table.virtual.headless import HeadlessTable
from tests.examples import DECK
from tests.table.owner import Owner


class Party:
    """People at a table, through the simulated chip, the real drivers, the store and the screen."""

    def __init__(self, data):
        self.data = data
        self.headless = HeadlessTable(data, Origin.VIRTUAL, Random(1))

    def __getattr__(self, name):
        return getattr(self.headless, name)

    @property
    def screen(self):
        return self.table.screen

    @property
    def position(self):
        return self.table.game.position

    @property
    def lines(self):
        """The latest game's entries, as they are on the disk."""
        return [line.text for line in self.store.games.latest().lines]

    @property
    def note(self):
        note = self.screen.note
        return f"{Translator()(note.text)} {Translator()(note.detail)}".strip() if note else None

    def tap(self, *pieces):
        for piece in pieces:
            game = "dominoes" if piece in TILES else "dooing"
            self.wait(PAUSE)
            self.do(self.fingers.tap(game, piece))

    def press(self, button):
        self.wait(PAUSE)
        self.do(self.fingers.press(button))

    def choose(self, *keys):
        for key in keys:
            self.wait(PAUSE)
            self.do(self.fingers.choose(key))

    def open_menu(self):
        self.do(self.fingers.open_menu())

    def entry(self, line):
        return read_entry(line, self.table.game.setup)

    def make(self, *lines):
        setup = self.table.game.setup
        for line in lines:
            self.wait(PAUSE)
            self.do(self.fingers.make(setup.game, self.entry(line)))

    def sit_down(self, text):
        """Skips the set-up screens: starts the game that a record describes."""
        record = read_record(text, lambda _: DECK, GAMES)
        if record.setup.pieces == DECK:
            installed.keep(self.data, "deck.json", [*map(write_card, DECK.values())])
        game = LiveGame.begin(self.store.games, record.setup, Origin.VIRTUAL)
        for _, entry in record.entries:
            game.apply([entry])
        self.reboot()

    def reboot(self):
        self.headless.close()
        self.__init__(self.data)


@pytest.fixture
def party(tmp_path):
    party = Party(tmp_path)
    yield party
    party.headless.close()


@pytest.fixture
def new_table(tmp_path, monkeypatch):
    owner = Owner(tmp_path, monkeypatch)
    yield owner
    owner.unplug()
