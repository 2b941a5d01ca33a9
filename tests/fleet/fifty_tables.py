"""A café of 50 tables on one computer and a real Mosquitto: `python -m tests.fleet.fifty_tables`.

Each table has its own database, into which bots play whole games, and its own link process. One
runs `mystery-table web`, whose floor page is fetched as often as the page's script fetches it.
"""

import argparse
import logging
import multiprocessing
import os
import re
import subprocess
import sys
import time
import uuid
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event, Thread
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from mystery_table.cafe.access import set_password
from mystery_table.fleet.leaderboard import leaderboards
from mystery_table.fleet.link import Link
from mystery_table.fleet.messages import checked_fact, results_topic, write_facts
from mystery_table.store.fleet import Facts
from mystery_table.store.tags import Tagged
from tests.boxed import bind
from tests.fleet.cafe import CafeTable
from tools.broker import HOW_TO_GET, MOSQUITTO, Broker, free_port, is_listening, until

NAMES = [f"Guest {number}" for number in range(40)]
ROUNDS, CHANGES, PASSWORD = 10, 60, "a benchmark"
HISTORY, BOXES, PIECES = 20_000, 10, 118
WEB = "import sys; from mystery_table.cli import main; sys.exit(main())"


def run_link(data: Path) -> None:
    # Every table would report each outage.
    logging.disable(logging.WARNING)
    Link(data).start()
    multiprocessing.parent_process().join()


class SeparateTable(CafeTable):
    """Its link is a process, and switching it off kills that without warning."""

    process = None

    def switch_on(self) -> None:
        self.publish()
        self.process = multiprocessing.Process(target=run_link, args=[self.data], daemon=True)
        self.process.start()

    def switch_off(self) -> None:
        if self.process:
            self.process.kill()
            self.process.join()
        self.publisher.close()


class FloorPage:
    """A member of staff who has logged in and keeps the floor open."""

    def __init__(self, table: CafeTable, stack: ExitStack) -> None:
        set_password(table.store.preferences, PASSWORD)
        port = free_port()
        command = [sys.executable, "-c", WEB, "web", f"--port={port}", f"--data={table.data}"]
        server = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        stack.callback(server.terminate)
        until(lambda: is_listening(port))
        self._url = f"http://127.0.0.1:{port}/staff"
        self._browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        token = re.search(r'name="csrf_token" value="(.*?)"', self._get("/login"))[1]
        self._html = self._get("/login", {"csrf_token": token, "password": PASSWORD})
        self._closing = Event()
        watcher = Thread(target=self._watch)
        watcher.start()
        stack.callback(watcher.join)
        stack.callback(self._closing.set)

    def shows(self, words: str) -> int:
        return self._html.count(f">{words}<")

    def _get(self, path: str = "", form: dict[str, str] | None = None) -> str:
        with self._browser.open(self._url + path, form and urlencode(form).encode(), 30) as answer:
            return answer.read().decode()

    def _watch(self) -> None:
        every = int(re.search(r'data-every="(\d+)"', self._html)[1]) / 1000
        while not self._closing.wait(every):
            self._html = self._get()


class Evening:
    """Keeps its own count of what was played, to hold the leaderboards against."""

    def __init__(self, tables: list[CafeTable]) -> None:
        self.tables, self.dice = tables, Random(1)
        self.games = self.withdrawn = 0
        self.wins, self.played = Counter(), Counter()

    def play(self, table: CafeTable) -> None:
        players = self.dice.sample(NAMES, self.dice.randint(2, 4))
        table.play(*players)
        chance = self.dice.random()
        if chance < 0.2:
            # Long enough for the link to have sent the result that is taken back.
            time.sleep(0.25)
            table.undo()
            if chance < 0.1:
                self.withdrawn += 1
                return
            table.finish()
        self.games += 1
        self.played.update(players)
        self.wins.update(players[seat - 1] for seat in table.game.position.winners)

    def wrong_boards(self) -> int:
        right = self.games, {name: (self.wins[name], n) for name, n in self.played.items()}
        boards = (leaderboards(table.store, limit=len(NAMES))["dominoes"] for table in self.tables)
        return sum(
            (board.games, {one.name: (one.wins, one.games) for one in board.standings}) != right
            for board in boards
        )


def seconds_until(is_true, seconds: float = 300) -> float:
    start = time.monotonic()
    until(is_true, seconds)
    return time.monotonic() - start


def spread(seconds: list[float]) -> str:
    ms = sorted(1000 * one for one in seconds)
    return f"median {median(ms):.0f} ms, 95% {ms[len(ms) * 95 // 100]:.0f} ms, most {ms[-1]:.0f} ms"


def results(evening: Evening, broker: Broker) -> None:
    absent = evening.tables[-5:]
    events = {2: broker.stop, 4: broker.start, 6: broker.stop, 7: broker.start}
    for number in range(ROUNDS):
        for at, table in enumerate(evening.tables):
            evening.play(table)
            if at == len(evening.tables) // 2 and number in events:
                events[number]()
            if table in absent and number == 1:
                table.switch_off()
    for table in absent:
        table.switch_on()
    took = seconds_until(lambda: time.sleep(1) or not evening.wrong_boards())
    print(f"results: {evening.games} stand and {evening.withdrawn} were taken back for good")
    print(f"  every leaderboard was exact {took:.0f} s after the absent tables came back")


def floor(evening: Evening, page: FloorPage) -> None:
    until(lambda: page.shows("Free") == len(evening.tables), 60)
    delays = []
    for number in range(CHANGES):
        evening.play(evening.dice.choice(evening.tables))
        time.sleep(evening.dice.uniform(0, 0.4))
        table, fault = evening.dice.choice(evening.tables[1:]), f"Fault {number}"
        table.publish(reader_fault=fault)
        delays.append(seconds_until(lambda fault=fault: page.shows(fault)))
        table.publish()
    print(f"load average: {os.getloadavg()[0]:.0f} on {os.cpu_count()} cores")
    print(f"floor page, {CHANGES} changes: {spread(delays)}; {sum(d > 1 for d in delays)} over 1 s")


def cafe(folder: Path, count: int, stack: ExitStack) -> None:
    broker = Broker(folder)
    stack.callback(broker.stop)
    tables = [SeparateTable(folder / f"Table {n}", broker) for n in range(1, count + 1)]
    for table in tables:
        stack.callback(table.close)
    tables[0].publish()
    page = FloorPage(tables[0], stack)
    for table in tables[1:]:
        table.switch_on()
    evening = Evening(tables)
    results(evening, broker)
    floor(evening, page)
    until(lambda: not evening.wrong_boards())


def newcomer(folder: Path, stack: ExitStack) -> None:
    """A new table takes in a café's history, while a game is played on it."""
    broker = Broker(folder)
    stack.callback(broker.stop)
    body = {"game": "dominoes", "players": NAMES[:3], "scores": [9, 4, 2], "winners": [1]}
    body |= {"ending": "out", "corrected": False}
    history = []
    for _ in range(HISTORY // 50):
        keys = [str(uuid.uuid4()) for _ in range(50)]
        topic = results_topic(keys[0])
        facts = sorted(checked_fact(topic, key, 40, body) for key in keys)
        history.append((topic, write_facts(facts)))
    broker.send(*history)
    old, new = CafeTable(folder / "Old", broker), CafeTable(folder / "New", broker)
    for table in old, new:
        stack.callback(table.close)
    pieces = [
        Tagged(f"Box {b}", "dooing", f"card-{p}") for b in range(BOXES) for p in range(PIECES)
    ]
    bind(old.store.tags, {f"{at:014X}": piece for at, piece in enumerate(pieces)})
    old.switch_on()
    topics = HISTORY // 50 + BOXES
    until(lambda: len(Facts(old.store.database).topics()) == topics, 120)
    time.sleep(3)
    old.switch_off()
    new.begin()
    alone = [timed_move(new) for _ in range(100)]
    start, beside = time.monotonic(), []
    FloorPage(new, stack)
    while len(Facts(new.store.database).topics()) < topics or new.store.tags.rows() != (
        old.store.tags.rows()
    ):
        beside.append(timed_move(new))
        assert time.monotonic() < start + 300
    print(f"a new table took in {HISTORY} results and {len(pieces)} tags", end=" ")
    print(f"in {time.monotonic() - start:.0f} s")
    print(f"  saving a move before: {spread(alone)}\n  and meanwhile: {spread(beside)}")
    assert new.board.games >= HISTORY


def timed_move(table: CafeTable) -> float:
    time.sleep(0.02)
    start = time.monotonic()
    table.undo() if table.game.position.over else table.finish()
    return time.monotonic() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50, help="at least 6")
    count = max(6, parser.parse_args().tables)
    if not MOSQUITTO:
        sys.exit(f"This check {HOW_TO_GET}")
    multiprocessing.set_start_method("forkserver")
    multiprocessing.set_forkserver_preload(["tests.fleet.cafe"])
    # paho's one-shot publisher complains of its own disconnection.
    logging.getLogger("paho").setLevel(logging.CRITICAL)
    with TemporaryDirectory() as folder, ExitStack() as stack:
        cafe(Path(folder), count, stack)
    with TemporaryDirectory() as folder, ExitStack() as stack:
        newcomer(Path(folder), stack)


if __name__ == "__main__":
    main()
