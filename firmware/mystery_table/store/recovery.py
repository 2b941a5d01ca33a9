"""Backs up the database automatically, and replaces a damaged one from those backups."""

import logging
import os
import shutil
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from mystery_table.files import put, sync
from mystery_table.store.database import FILE, SUSPECT, VERSION, Database, suspect
from mystery_table.store.disk import drafts, keep_latest, next_name, numbered
from mystery_table.store.errors import Damaged, NotSaved, TooNew
from mystery_table.store.games import Origin, State
from mystery_table.store.mending import mend
from mystery_table.store.recent import add_recent, recent_of, write_recent
from mystery_table.store.restoring import BACKUPS, end_series
from mystery_table.store.store import AUTOMATIC, SCHEMA, Store

log = logging.getLogger(__name__)

DAMAGED = "damaged"
# The staff menu gives its backup this name.
BY_STAFF = "staff.zip"
KEPT = 3
# Up to this size, every page is checked at each start. A larger file is checked when backed up.
SMALL = 2 * 2**20
# So many of the latest games have their seals checked at each start and with each small copy.
LATEST = 50
_PARTS = (f"{FILE}-wal", f"{FILE}-shm", f"{FILE}-journal", FILE)
_ADDED_SINCE_1 = ("seals", "seated", "totals", "standings", "counted", "uncounted", "unconverted")
_COLUMNS = """
SELECT t.name, c.name FROM sqlite_master t JOIN pragma_table_info(t.name) c WHERE t.type = 'table'
"""


def snapshot(data: Path, path: Path) -> None:
    """Makes a checked copy of the database, which may be in use."""
    with closing(Store(data, read_only=True)) as store:
        store.database.copy_to(path)
    try:
        check_file(path)
    except Damaged as error:
        suspect(data / FILE)
        raise Damaged(str(error).replace(str(path), str(data / FILE))) from error


def check_file(path: Path) -> None:
    with closing(Database(path, SCHEMA, read_only=True)) as database:
        _check(database)


def _check(database: Database) -> None:
    database.check()
    later = _ADDED_SINCE_1 if database.version < VERSION else ()
    if lacking := {one for one in _columns() if one[0] not in later} - set(database.read(_COLUMNS)):
        raise Damaged(f"{database.path} is damaged: it lacks {'.'.join(min(lacking))}")
    # SQLite's own check does not look inside a value.
    for table, column in ("games", "outcome"), ("preferences", "value"), ("facts", "body"):
        if database.read(f"SELECT 1 FROM {table} WHERE NOT json_valid(ifnull({column}, 0))"):
            raise Damaged(f"{database.path} is damaged: its {table} are garbled")


@cache
def _columns() -> set[tuple[str, str]]:
    """Returns each table and column of a new database."""
    with closing(Database(Path(os.devnull, "none"), SCHEMA, read_only=True)) as new:
        return set(new.read(_COLUMNS))


def need_room(folder: Path, database: Path) -> None:
    if not has_room(folder, size_of(database)):
        raise NotSaved(f"{folder} has no room for a copy of the database")


def has_room(folder: Path, size: int) -> bool:
    """No copy may fill the disk, because the game on the table needs the last of the room."""
    return shutil.disk_usage(folder).free >= 2 * size + SMALL


def back_up(data: Path) -> Path:
    """Makes an automatic backup. Only a sound copy displaces an older one."""
    folder = data / BACKUPS
    folder.mkdir(exist_ok=True)
    need_room(folder, data / FILE)
    mend(data)
    with drafts(folder) as work:
        snapshot(data, work / "copy")
        put(work / "copy", path := next_name(folder, AUTOMATIC, ".sqlite3"))
    keep_latest(folder, AUTOMATIC, KEPT)
    return path


def back_up_changes(data: Path, copy: Path) -> None:
    """Puts what has changed since an automatic backup beside it."""
    mend(data, LATEST)
    # The changes hold all the tags, and would spoil the backup's own.
    with closing(Store(data, read_only=True)) as store:
        store.database.check("pieces")
    with drafts(data / BACKUPS) as work:
        write_recent(data, copy, work / "recent")
        put(work / "recent", recent_of(copy))


def examine(data: Path, *, in_doubt: bool = False) -> None:
    """Raises `Damaged` or `TooNew`. It is quick for any number of games, unless `in_doubt`."""
    with closing(Store(data, read_only=True)) as store:
        if in_doubt or size_of(data / FILE) <= SMALL or (data / SUSPECT).exists():
            _check(store.database)
        else:
            store.database.check("pieces")
        for origin in Origin:
            store.games.latest_in(origin, State.OPEN)
    with suppress(OSError):
        (data / SUSPECT).unlink()


def latest_sound(data: Path) -> Path | None:
    for path in numbered(data / BACKUPS, AUTOMATIC).values():
        try:
            check_file(path)
        except (Damaged, TooNew) as error:
            log.error("A backup is passed over: %s", error)
        else:
            return path
    return None


def recover(data: Path, backup: Path | None) -> None:
    """Moves the database aside and puts `backup` in its place. It can be interrupted and rerun."""
    with drafts(data) as work:
        if backup:
            _copy_with_changes(backup, work / "copy")
        # The copies elsewhere may hold more than is recovered, so nothing may displace them.
        end_series(data)
        # The journal is moved first: left behind, it would be played into the backup.
        if parts := [data / name for name in _PARTS if (data / name).exists()]:
            aside = next_name(data / DAMAGED, "database")
            aside.mkdir(parents=True)
            for part in parts:
                part.replace(aside / part.name)
            sync(aside)
            sync(data)
            log.error("The damaged database is kept in %s", aside)
        if backup:
            put(work / "copy", data / FILE)
            log.error("%s has taken over", backup)
        else:
            Database(data / FILE, SCHEMA).close()
    (data / SUSPECT).unlink(missing_ok=True)


def _copy_with_changes(backup: Path, copy: Path) -> None:
    shutil.copyfile(backup, copy)
    if recent_of(backup).exists():
        try:
            add_recent(copy, recent_of(backup))
            check_file(copy)
        except (Damaged, TooNew) as error:
            log.error("The changes since the backup are passed over: %s", error)
            shutil.copyfile(backup, copy)


def last_damage(data: Path) -> float | None:
    """Returns when a damaged database was last put aside, by the wall clock."""
    for aside in numbered(data / DAMAGED, "database").values():
        return aside.stat().st_mtime
    return None


def size_of(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
