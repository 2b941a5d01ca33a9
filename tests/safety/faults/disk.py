"""A disk that is really full or read-only: `python -m tests.safety.faults.disk`.

Needs Linux. The disk is a small tmpfs, mounted in a namespace that only this script can see.
"""

import logging
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import product
from pathlib import Path
from random import Random
from unittest.mock import patch

from mystery_engine.phrase import Translator
from mystery_table.service.data_folder import RETRY, Opened, open_table
from mystery_table.store.database import FILE
from mystery_table.store.games import Origin
from mystery_table.virtual import headless
from mystery_table.virtual.fingers import Stuck
from mystery_table.virtual.seats import Seats

INSIDE = "--inside"


@contextmanager
def table_on(data: Path) -> Iterator[tuple[Opened, headless.HeadlessTable]]:
    """The headless table, on a store that is opened as `run` opens it."""
    with (
        closing(open_table(data)) as opened,
        patch.object(headless, "Store", lambda _: opened.store),
        patch.object(headless, "tag_box", lambda *_: None),
        closing(headless.HeadlessTable(data, Origin.DEMO, Random(1))) as table,
    ):
        yield opened, table


def move(table: headless.HeadlessTable) -> bool:
    """Whether the next move was taken. If it was not, the screen has said so."""
    game, before = table.table.game, table.table.game.match
    table.wait(2)
    with suppress(Stuck):
        table.do(table.fingers.make(game.setup.game, Seats(before, "1").next_move()))
    assert game.match is not before or "not saved" in Translator()(table.table.screen.note.text)
    return game.match is not before


@contextmanager
def full(disk: Path) -> Iterator[None]:
    with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))
    yield
    (disk / "filler").unlink()


@contextmanager
def read_only(disk: Path) -> Iterator[None]:
    subprocess.run(["mount", "-o", "remount,bind,ro", disk], check=True)
    yield
    subprocess.run(["mount", "-o", "remount,bind,rw", disk], check=True)


def prepare(folder: Path) -> list[Path]:
    """A game of three moves, as each way of stopping leaves it."""
    clean, crashed, bare = (
        folder / n for n in ("a clean stop", "a crash", "a crash, with no -shm")
    )
    with closing(headless.HeadlessTable(clean, Origin.DEMO, Random(1))) as table:
        table.do(table.fingers.set_up("dominoes", 2))
        assert move(table) and move(table) and move(table)
        shutil.copytree(clean, crashed)
        shutil.copytree(clean, bare, ignore=shutil.ignore_patterns(f"{FILE}-shm"))
    return [clean, crashed, bare]


def trials(folder: Path, disk: Path) -> Iterator[str]:
    sources, data = prepare(folder), disk / "data"
    for fault, source in product((full, read_only), sources):
        shutil.copytree(source, data)
        with fault(disk), table_on(data) as (opened, table):
            assert "cannot be saved" in Translator()(opened.message.text)
            assert not move(table) and len(table.table.game.match.entries) == 3
            assert not opened.maintain(0) and not opened.maintain(RETRY)
        with table_on(data) as (opened, table):
            assert opened.message is None and len(table.table.game.match.entries) == 3
            assert move(table)
        shutil.rmtree(data)
        yield f"{fault.__name__} at a start after {source.name}"

    for fault in full, read_only:
        data.mkdir()
        with fault(disk):
            opened = open_table(data)
            assert "cannot be saved" in Translator()(opened.message.text)
            assert opened.store.games.latest() is None and not opened.maintain(0)
        assert opened.maintain(RETRY), "the disk works again, and the table has not noticed"
        opened.close()
        shutil.rmtree(data)
        yield f"{fault.__name__} at the very first start"

    shutil.copytree(sources[0], data)
    with table_on(data) as (opened, table):
        with full(disk):
            assert not move(table)
        assert move(table) and len(opened.store.games.latest().lines) == 4
    yield "full during a game"


def main() -> int:
    if INSIDE not in sys.argv:
        namespace = ["unshare", "--mount", *["--map-root-user"] * bool(os.geteuid())]
        return subprocess.run([*namespace, sys.executable, __file__, INSIDE]).returncode
    logging.disable()
    with tempfile.TemporaryDirectory() as folder:
        (disk := Path(folder, "disk")).mkdir()
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=4m", "none", disk], check=True)
        try:
            for trial in trials(Path(folder), disk):
                print(f"ok  {trial}")
        finally:
            subprocess.run(["umount", "--lazy", disk], check=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
