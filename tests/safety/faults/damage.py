"""Damages each page of a database in turn, and starts a table on it.

`python -m tests.safety.faults.damage`. A page is zeroed, filled with noise, or made the file's end.
"""

import logging
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random

from mystery_table.games.catalog import GAMES
from mystery_table.service.data_folder import open_table
from mystery_table.store import recovery
from mystery_table.store.database import FILE
from mystery_table.store.games import Origin, State
from mystery_table.store.store import Store
from mystery_table.virtual.demo import demonstrate
from mystery_table.virtual.headless import HeadlessTable

PAGE = 4096


def damages(sound: bytes) -> Iterator[bytes]:
    dice = Random(1)
    for at in range(0, len(sound), PAGE):
        for page in bytes(PAGE), dice.randbytes(PAGE):
            yield sound[:at] + page + sound[at + PAGE :]
        yield sound[:at]


def contents(store: Store) -> list[object]:
    tables = store.database.read("SELECT name FROM sqlite_master WHERE type = 'table'")
    return [store.database.read(f"SELECT * FROM {name}") for (name,) in tables]


def trials(folder: Path) -> Iterator[str]:
    data, trial = folder / "data", folder / "trial"
    for game in GAMES.values():
        with closing(HeadlessTable(data, Origin.DEMO, Random(1))) as table:
            if table.table.game:
                table.store.games.set_state(table.table.game.id, State.CLOSED)
        with closing(HeadlessTable(data, Origin.DEMO, Random(1))) as table:
            demonstrate(table, game, 3, "1", lambda *_: None)
    recovery.back_up(data)
    with closing(Store(data)) as store:
        whole = contents(store)
    for damaged in damages((data / FILE).read_bytes()):
        shutil.copytree(data, trial)
        (trial / FILE).write_bytes(damaged)
        with closing(open_table(trial)) as opened:
            kept = [path.read_bytes() for path in trial.glob(f"{recovery.DAMAGED}/*/{FILE}")]
            if contents(opened.store) != whole:
                yield "WRONG"
            elif opened.message and kept == [damaged]:
                yield "kept aside, with a message, and the backup took over"
            else:
                yield "WRONG"
        shutil.rmtree(trial)


def main() -> int:
    logging.disable()
    with tempfile.TemporaryDirectory() as folder:
        counts = Counter(trials(Path(folder)))
    for end, number in counts.items():
        print(f"{number:6,d}  {end}")
    return int("WRONG" in counts)


if __name__ == "__main__":
    sys.exit(main())
