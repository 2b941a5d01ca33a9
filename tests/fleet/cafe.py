"""A real Mosquitto on loopback, and tables with real stores and links, for tests and benchmarks."""

import getpass
import os
import shutil
import socket
import subprocess
import time
from random import Random

from paho.mqtt import publish

from mystery_engine.game import Player
from mystery_table.fleet.leaderboard import leaderboard
from mystery_table.fleet.link import Link
from mystery_table.fleet.messages import ROOT
from mystery_table.fleet.settings import LinkSettings, save_settings
from mystery_table.games.catalog import GAMES
from mystery_table.play.live_game import LiveGame
from mystery_table.store.games import Origin
from mystery_table.store.status import Status, StatusPublisher
from mystery_table.store.store import Store
from mystery_table.virtual.bot_games import play_out

# Debian puts it where only root's PATH looks.
MOSQUITTO = shutil.which("mosquitto", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
HOW_TO_GET = "needs Mosquitto: apt install mosquitto"


def until(is_true, seconds=30):
    deadline = time.monotonic() + seconds
    while not is_true():
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(0.02)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Broker:
    """It keeps nothing on disk, so it always starts empty."""

    def __init__(self, folder, lines="allow_anonymous true"):
        self.port = free_port()
        self.address = f"127.0.0.1:{self.port}"
        self.config = folder / "mosquitto.conf"
        self.config.write_text(
            f"user {getpass.getuser()}\nset_tcp_nodelay true\n"
            f"listener {self.port} 127.0.0.1\n{lines}\n"
        )
        self.start()

    def start(self):
        self.process = subprocess.Popen([MOSQUITTO, "-c", self.config], stderr=subprocess.DEVNULL)
        try:
            until(lambda: is_listening(self.port))
        except BaseException:
            self.stop()
            raise

    def stop(self):
        self.process.kill()
        self.process.wait()

    def send(self, *messages):
        retained = [(ROOT + topic, payload, 1, True) for topic, payload in messages]
        publish.multiple(retained, "127.0.0.1", self.port)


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
        settings = {"name": self.data.name, "broker": broker.address, **settings}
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
        return leaderboard(self.store, "dominoes")

    @property
    def floor(self):
        return {place.name: place.condition for place in self.link.floor(self.store)}
