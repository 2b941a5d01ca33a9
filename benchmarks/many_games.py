"""CPU time of every screen and page as games pile up, and of the work that does grow with them.

Run it as `python -m benchmarks.many_games [GAMES ...]`. 200,000 games need 2 GB of disk.
"""

import json
import sqlite3
import sys
import uuid
from collections.abc import Callable
from contextlib import closing, nullcontext
from dataclasses import asdict, replace
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import thread_time
from unittest.mock import patch

from mystery_engine.match import Match
from mystery_table.backups import outgoing
from mystery_table.cafe import access
from mystery_table.cafe.usage_report import usage_csv
from mystery_table.fleet.leaderboard import ghost_records
from mystery_table.fleet.link import Link
from mystery_table.gallery import tour
from mystery_table.games.catalog import GAMES
from mystery_table.play.live_game import final_score
from mystery_table.store import recovery
from mystery_table.store.converting import convert_some, games_left
from mystery_table.store.database import FILE, Database
from mystery_table.store.games import Games, Line, Origin, State
from mystery_table.store.store import Store
from mystery_table.store.tags import Row
from mystery_table.table.table import Table
from mystery_table.virtual.bot_games import play_out, seat_bots
from mystery_table.virtual.headless import HeadlessTable
from mystery_table.web.app import make_app

SIZES, A_DAY = (200, 20_000, 200_000), 30
STAFF_PAGES = ("", "/leaders", "/usage", "/usage?all", "/boxes", "/backup", "/settings", "/games")
STAFF_PAGES += ("/games?game=dooing", "/games?day=2026-06-01", "/games?player=guest+1")
STAFF_PAGES += ("/games?player=nobody",)


def fill(data: Path, count: int) -> None:
    """Copies of ten real games, as version 1 stored them, with a new name for every tenth."""
    dice, finals = Random(1), []
    with closing(Store(data)) as store:
        tiles = GAMES["dominoes"].piece_set.shipped()
        store.tags.apply(Row("Red", "dominoes", one, f"04{at:06X}") for at, one in enumerate(tiles))
        for seed in range(10):
            game = GAMES["dominoes" if seed else "dooing"]
            match = Match.start(seat_bots(game, 2 + seed % 3, dice))
            for move, _ in play_out(match.setup, str(seed)):
                match = match.then(move)
            saved = store.games.begin(match.setup, Origin.TABLE)
            finals.append(final_score(match, 900))
            lines = [Line(str(entry), False, 0) for entry in match.entries]
            store.games.append(saved.id, 0, lines, finals[-1], "Red")
            store.games.set_state(saved.id, State.CLOSED)
    with closing(sqlite3.connect(data / FILE)) as db, db:
        for number in range(11, count + 1):
            final = finals[(number - 1) % 10]
            names = [f"Guest {one}" for one in dice.sample(range(count // 10), len(final.players))]
            outcome = json.dumps(asdict(replace(final, players=names)))
            db.execute(
                "INSERT INTO games (uuid, game, origin, state, header, deck, box, outcome,"
                " started_at) SELECT ?, game, origin, state, header, deck, box, ?,"
                " datetime('2026-06-02', ? || ' days') FROM games WHERE id = ?",
                (str(uuid.uuid4()), outcome, (number - count) / A_DAY, (number - 1) % 10 + 1),
            )
        db.execute(
            "INSERT INTO entries SELECT id, number, line, joined, played FROM games"
            " CROSS JOIN entries ON entries.game = (id - 1) % 10 + 1 WHERE id > 10"
        )
        db.execute("DELETE FROM uncounted")
        db.execute("DROP INDEX games_by_start")
        db.execute("PRAGMA user_version = 1")


def took(job: Callable[[], object], runs: int = 5) -> float:
    times = []
    for _ in range(runs):
        start = thread_time()
        job()
        times.append(1000 * (thread_time() - start))
    return median(times)


def screens(data: Path) -> dict[str, float]:
    """Takes the gallery's tour on this data, and adds up what the table asks of the database."""
    spent, each = [0.0], list[float]()

    def timed(work: Callable[..., object]) -> Callable[..., object]:
        def wrapper(*arguments: object) -> object:
            start = thread_time()
            try:
                return work(*arguments)
            finally:
                spent[0] += 1000 * (thread_time() - start)

        return wrapper

    def answered(work: Callable[..., object]) -> Callable[..., object]:
        def wrapper(*arguments: object) -> object:
            before, answer = spent[0], work(*arguments)
            each.append(spent[0] - before)
            return answer

        return wrapper

    with (
        patch.object(tour, "TemporaryDirectory", lambda: nullcontext(data)),
        patch.object(
            tour, "HeadlessTable", lambda at, _, dice: HeadlessTable(at, Origin.TABLE, dice)
        ),
        patch.object(Database, "read", timed(Database.read)),
        patch.object(Games, "append", timed(Games.append)),
        patch.object(Table, "handle", answered(Table.handle)),
        patch.object(Table, "tick", answered(Table.tick)),
    ):
        tour.real_screens()
    return {"screens: the database, in all": spent[0], "screens: at worst": max(each)}


def measure(data: Path, count: int) -> dict[str, float]:
    fill(data, count)
    times = {"upgrade from version 1": took(lambda: Store(data).close(), 1)}
    with closing(Store(data)) as store:

        def convert() -> None:
            while games_left(store.database):
                convert_some(store.database)

        times["converting its games"] = took(convert, 1)
        times["How clever is Boo?"] = took(lambda: ghost_records(store, "dominoes"))
        times["usage CSV"] = took(lambda: usage_csv(store, Origin.TABLE, GAMES))
        client = make_app(data, Link(data), GAMES).test_client()
        login = {"password": access.new_password(store.preferences)}
        client.post("/staff/login", data=login, headers={"Origin": "http://localhost"})
        latest = store.games.latest()
        for path in (
            "/",
            "/rules",
            f"/games/{latest.uuid}",
            *(f"/staff{one}" for one in STAFF_PAGES),
        ):
            assert client.get(path).status_code == 200, path
            times[path.replace(latest.uuid, "UUID")] = took(lambda path=path: client.get(path))
    copies = list[Path]()
    times["full copy"] = took(lambda: copies.append(recovery.back_up(data)), 1)
    times["packing it"] = took(lambda: outgoing.add_full(data, copies[0]), 1)
    times |= screens(data)

    def copy_changes() -> None:
        recovery.back_up_changes(data, copies[0])
        outgoing.add_changes(data, copies[0], (0, 0))

    times["copy after a game"] = took(copy_changes)
    times["database, MB"] = recovery.size_of(data / FILE) / 2**20
    return times


def main() -> None:
    sizes, columns = [*map(int, sys.argv[1:])] or SIZES, []
    for count in sizes:
        with TemporaryDirectory() as folder:
            columns.append(measure(Path(folder), count))
    print(f"{'ms of CPU, with so many games':34}", *(f"{count:9,}" for count in sizes))
    for name in columns[0]:
        print(f"{name:34}", *(f"{column[name]:9.1f}" for column in columns))


if __name__ == "__main__":
    main()
