"""Puts an unpacked backup's files in place. Each step can be interrupted and run again."""

import filecmp
import logging
import os
from contextlib import closing
from pathlib import Path

from mystery_table.backups.archive import DISK_FAULTS
from mystery_table.backups.contents import ART, SETTINGS, other_files, own_files, texts
from mystery_table.backups.soundness import damaged_files
from mystery_table.files import sync
from mystery_table.store.database import FILE, Database
from mystery_table.store.disk import numbered
from mystery_table.store.errors import NotSaved
from mystery_table.store.restoring import BACKUPS
from mystery_table.store.store import AUTOMATIC

log = logging.getLogger(__name__)

_FOLDERS = (".", "decks", ART)


def holds_a_table(data: Path) -> bool:
    return _has_database(data) or bool(own_files(data))


def check_way_is_clear(data: Path, new: Path) -> None:
    """Raises `NotSaved` if a restore would stop half way, or overwrite somebody else's file."""
    for name in FILE, *texts(), *own_files(new):
        if (data / name).exists() and not (data / name).is_file():
            raise _blocked(data / name, "is no file")
    for folder in (data / name for name in (*_FOLDERS, BACKUPS) if os.path.lexists(data / name)):
        if not folder.is_dir() or not os.access(folder, os.W_OK):
            raise _blocked(folder, "is no folder that the table can write to")
        if folder.name != BACKUPS and folder.stat().st_dev != data.stat().st_dev:
            raise _blocked(folder, "is on another disk")
    if not _has_database(data):
        for name in damaged_files(data):
            raise _blocked(data / name, "is not a Mystery Table's")


def in_the_way(data: Path, new: Path) -> list[str]:
    """Returns other people's files that differ from the backup's copies."""
    taken = (name for name in other_files(new) if not _is_free(data, name))
    return [name for name in taken if not _is_same(new / name, data / name)]


def keeps_wiring(data: Path) -> bool:
    """The wiring describes the table, not its games. Only a table with none takes the backup's."""
    return (data / SETTINGS).is_file() and SETTINGS not in damaged_files(data)


def replace_database(data: Path, new: Path) -> None:
    # The data is copied into the existing file, because the web pages may have it open.
    with closing(Database(new / FILE, read_only=True)) as database:
        database.copy_to(data / FILE)


def replace_files(data: Path, new: Path) -> None:
    wanted, others = own_files(new), list(other_files(new))
    own = {SETTINGS} if keeps_wiring(data) else set()
    for name in wanted:
        if name not in own and not _is_same(new / name, data / name):
            _move(new / name, data / name)
    for name in set(own_files(data)).difference(wanted, own):
        (data / name).unlink()
    for name in others:
        try:
            if _is_free(data, name):
                _move(new / name, data / name)
        except OSError as error:
            if error.errno in DISK_FAULTS:
                raise
            log.warning("%s is not restored: %s", name, error.strerror)
    # Each folder is handled only once, because a deck may have thousands of pictures.
    parents = {parent for name in others for parent in Path(name).parents}
    for folder in parents.union(map(Path, _FOLDERS)):
        if os.access(data / folder, os.R_OK):
            sync(data / folder)


def _has_database(data: Path) -> bool:
    return (data / FILE).exists() or bool(numbered(data / BACKUPS, AUTOMATIC))


def _blocked(path: Path, cause: str) -> NotSaved:
    return NotSaved(f"nothing was restored: {path} {cause}. Move it, or use another --data.")


def _is_free(data: Path, name: str) -> bool:
    """Returns whether the path is unused, and no link on it leads out of the data folder."""
    parents = [data / parent for parent in Path(name).parents[:-1]]
    is_blocked = any(os.path.islink(one) or os.path.isfile(one) for one in parents)  # noqa: PTH113, PTH114
    return not is_blocked and not os.path.lexists(data / name)


def _is_same(new: Path, present: Path) -> bool:
    try:
        return filecmp.cmp(new, present, shallow=False)
    except OSError:
        return False


def _move(new: Path, place: Path) -> None:
    place.parent.mkdir(parents=True, exist_ok=True)
    with new.open("rb+") as file:
        os.fsync(file.fileno())
    new.replace(place)
