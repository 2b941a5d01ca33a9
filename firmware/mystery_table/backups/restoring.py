"""Restores a backup. It is checked and left waiting, and then either cancelled or completed."""

import logging
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from zipfile import ZipFile, ZipInfo

from mystery_engine.game import Malformed
from mystery_engine.phrase import Text, say
from mystery_table.backups import archive, replacing, series
from mystery_table.backups.soundness import check_backup
from mystery_table.backups.writing import copy_table, some_of
from mystery_table.computer.settings_file import load_settings
from mystery_table.files import put, sync
from mystery_table.store import recovery, secrets
from mystery_table.store.database import FILE
from mystery_table.store.disk import drafts, keep_latest, next_name, numbered, sweep
from mystery_table.store.errors import Damaged, InUse, NotSaved, StoreError
from mystery_table.store.lock import locked
from mystery_table.store.recent import add_recent
from mystery_table.store.restoring import (
    BACKUPS,
    BEGUN,
    STAGED,
    check_not_restoring,
    end_series,
    is_restoring,
    note_ending,
    restore_lock,
)
from mystery_table.store.store import AUTOMATIC, Store

log = logging.getLogger(__name__)

BEFORE = "before-restore"
# A restore waits this many seconds for other commands, and they wait this long for a table.
WAIT_FOR_OTHERS, WAIT_FOR_TABLE = 3.0, 10.0
PASSWORD_NEEDED = say("A backup has no broker password. Type it again on the Settings page.")


@dataclass(frozen=True)
class Restored:
    needs_password: bool


def stage_restore(data: Path, backup: IO[bytes], recent: Path | None = None) -> list[Text]:
    """Checks a backup and leaves it for the table to restore, within a second or at its next start.
    Returns remarks for staff. Raises `Malformed` or a `StoreError`, changing nothing."""
    try:
        data.mkdir(parents=True, exist_ok=True)
        sweep(data)
        with drafts(data) as work:
            _copy(backup, work / "zip")
            if recent:
                _add_changes(work / "zip", recent)
            manifest = _unpack(work / "zip", work / "new")
            replacing.check_way_is_clear(data, work / "new")
            remarks = list(_remarks(data, work / "new", manifest))
            with _alone(data):
                put(work / "zip", data / STAGED)
    except OSError as error:
        raise NotSaved(f"{data} cannot be written: {error.strerror}") from error
    return remarks


def stage_kept(data: Path, path: Path, *, or_earlier: bool = False) -> None:
    """Like `stage_restore`, for a backup's file or for the latest state of a series. With
    `or_earlier` it goes back through the series until a state is sound."""
    refusal = Malformed("this folder holds no backup")
    states = list(series.states(path)) if path.is_dir() else [(path, None)]
    for full, recent in states if or_earlier else states[:1]:
        try:
            with full.open("rb") as file:
                stage_restore(data, file, recent)
            return
        except Malformed as error:
            refusal = error
        except OSError as error:
            refusal = Malformed(f"cannot be read: {error.strerror}")
    raise refusal


def cancel_restore(data: Path) -> bool:
    """Returns whether a restore was waiting. One that has begun cannot be cancelled."""
    if not (data / STAGED).exists():
        return False
    with restore_lock(data), suppress(FileNotFoundError):
        (data / STAGED).unlink()
        sync(data)
        return True
    return False


def finish_restore(data: Path) -> Restored | None:
    """Completes any waiting restore. The caller holds the table's lock, with its store closed."""
    with restore_lock(data):
        return _finish(data)


def restore_now(data: Path) -> Restored | None:
    """Takes the table's lock and restores. Raises `InUse` if a running table will do it."""
    with restore_lock(data):
        if not is_restoring(data):
            return None
        with locked(data):
            return _finish(data)


def await_restore(data: Path) -> Restored | None:
    """Waits until no restore is under way. Returns None if a table finished it."""
    until = time.monotonic() + WAIT_FOR_TABLE
    while time.monotonic() < until:
        with suppress(InUse):
            return restore_now(data)
        time.sleep(0.1)
    check_not_restoring(data)
    return None


def copies_before(data: Path) -> list[Path]:
    """Returns the copies that were made before each restore, latest first."""
    return list(numbered(data / BACKUPS, BEFORE).values())


@contextmanager
def _alone(data: Path) -> Iterator[None]:
    until = time.monotonic() + WAIT_FOR_OTHERS
    with ExitStack() as held:
        while True:
            with suppress(InUse):
                held.enter_context(restore_lock(data, wait=False))
                break
            if time.monotonic() >= until:
                cause = f"a demo, a backup or an install is using {data}"
                raise InUse(f"nothing was restored: {cause}. Try again when it has ended.")
            time.sleep(0.1)
        yield


def _copy(backup: IO[bytes], path: Path) -> None:
    if backup.seekable():
        start = backup.tell()
        if backup.seek(0, 2) - backup.seek(start) > archive.SIZE_LIMIT:
            raise archive.too_large()
    path.touch(0o600)
    with path.open("wb") as copy:
        while chunk := backup.read(2**20):
            if copy.write(chunk) and copy.tell() > archive.SIZE_LIMIT:
                raise archive.too_large()


def _add_changes(backup: Path, recent: Path) -> None:
    """Packs the changes into the backup, so that the restore that waits is still one file."""
    try:
        with ZipFile(recent) as source, source.open(series.CHANGES) as changes:
            content = changes.read(archive.LIST_LIMIT * 8)
    except Exception as error:  # A pulled stick can leave anything, and ZIP has many errors.
        raise Malformed(f"{recent.name} is damaged: {error}") from None
    with ZipFile(backup, "a") as target:
        target.writestr(ZipInfo(series.CHANGES), content)


def _unpack(path: Path, folder: Path) -> archive.Manifest:
    manifest = archive.unpack(path, folder)
    if (changes := folder / series.CHANGES).exists():
        try:
            add_recent(folder / FILE, changes)
        except Damaged:
            raise Malformed("the latest changes in this backup are damaged") from None
        changes.unlink()
    check_backup(folder)
    return manifest


def _remarks(data: Path, new: Path, manifest: archive.Manifest) -> Iterator[Text]:
    carried = secrets.carry_over(data / FILE, new / FILE)
    if manifest.lacks_password:
        kept = say("A backup has no broker password. This table keeps the one that it has.")
        yield kept if carried else PASSWORD_NEEDED
    if manifest.only_database:
        yield say("This copy has the games, tags and choices. The deck and the wiring stay.")
    elif replacing.keeps_wiring(data) and load_settings(data) != load_settings(new):
        yield say("The backup's table was wired otherwise. This table keeps its own wiring.")
    if names := replacing.in_the_way(data, new):
        yield say(
            "These are not the table's own files, and stay as they are: {names}",
            names=some_of(names),
        )


def _finish(data: Path) -> Restored | None:
    """An error before the restore begins cancels it, because succeeding days later would wipe those
    days' games. Once begun it only goes forward, so that no table is left half restored."""
    restored = None
    try:
        sweep(data)
        if (data / BEGUN).exists():
            restored = _resume(data)
        if (data / STAGED).exists():
            restored = _begin(data)
    except Exception:
        note_ending(data, restored=False)
        (data / STAGED).unlink(missing_ok=True)
        raise
    return restored


def _begin(data: Path) -> Restored:
    with drafts(data) as work:
        manifest = _unpack(data / STAGED, work / "new")
        replacing.check_way_is_clear(data, work / "new")
        was_in_use = replacing.holds_a_table(data)
        _make_sound(data)
        if was_in_use:
            copy_table(data, next_name(data / BACKUPS, BEFORE, ".zip"), with_others=False)
        recovery.need_room(data, work / "new" / FILE)
        put(data / STAGED, data / BEGUN)
        return _carry_through(data, work / "new", manifest)


def _resume(data: Path) -> Restored:
    _make_sound(data)
    with drafts(data) as work:
        try:
            manifest = _unpack(data / BEGUN, work / "new")
        except Malformed as error:
            # The SD card has damaged the backup since its check. Only the earlier copy is whole.
            for before in copies_before(data)[:1]:
                with suppress(Malformed):
                    _put_in_place(data, work / "old", _unpack(before, work / "old"))
            (data / BEGUN).unlink()
            raise Malformed(f"a restore was cut short, and is given up: {error}") from None
        return _carry_through(data, work / "new", manifest)


def _carry_through(data: Path, new: Path, manifest: archive.Manifest) -> Restored:
    restored = _put_in_place(data, new, manifest)
    # It may have been the wrong backup.
    end_series(data)
    note_ending(data, restored=True)
    (data / BEGUN).unlink()
    sync(data)
    try:
        keep_latest(data / BACKUPS, BEFORE, recovery.KEPT)
        # Otherwise a recovery from damage would bring back the state from before the restore.
        if numbered(data / BACKUPS, AUTOMATIC):
            recovery.back_up(data)
    except (StoreError, OSError) as error:
        log.error("No automatic backup was made: %s", error)
    return restored


def _put_in_place(data: Path, new: Path, manifest: archive.Manifest) -> Restored:
    carried = secrets.carry_over(data / FILE, new / FILE)
    # An older database is upgraded first, because the pages may have the present one open.
    Store(new).close()
    replacing.replace_database(data, new)
    if not manifest.only_database:
        replacing.replace_files(data, new)
    return Restored(needs_password=manifest.lacks_password and not carried)


def _make_sound(data: Path) -> None:
    """Makes sure that there is a working database, because the backup is written into it."""
    try:
        recovery.examine(data, in_doubt=True)
    except Damaged as error:
        log.error("%s", error)
        recovery.recover(data, recovery.latest_sound(data))
    Store(data).close()
