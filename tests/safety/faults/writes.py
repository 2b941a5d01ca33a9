"""Fails each write in turn: `python -m tests.safety.faults.writes [MOVES]`.

It tries the first 25 moves of each game and the housekeeping, or only as many moves as it is told.

Needs Linux and a C compiler, for writes.c. Every trial starts from a copy of one data folder, and
ends by opening what is on the disk at that moment, as a restart after a crash would.
"""

import ctypes
import io
import logging
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, redirect_stderr, suppress
from itertools import count
from pathlib import Path
from random import Random

from PIL import Image

from mystery_engine.phrase import Translator
from mystery_table import cli
from mystery_table.backups.contents import texts
from mystery_table.backups.restoring import stage_restore
from mystery_table.backups.writing import write_backup
from mystery_table.decks.installed import PICTURES
from mystery_table.decks.installed import damage as installed_damage
from mystery_table.games.catalog import GAMES
from mystery_table.games.dominoes.pictures import install_pictures
from mystery_table.service.data_folder import open_table
from mystery_table.store import recovery
from mystery_table.store.database import FILE
from mystery_table.store.errors import StoreError
from mystery_table.store.games import Origin
from mystery_table.store.restoring import BACKUPS
from mystery_table.virtual.demo import demonstrate
from mystery_table.virtual.fingers import Stuck
from mystery_table.virtual.headless import HeadlessTable
from mystery_table.virtual.seats import Seats

ONCE, FROM_THEN_ON, KILL = range(3)


def variable(name: str) -> ctypes.c_int:
    return ctypes.c_int.in_dll(ctypes.CDLL(None), f"fault_{name}")


@contextmanager
def failing(at: int, kind: int) -> Iterator[Callable[[], bool]]:
    """Gives a way to ask whether there were as many as `at` writes."""
    variable("calls").value, variable("kind").value, variable("at").value = 0, kind, at
    try:
        yield lambda: variable("calls").value >= at
    finally:
        variable("at").value = 0


def copied(data: Path, name: str) -> Path:
    shutil.rmtree(data.with_name(name), ignore_errors=True)
    return shutil.copytree(data, data.with_name(name))


def after_a_restart(data: Path) -> tuple[str | None, dict[str, bytes]]:
    """The latest game's record, and the table's own files."""
    with closing(open_table(copy := copied(data, "restarted"))) as opened:
        assert not opened.store.database.read_only
        opened.store.database.check()
        latest = opened.store.games.latest()
    # A picture that nothing names is no part of the state.
    contents = {name: (copy / name).read_bytes() for name in texts() if (copy / name).exists()}
    assert not installed_damage(copy, PICTURES)
    return latest and latest.record, contents


def table_on(data: Path) -> closing[HeadlessTable]:
    return closing(HeadlessTable(data, Origin.DEMO, Random(1)))


def try_move(data: Path, game: str, move: object, at: int, kind: int) -> str | None:
    """What became of a move whose `at`th write failed, or None if it has fewer."""
    with table_on(trial := copied(data, "trial")) as headless:
        before, notes = headless.table.game.match, []
        headless.watcher = lambda: notes.append(headless.table.screen.note)
        with failing(at, kind) as failed, suppress(Stuck):
            headless.do(headless.fingers.make(headless.table.game.setup.game, move))
        if not failed():
            return None
        match, (record, _) = headless.table.game.match, after_a_restart(trial)
        header = headless.store.games.latest().header
        shown = header + "".join(f"{entry}\n" for entry in match.entries)
        # Only the sync failed, and the disk has refused every write since: nothing can unsay it.
        if kind == FROM_THEN_ON and record != shown and record.startswith(shown):
            return "said 'not saved', but the dying disk had kept it"
        if record != shown:
            return "WRONG: the disk and the screen differ"
        if any(note and "not saved" in Translator()(note.text) for note in notes):
            return "said 'not saved', and the old state stood"
        return "WRONG: lost in silence" if match is before else "saved all the same"


def moves(folder: Path, game: str, limit: int) -> Iterator[str]:
    with table_on(data := folder / game) as headless:
        headless.do(headless.fingers.set_up(game, 3))
        seats = Seats(headless.table.game.match, "1")
    for _ in range(limit):
        move = seats.next_move()
        for kind in ONCE, FROM_THEN_ON:
            trials = (try_move(data, game, move, at, kind) for at in count(1))
            yield from iter(trials.__next__, None)
        with table_on(data) as headless:
            headless.do(headless.fingers.make(headless.table.game.setup.game, move))
            seats = Seats(headless.table.game.match, "1")
            if headless.table.game.position.over:
                return


def try_chore(chore: Callable[[Path], object], data: Path, at: int, kind: int) -> bool:
    """In a fork, which may be killed. Returns whether the chore has as many as `at` writes."""
    if (child := os.fork()) == 0:
        status = 2
        try:
            with failing(at, kind) as failed, suppress(StoreError, OSError):
                chore(data)
            status = int(failed())
        finally:
            os._exit(status)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status != 2, f"{chore.__name__} raised a traceback at write {at}"
    return status != 0


def pictures(folder: Path, name: str) -> Path:
    Image.new("L", (2, 2), int(name)).save(folder / "van.png")
    (folder / "pictures.csv").write_text(f"picture,name,art\nvan,Bus {name},van.png\n")
    return folder / "pictures.csv"


def in_a_backup(data: Path, *, fresh: bool) -> tuple[str | None, dict[str, bytes]] | None:
    """What the folder's backup holds, or one that is made before any table has started."""
    path, new = str(data / BACKUPS / "a.zip"), data.with_name("new")
    shutil.rmtree(new, ignore_errors=True)
    with redirect_stderr(io.StringIO()):
        failed = fresh and cli.main(["backup", path, "--data", str(data)])
        failed = failed or cli.main(["restore", path, "--data", str(new)])
    return None if failed else after_a_restart(new)


def chores(folder: Path) -> Iterator[tuple[str, str]]:
    for name, seed in ("ours", "1"), ("theirs", "2"):
        with table_on(folder / name) as headless:
            demonstrate(headless, GAMES["dominoes"], 2, seed, lambda *_: None)
        (folder / name / "settings.toml").write_text(f"# {name}")
        install_pictures(folder / name, pictures(folder, seed))
        recovery.back_up(folder / name)
    ours, theirs, damaged = folder / "ours", folder / "theirs", copied(folder / "ours", "damaged")
    (damaged / FILE).write_bytes(b"\xff" * 8192)
    (empty := folder / "empty").mkdir()
    write_backup(theirs, folder / "theirs.zip")

    sheet, installed = pictures(folder, "3"), copied(ours, "installed")
    install_pictures(installed, sheet)
    shutil.copy(folder / "theirs.zip", (backed_up := copied(ours, "backed-up")) / BACKUPS / "a.zip")

    shutil.copy(ours / "settings.toml", restored := copied(theirs, "restored"))
    recovery.back_up_changes(ours, ours / BACKUPS / "automatic-1.sqlite3")
    shutil.copy(ours / BACKUPS / "automatic-1.sqlite3.recent", damaged / BACKUPS)

    def copy_changes(data: Path) -> None:
        recovery.back_up_changes(data, data / BACKUPS / "automatic-1.sqlite3")

    def install(data: Path) -> None:
        install_pictures(data, sheet)

    def back_up(data: Path) -> None:
        write_backup(data, data / BACKUPS / "a.zip")

    def start(data: Path) -> None:
        open_table(data).close()

    def restore(data: Path) -> None:
        with (folder / "theirs.zip").open("rb") as file:
            stage_restore(data, file)
        start(data)

    for name, chore, data, good in [
        ("first start", start, empty, [empty]),
        ("automatic backup", recovery.back_up, ours, [ours]),
        ("copy of changes", copy_changes, ours, [ours]),
        ("recovery", start, damaged, [ours]),
        ("restore", restore, ours, [ours, restored]),
        ("backup", back_up, backed_up, [ours, theirs]),
        ("install", install, ours, [ours, installed]),
    ]:
        whole = [after_a_restart(one) for one in good]
        for kind in ONCE, FROM_THEN_ON, KILL:
            for at in count(1):
                if not try_chore(chore, trial := copied(data, "trial"), at, kind):
                    break
                for backup in trial.glob(f"{BACKUPS}/*.sqlite3"):
                    recovery.check_file(backup)
                sound = after_a_restart(trial) in whole
                if chore in (restore, back_up):
                    sound &= in_a_backup(trial, fresh=chore is restore) in whole
                yield name, "whole after a restart" if sound else f"WRONG at {at}, kind {kind}"


def measure(folder: Path, limit: int) -> int:
    logging.disable()
    counts = Counter((game, end) for game in GAMES for end in moves(folder, game, limit))
    if not sys.argv[1:]:
        counts.update(chores(folder))
    for (name, end), number in sorted(counts.items()):
        print(f"{number:6,d}  {name}: {end}")
    return int(any("WRONG" in end for _, end in counts))


def main() -> int:
    if folder := os.environ.get("FAULTS_FOLDER"):
        return measure(Path(folder), int(sys.argv[1]) if sys.argv[1:] else 25)
    with tempfile.TemporaryDirectory() as folder:
        source, library = Path(__file__).with_suffix(".c"), f"{folder}/faults.so"
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)
        environment = {**os.environ, "LD_PRELOAD": library, "FAULTS_FOLDER": folder}
        return subprocess.run([sys.executable, "-B", *sys.argv], env=environment).returncode


if __name__ == "__main__":
    sys.exit(main())
