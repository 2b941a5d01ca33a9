"""A whole data folder as one ZIP file, and back again."""

import errno
import json
import lzma
import shutil
import stat
import zlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from mystery_engine.game import Malformed
from mystery_table.files import DRAFT, put, sync
from mystery_table.store import recovery, status
from mystery_table.store.database import FILE, SUSPECT, Database
from mystery_table.store.disk import drafts, keep_latest, next_name
from mystery_table.store.errors import Damaged, NotSaved, TooNew
from mystery_table.store.recovery import BACKUPS, BEGUN, DAMAGED, STAGED

FORMAT, MANIFEST = 1, "mystery-table-backup.json"
SIZE_LIMIT, FILE_LIMIT = 2 * 2**30, 20_000
BEFORE = "before-restore"
# These belong to one SD card, and neither leave it nor are replaced.
_LOCAL = {BACKUPS, DAMAGED, STAGED, BEGUN, SUSPECT, ".lock", ".cache", "lost+found"}
_LOCAL |= {f"{FILE}-wal", f"{FILE}-shm", f"{FILE}-journal"}
_LOCAL |= {status.FILE, f".{status.FILE}", status.LOCK}
_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EIO, errno.EACCES, errno.EFBIG)
_UNREADABLE = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


def write_backup(data: Path, path: Path) -> None:
    """Safe beside a running table."""
    files = [file for file in _files(data) if file.resolve() != path.resolve()]
    try:
        with drafts(path.parent) as work:
            recovery.snapshot(data, work / "copy")
            with ZipFile(work / "zip", "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
                # With a ZipInfo, because a Pi may think that it is 1970, before ZIP's first day.
                archive.writestr(ZipInfo(MANIFEST), json.dumps({"format": FORMAT}))
                archive.write(work / "copy", FILE)
                for file in files:
                    # Pictures are packed already, and the table stands still during a restore.
                    packing = ZIP_STORED if file.suffix == ".png" else None
                    archive.write(file, file.relative_to(data), packing)
            put(work / "zip", path)
    except OSError as error:
        cause = f"{error.filename}: " if error.filename in map(str, files) else ""
        raise NotSaved(f"{path} cannot be written: {cause}{error.strerror}") from error


def stage_restore(data: Path, backup: IO[bytes]) -> None:
    """Checks all of a backup and leaves it for the table, which takes it up within a second or
    when it next starts. Raises `Malformed` or a `StoreError`, having changed nothing."""
    try:
        data.mkdir(parents=True, exist_ok=True)
        with drafts(data) as work:
            (work / "zip").touch(0o600)
            with (work / "zip").open("wb") as copy:
                while chunk := backup.read(2**20):
                    if copy.write(chunk) and copy.tell() > SIZE_LIMIT:
                        raise _too_large()
            _unpack(work / "zip", work / "new")
            put(work / "zip", data / STAGED)
    except OSError as error:
        raise NotSaved(f"{data} cannot be written: {error.strerror}") from error


def finish_restore(data: Path) -> None:
    """Puts a staged backup in place. Only for the holder of the lock, with its store closed.

    Until it has begun, an error drops it: a restore that succeeded days later would take those
    days' games away. Once begun it only goes forward, so no table is left half one, half other.
    """
    try:
        with drafts(data) as work:
            if (data / STAGED).exists():
                _unpack(data / STAGED, work / "new")
                _keep_what_is_there(data)
                recovery.need_room(data, work / "new" / FILE)
                put(data / STAGED, data / BEGUN)
            else:
                _unpack(data / BEGUN, work / "new")
            _move_in(work / "new", data)
    except Exception as error:
        (data / STAGED).unlink(missing_ok=True)
        if isinstance(error, Malformed):
            (data / BEGUN).unlink(missing_ok=True)
        raise
    (data / BEGUN).unlink()
    sync(data)


def _keep_what_is_there(data: Path) -> None:
    if not (data / FILE).exists() and not any(_files(data)):
        return
    folder = data / BACKUPS
    folder.mkdir(exist_ok=True)
    try:
        write_backup(data, next_name(folder, BEFORE, ".zip"))
    except Damaged:
        recovery.recover(data, None)
        write_backup(data, next_name(folder, BEFORE, ".zip"))
    keep_latest(folder, BEFORE, recovery.KEPT)


def _move_in(new: Path, data: Path) -> None:
    # Into the file, not over it: the web pages may have it open.
    with closing(Database(new / FILE, read_only=True)) as database:
        database.copy_to(data / FILE)
    wanted = [file.relative_to(new) for file in _files(new)]
    for stale in {file.relative_to(data) for file in _files(data)}.difference(wanted):
        (data / stale).unlink()
    for name in wanted:
        if (data / name).is_dir():
            shutil.rmtree(data / name)
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        put(new / name, data / name)


def _files(data: Path) -> Iterator[Path]:
    """Everything that moves with a table, but for the database."""
    for path in sorted(data.rglob("*")):
        parts = path.relative_to(data).parts
        if _travels(parts) and parts != (FILE,) and path.is_file():
            yield path


def _travels(parts: tuple[str, ...]) -> bool:
    return parts[0] not in _LOCAL and not any(part.startswith(DRAFT) for part in parts)


def _unpack(path: Path, folder: Path) -> None:
    try:
        with ZipFile(path) as archive:
            for name, member in _members(archive).items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                private = stat.S_IMODE(member.external_attr >> 16) == 0o600
                (folder / name).touch(0o600 if private else 0o644)
                with archive.open(member) as packed, (folder / name).open("wb") as file:
                    shutil.copyfileobj(packed, file)
        recovery.check_file(folder / FILE)
    except (*_UNREADABLE, OSError) as error:
        if isinstance(error, OSError) and error.errno in _DISK_FAULTS:
            raise
        raise Malformed(f"this is not a whole Mystery Table backup: {error}") from None
    except Damaged:
        raise Malformed("the database in this backup is damaged") from None
    except TooNew:
        raise _too_new() from None


def _members(archive: ZipFile) -> dict[str, ZipInfo]:
    members = [member for member in archive.infolist() if not member.filename.endswith("/")]
    if len(members) > FILE_LIMIT or sum(member.file_size for member in members) > SIZE_LIMIT:
        raise _too_large()
    # Safari unpacks a download, and packing it again puts everything in a folder.
    manifests = [m for m in members if m.filename.rpartition("/")[2] == MANIFEST]
    if not manifests:
        raise Malformed("this ZIP file is not a Mystery Table backup")
    manifest = min(manifests, key=lambda member: len(member.filename))
    with archive.open(manifest) as file:
        _check_format(json.loads(file.read(2**16)))
    top = manifest.filename.removesuffix(MANIFEST)
    found = {m.filename.removeprefix(top): m for m in members if m.filename.startswith(top)}
    for name in found:
        if {"", ".", ".."}.intersection(name.split("/")) or "\\" in name or Path(name).drive:
            raise Malformed(f"this backup names a file outside the data folder: {name!r}")
    if FILE not in found:
        raise Malformed("this backup holds no database")
    del found[MANIFEST]
    return {name: member for name, member in found.items() if _travels(tuple(name.split("/")))}


def _check_format(manifest: object) -> None:
    match manifest:
        case {"format": int(version)} if version > FORMAT:
            raise _too_new()
        case {"format": int()}:
            return
    raise Malformed(f"{MANIFEST} in this backup names no format")


def _too_new() -> TooNew:
    return TooNew("this backup was made by a newer Mystery Table. Upgrade this one.")


def _too_large() -> Malformed:
    return Malformed(f"a backup holds at most {SIZE_LIMIT // 2**30} GB in {FILE_LIMIT} files")
