"""The ZIP file. Writing and reading share one set of limits, so what is written can be read."""

import errno
import io
import json
import shutil
import stat
import zlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from mystery_engine.game import Malformed
from mystery_table.backups.contents import is_backed_up
from mystery_table.store.database import FILE, SIGNATURE
from mystery_table.store.errors import NotSaved, TooNew

FORMAT, MANIFEST = 1, "mystery-table-backup.json"
SIZE_LIMIT, FILE_LIMIT = 2 * 2**30, 50_000
# This is in bytes. A ZIP file's list of names is read whole, and takes ten times as much memory.
LIST_LIMIT = 8 * 2**20
# Each entry in that list takes at most this many bytes, besides its name.
_ENTRY = 80
DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EIO, errno.EFBIG)
_UNREADABLE = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)


@dataclass(frozen=True)
class Manifest:
    # The broker had a password, and it was left out.
    lacks_password: bool = False
    # An automatic backup holds only the database.
    only_database: bool = False


def fits(files: Mapping[str, Path]) -> bool:
    names = sum(len(name.encode()) + _ENTRY for name in (MANIFEST, *files))
    # A file that is already compressed grows a little in a ZIP file.
    size = sum(file.stat().st_size for file in files.values()) * 1.001 + 2 * names + 1024
    return len(files) <= FILE_LIMIT and names <= LIST_LIMIT and size <= SIZE_LIMIT


def can_hold(name: str) -> bool:
    """Returns whether a name stays inside the folder that it is unpacked in, on any system."""
    strays = {"", ".", ".."}.intersection(name.split("/")) or "\\" in name or Path(name).drive
    return not strays and name.encode(errors="replace").decode() == name


def pack(path: Path, files: Mapping[str, Path], manifest: Manifest) -> None:
    with ZipFile(path, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        fields = {"format": FORMAT, "lacks_password": manifest.lacks_password}
        # The ZipInfo gives a fixed date. A Pi may think that it is 1970, which ZIP cannot store.
        archive.writestr(ZipInfo(MANIFEST), json.dumps(fields))
        for name, file in files.items():
            # Pictures are already compressed, and the table cannot be used during a restore.
            archive.write(file, name, ZIP_STORED if file.suffix == ".png" else None)


def unpack(path: Path, folder: Path) -> Manifest:
    """Raises `Malformed` or `TooNew` for the file's faults, and `OSError` for the disk's."""
    folder.mkdir()
    with _ShortReads(io.FileIO(path)) as file:
        if file.peek().startswith(SIGNATURE):
            shutil.copyfile(path, folder / FILE)
            return Manifest(only_database=True)
        try:
            with ZipFile(file) as archive:
                manifest, members = _members(archive)
                if sum(one.file_size for one in members.values()) > shutil.disk_usage(folder).free:
                    raise NotSaved("there is no room on the disk to unpack this backup")
                for name, member in members.items():
                    _unpack_one(archive, member, folder / name)
                return manifest
        except Malformed:
            raise
        except (*_UNREADABLE, OSError) as error:
            if isinstance(error, OSError) and error.errno in DISK_FAULTS:
                raise
            raise Malformed(f"this is not a whole Mystery Table backup: {error}") from None


def too_large() -> Malformed:
    return Malformed(f"a backup holds at most {SIZE_LIMIT // 2**30} GB in {FILE_LIMIT:,} files")


def too_new() -> TooNew:
    return TooNew("this backup was made by a newer Mystery Table. Upgrade this one.")


class _ShortReads(io.BufferedReader):
    """Limits each read, because `ZipFile` loads all its names before they can be counted."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > LIST_LIMIT:
            raise too_large()
        return super().read(size)


def _unpack_one(archive: ZipFile, member: ZipInfo, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o600 if stat.S_IMODE(member.external_attr >> 16) == 0o600 else 0o644)
    with archive.open(member) as packed, path.open("wb") as file:
        shutil.copyfileobj(packed, file)


def _members(archive: ZipFile) -> tuple[Manifest, dict[str, ZipInfo]]:
    # Some of Windows' packers write backslashes. Names are judged only once those are slashes.
    named = [(member.filename.replace("\\", "/"), member) for member in archive.infolist()]
    members = {name: member for name, member in named if not name.endswith("/")}
    _check_cost(members.values())
    # Safari unpacks a download, and packing it again puts everything in a folder.
    manifests = [name for name in members if name.rpartition("/")[2] == MANIFEST]
    if not manifests:
        raise Malformed("this ZIP file is not a Mystery Table backup")
    first = min(manifests, key=len)
    with archive.open(members[first]) as file:
        manifest = _manifest(json.loads(file.read(2**16)))
    top = first.removesuffix(MANIFEST)
    found = {name.removeprefix(top): one for name, one in members.items() if name.startswith(top)}
    for name in found:
        if not can_hold(name):
            raise Malformed(f"this backup names a file outside the data folder: {name!r}")
    if FILE not in found:
        raise Malformed("this backup holds no database")
    del found[MANIFEST]
    return manifest, {name: member for name, member in found.items() if is_backed_up(name)}


def _check_cost(members: Collection[ZipInfo]) -> None:
    if len(members) > FILE_LIMIT + 1 or sum(one.file_size for one in members) > SIZE_LIMIT:
        raise too_large()
    # Python unpacks the other methods with no bound on memory.
    if any(one.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for one in members):
        raise Malformed("this ZIP file is packed in a way that no backup is; pack it with Deflate")


def _manifest(fields: object) -> Manifest:
    match fields:
        case {"format": int(version)} if version > FORMAT:
            raise too_new()
        case {"format": int(), **rest}:
            return Manifest(lacks_password=rest.get("lacks_password") is True)
    raise Malformed(f"{MANIFEST} in this backup names no format")
