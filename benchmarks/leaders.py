"""CPU time of the Leaders page with 20,000 games stored, from the request to its HTML.

Run it as `python -m benchmarks.leaders`. It needs Mosquitto.
"""

import json
import uuid
from contextlib import ExitStack, closing
from dataclasses import asdict
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import thread_time

from mystery_table.cafe import access
from mystery_table.fleet.leaderboard import Leaders
from mystery_table.fleet.link import Link
from mystery_table.fleet.settings import LinkSettings, save_settings
from mystery_table.games.catalog import GAMES
from mystery_table.play.party import NICKNAMES
from mystery_table.store.games import FinalScore
from mystery_table.store.store import Store
from mystery_table.web.app import make_app
from tools.broker import Broker, until

STORED, GUESTS, LINES, RUNS = 20_000, 2_000, 60, 9


def add_games(store: Store, dice: Random, count: int) -> None:
    """Half of the parties spell their names."""
    with store.database.writing() as db:
        db.execute("INSERT OR IGNORE INTO decks (id, cards) VALUES (1, '')")
        for _ in range(count):
            game, seats = dice.choice(("dominoes", "dooing")), dice.randint(2, 5)
            names = [f"Guest {number}" for number in dice.sample(range(GUESTS), seats)]
            names = dice.choice([names, [str(name) for name in NICKNAMES.values()][:seats]])
            together = game == "dooing" and dice.random() < 0.5
            winners = [*range(1, seats + 1)] if together else [dice.randint(1, seats)]
            scores = dice.choices(range(40), k=seats)
            final = FinalScore(
                game, names, scores, winners, "out", False, LINES, 900, together=together
            )
            game_id = db.execute(
                "INSERT INTO games (uuid, game, origin, state, header, deck, outcome)"
                " VALUES (?, ?, 'table', 'closed', ?, 1, ?)",
                (str(uuid.uuid4()), game, "header " * 30, json.dumps(asdict(final))),
            ).lastrowid
            lines = [(game_id, number) for number in range(1, LINES + 1)]
            db.executemany("INSERT INTO entries VALUES (?, ?, '1 play npc-1', 0, 0)", lines)


def measure(store: Store, link: Link, dice: Random, name: str) -> None:
    app = make_app(store.data, link, GAMES)
    staff, password = app.test_client(), access.new_password(store.preferences)
    staff.post("/staff/login", data={"password": password}, headers={"Origin": "http://localhost"})

    def view() -> float:
        start = thread_time()
        page = staff.get("/staff/leaders")
        took = thread_time() - start
        assert "Guest " in page.text
        return 1000 * took

    whole, later = [], []
    for _ in range(RUNS):
        app.extensions["leaders"] = Leaders()
        whole.append(view())
        add_games(store, dice, 1)
        later.append(view())
    print(f"{name:<28}{median(later):4.0f} ms after a new game; the count at start-up,", end=" ")
    print(f"{median(whole):.0f} ms")


def main() -> None:
    dice = Random(1)
    with TemporaryDirectory() as folder, ExitStack() as stack:
        store = stack.enter_context(closing(Store(Path(folder) / "data")))
        add_games(store, dice, STORED)
        measure(store, link := Link(store.data), dice, "a table on its own")
        stack.callback((broker := Broker(Path(folder))).stop)
        save_settings(store.preferences, LinkSettings(broker=broker.address, tls=False))
        stack.callback(link.stop)
        link.start()
        until(lambda: link.caught_up, 120)
        measure(store, link, dice, "in a café")
        broker.stop()
        until(lambda: not link.caught_up)
        measure(store, link, dice, "in a café, its broker down")


if __name__ == "__main__":
    main()
