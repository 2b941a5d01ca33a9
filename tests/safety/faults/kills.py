"""Kills a table at random moments, and looks for every move that it had shown.

`python -m tests.safety.faults.kills [KILLS]`. Bots play both games through the simulated chip, the
real driver, the store and the painter. Each table is forked from this process and resumes the last
one's data. This tests a crash, not a power cut: the kernel still writes out what it was given.
"""

import json
import os
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random
from typing import NoReturn, TextIO

from mystery_engine.match import Entry, Match
from mystery_table.files import DRAFT
from mystery_table.games.catalog import GAMES
from mystery_table.play.live_game import LiveGame
from mystery_table.service.data_folder import open_table
from mystery_table.store.games import Origin, State
from mystery_table.store.recovery import check_file
from mystery_table.store.restoring import BACKUPS
from mystery_table.virtual.demo import demonstrate, play_to_the_end
from mystery_table.virtual.headless import HeadlessTable


def play(data: Path, out: TextIO) -> NoReturn:
    """Writes a line for each entry once its frame is painted, until it is killed."""
    # A minute to each move, so that an automatic backup starts with the second.
    opened, minutes = open_table(data), count(0, 60)

    def report(entry: Entry, match: Match) -> None:
        print(json.dumps([game_id, len(match.entries), str(entry)]), file=out, flush=True)
        assert not opened.maintain(next(minutes))

    while True:
        with closing(HeadlessTable(data, Origin.DEMO, Random())) as headless:
            table, games = headless.table, headless.store.games
            if table.game is None:
                number = (latest.id if (latest := games.latest()) else 0) + 1
                game = list(GAMES.values())[number % len(GAMES)]
                headless.do(headless.fingers.set_up(game.id, 2 + number % 3))
            game_id = table.game.id
            play_to_the_end(headless, str(game_id), report)
            games.set_state(game_id, State.CLOSED)


def kill_one(data: Path, moves: int, delay: float) -> list[tuple[int, int, str]]:
    """Kills a table `delay` seconds after it has shown so many moves, and gives all it showed."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            play(data, os.fdopen(writing, "w"))
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        lines = [pipe.readline() for _ in range(moves)]
        time.sleep(delay)
        os.kill(child, signal.SIGKILL)
        _, status = os.waitpid(child, 0)
        assert os.WIFSIGNALED(status), "the table ended by itself"
        return [json.loads(line) for line in (*lines, *pipe)]


def inspect(data: Path, shown: set[tuple[int, int, str]], counts: Counter[str]) -> None:
    """On a copy, so that the next table meets the files just as the kill left them."""
    copy = data.with_name("copy")
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(data, copy)
    counts["kills during an automatic backup"] += any((copy / BACKUPS).glob(f"{DRAFT}*"))
    for backup in (copy / BACKUPS).glob("*.sqlite3"):
        check_file(backup)
    with closing(open_table(copy)) as opened:
        counts["restarts that found damage"] += opened.message is not None
        games = opened.store.games
        saved = set(opened.store.database.read("SELECT game, number, line FROM entries"))
        counts["shown moves lost"] += len(shown - saved)
        if latest := games.latest():
            LiveGame(games, latest, GAMES[latest.game])
        counts["kills between saving a move and showing it"] += bool(saved - shown)
        counts["games"] = latest.id if latest else 0
    # The next table shows these as it resumes.
    shown |= saved


def run(folder: Path, kills: int, dice: Random) -> Counter[str]:
    # Loads and draws everything once, so that each fork starts warm.
    started, moves = time.monotonic(), 0
    for game in GAMES.values():
        with closing(HeadlessTable(folder / game.id, Origin.DEMO, dice)) as warm:
            moves += len(demonstrate(warm, game, 2, "1", lambda *_: None).entries)
    move_takes = (time.monotonic() - started) / moves

    data, shown, counts = folder / "data", set(), Counter()
    data.mkdir()
    for _ in range(kills):
        moves = dice.randrange(6)
        lines = kill_one(data, moves, dice.uniform(0, move_takes * (3 if moves else 10)))
        shown.update(map(tuple, lines))
        counts.update({"kills": 1, "moves shown": len(lines), "kills while starting": not lines})
        inspect(data, shown, counts)
    return counts


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        counts = run(Path(folder), int(sys.argv[1]) if sys.argv[1:] else 1000, Random())
    for name, number in counts.items():
        print(f"{number:7,d}  {name}")
    return int(counts["shown moves lost"] + counts["restarts that found damage"] > 0)


if __name__ == "__main__":
    sys.exit(main())
