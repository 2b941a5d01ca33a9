"""Starting up: the launch of the real command, and picking up a long game."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from random import Random

from table_rig import DRIVERS, SETTINGS, open_devices, tag_a_box

from mystery_engine.game import Setup
from mystery_hardware.clock import RealClock
from mystery_table.computer.settings_file import FILE_NAME, format_settings
from mystery_table.games.catalog import GAMES
from mystery_table.service.data_folder import open_table
from mystery_table.service.loop import Loop
from mystery_table.store.games import FinalScore, Line, Origin
from mystery_table.store.store import Store
from mystery_table.store.tags import VIRTUAL_BOX
from mystery_table.table.flow import Flow
from mystery_table.table.table import Table
from mystery_table.virtual.bot_games import play_out, seat_bots
from mystery_table.virtual.box import tag_box

MOVES, RUNS, STORED = 1000, 9, 20_000


def long_game() -> tuple[Setup, list[Line]]:
    """Six bots who play so fast that the clock has not yet let anybody accuse."""
    setup, pace = seat_bots(GAMES["dooing"], 6, Random(1), {"ending": "timed"}), 0.5
    moves = islice(play_out(setup, "1", pace), MOVES)
    return setup, [Line(str(move), False, at * pace) for at, (move, _) in enumerate(moves)]


def add_games(store: Store, dice: Random) -> None:
    """Only the games' rows are made here."""
    tag_box(store)
    with store.database.writing() as db:
        db.execute("INSERT INTO decks (id, cards) VALUES (1, '')")
        for number in range(STORED):
            game, seats = dice.choice(("dominoes", "dooing")), dice.randint(2, 5)
            scores, seconds = dice.choices(range(40), k=seats), dice.randint(200, 2400)
            outcome = FinalScore(game, ["Owl"] * seats, scores, [1], "out", False, 60, seconds)
            db.execute(
                "INSERT INTO games (uuid, game, origin, state, header, deck, box, outcome)"
                " VALUES (?, ?, 'table', 'closed', '', 1, ?, ?)",
                (number, game, VIRTUAL_BOX, json.dumps(asdict(outcome))),
            )


def prepare(data: Path, *, crowded: bool) -> None:
    """A tagged table with the long game on it. `crowded` stores 20,000 more, of 60 lines each."""
    setup, lines = long_game()
    with closing(Store(data)) as store:
        if crowded:
            add_games(store, Random(1))
        tag_a_box(store)
        game = store.games.begin(setup, Origin.TABLE)
        store.games.append(game.id, 0, lines, None, "Box 1")
        with store.database.writing() as db:
            db.execute(
                "INSERT INTO entries SELECT id, number, line, joined, played"
                " FROM games CROSS JOIN entries WHERE id < :id AND entries.game = :id"
                " AND number <= 60",
                {"id": game.id},
            )
    # Opening it counts the games that were added behind the store's back.
    Store(data).close()
    (data / FILE_NAME).write_text(format_settings(SETTINGS))


def launch(data: Path) -> float:
    """Seconds from starting Python until the table tells systemd that its first frame is up."""
    command = [sys.executable, Path(__file__).with_name("table_launch.py"), "run", "--real"]
    address = data / "notify"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        address.unlink(missing_ok=True)
        listener.bind(str(address))
        listener.settimeout(60)
        environment = {**os.environ, **DRIVERS, "NOTIFY_SOCKET": str(address)}
        # An installed table has its modules compiled.
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        start = time.monotonic()
        with subprocess.Popen([*command, "--data", data], env=environment) as table:
            try:
                while listener.recv(64) != b"READY=1":
                    pass
                return time.monotonic() - start
            finally:
                table.terminate()


def launches(data: Path) -> list[float]:
    return [launch(data) for _ in range(RUNS)]


def resumes(data: Path) -> list[float]:
    """Seconds to open the data, referee the game again and show its board."""
    clock, times = RealClock(), []
    with open_devices() as devices:
        for _ in range(RUNS):
            start = clock.now()
            with closing(open_table(data)) as opened:
                table = Table(Flow(opened.store, Origin.TABLE, Random(1), GAMES), clock.now())
                Loop(table, devices.rig, devices.events, clock).step()
                times.append(clock.now() - start)
            assert len(table.game.match.entries) == MOVES
    return times
