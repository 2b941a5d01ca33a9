"""Three tables on a network of their own, with the ports and the broadcasts of real ones.

Run it as root with `python -m tests.fleet.on_a_network`. It needs Mosquitto and iproute2. Each
table is a network namespace with a real `mystery-table web`, and none can reach anything else.
"""

import os
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from mystery_table.fleet.leaderboard import leaderboards
from mystery_table.fleet.network import Network
from mystery_table.fleet.pairing import Inviting, Joining
from mystery_table.fleet.settings import read_settings, save_settings
from mystery_table.store.store import Store
from tests.web.cafe import play
from tools.broker import until

PREFIX = f"mystery-{os.getpid()}-"


def ip(*words):
    return subprocess.run(["ip", *words], check=True, capture_output=True, text=True).stdout


def namespace(stack, name):
    ip("netns", "add", PREFIX + name)
    stack.callback(ip, "netns", "delete", PREFIX + name)
    return PREFIX + name


class Machine:
    def __init__(self, stack, folder, switch, number):
        self.space, self.data = namespace(stack, str(number)), folder / str(number)
        self.store = stack.enter_context(closing(Store(self.data)))
        peer = "peer", "name", f"port{number}", "netns", switch
        ip("-n", self.space, "link", "add", "eth0", "type", "veth", *peer)
        ip("-n", switch, "link", "set", f"port{number}", "master", "switch", "up")
        ip("-n", self.space, "link", "set", "lo", "up")
        ip("-n", self.space, "address", "add", f"192.168.9.{number}/24", "dev", "eth0")
        ip("-n", self.space, "link", "set", "eth0", "up")
        self._cable = "-n", switch, "link", "set", f"port{number}"
        self.web = self.start(Path(sys.executable).with_name("mystery-table"), "web", "--data")
        stack.callback(self.web.wait)
        stack.callback(self.web.kill)

    def start(self, *command):
        inside = "ip", "netns", "exec", self.space
        return subprocess.Popen([*inside, *command, self.data], stdout=subprocess.PIPE, text=True)

    def cable(self, state):
        ip(*self._cable, state)

    @property
    def runs_the_broker(self):
        return ":18883" in ip("netns", "exec", self.space, "ss", "--listening", "--tcp", "-n")

    @property
    def games(self):
        return leaderboards(self.store)["dominoes"].games


def one_side(side, data):
    """Does what a table's screen does, and prints its code."""
    with closing(Store(Path(data))) as store:
        pairing = {"add": Inviting, "join": Joining}[side](
            Network(), read_settings(store.preferences)
        )
        pairing.confirm()
        until(lambda: pairing.keep_going() or pairing.linked or pairing.problem, 60)
        save_settings(store.preferences, pairing.linked)
        print(pairing.code)


def pair(adding, joining):
    me = sys.executable, "-m", __spec__.name
    sides = adding.start(*me, "add"), joining.start(*me, "join")
    [code] = {side.communicate()[0].splitlines()[-1] for side in sides}
    print(f"Both showed {code}.")


def timed(what, is_so):
    began = monotonic()
    until(is_so, 120)
    print(f"{what}: {monotonic() - began:.1f} s")


def main():
    with ExitStack() as stack:
        folder, switch = Path(stack.enter_context(TemporaryDirectory())), namespace(stack, "switch")
        ip("-n", switch, "link", "add", "switch", "up", "type", "bridge")
        tables = [Machine(stack, folder, switch, number) for number in (1, 2, 3)]
        pair(tables[0], tables[1])
        pair(tables[1], tables[2])

        def agree(some, games):
            hosts = sum(one.runs_the_broker for one in some)
            return hosts == 1 and all(one.games == games for one in some)

        play(tables[0].store, "dominoes")
        timed("Linked, with one broker", lambda: agree(tables, 1))
        host = next(one for one in tables if one.runs_the_broker)
        others = [one for one in tables if one is not host]
        host.cable("down")
        for table in host, others[0]:
            play(table.store, "dominoes")
        timed("The broker's table falls silent, and another takes over", lambda: agree(others, 2))
        host.cable("up")
        timed("It returns, and one of the two brokers stops", lambda: agree(tables, 3))
        host = next(one for one in tables if one.runs_the_broker)
        host.web.kill()
        timed("A killed process takes its broker along", lambda: not host.runs_the_broker)


if __name__ == "__main__":
    one_side(*sys.argv[1:]) if sys.argv[1:] else main()
