"""Tables with real stores and links."""

from random import Random

from mystery_engine.game import Player
from mystery_table.fleet.leaderboard import leaderboards
from mystery_table.fleet.link import Link
from mystery_table.fleet.settings import LinkSettings, save_settings
from mystery_table.games.catalog import GAMES
from mystery_table.play.live_game import LiveGame
from mystery_table.store.games import Origin
from mystery_table.store.status import Status, StatusPublisher
from mystery_table.store.store import Store
from mystery_table.virtual.bot_games import play_out


def dominoes(players, seed):
    """A set-up, a whole game's moves, and its last position."""
    setup = GAMES["dominoes"].set_up(map(Player, players))
    steps = list(play_out(setup, str(seed)))
    return setup, [move for move, _ in steps], steps[-1][1]


class CafeTable:
    def __init__(self, data, broker=None, **settings):
        self.data, self.store, self.publisher = data, Store(data), StatusPublisher(data)
        self.link, self.dice = Link(data), Random(data.name)
        if broker:
            self.join(broker, **settings)

    def join(self, broker, **settings):
        settings = {"name": self.data.name, "broker": broker.address, "tls": False, **settings}
        save_settings(self.store.preferences, LinkSettings(**settings))

    def switch_on(self):
        self.publish()
        self.link = Link(self.data)
        self.link.start()
        return self

    def switch_off(self):
        self.link.stop()
        self.publisher.close()

    def close(self):
        self.switch_off()
        self.store.close()

    def publish(self, **status):
        self.publisher.publish(Status(Origin.TABLE, **status))

    def begin(self, players=("Ann", "Ben"), origin=Origin.TABLE, box=None):
        """Plays all but the last move."""
        setup, self.moves, _ = dominoes(players, self.dice.random())
        self.game = LiveGame.begin(self.store.games, setup, origin)
        self.game.box = box
        self.game.apply(self.moves[:-1])

    def finish(self):
        self.game.apply(self.moves[-1:])

    def undo(self):
        self.game.undo()

    def play(self, *players, **how):
        self.begin(players or ("Ann", "Ben"), **how)
        self.finish()

    @property
    def board(self):
        return leaderboards(self.store)["dominoes"]

    @property
    def floor(self):
        return {place.name: place.condition for place in self.link.floor(self.store)}
