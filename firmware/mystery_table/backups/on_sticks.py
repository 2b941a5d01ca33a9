"""Copies backups to a USB stick, and finds those that a stick holds."""

import filecmp
import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mystery_table.backups import series
from mystery_table.computer.sticks import sticks
from mystery_table.files import put
from mystery_table.store.disk import drafts, sweep
from mystery_table.store.recovery import KEPT, size_of

FOLDER = "Mystery Table backups"


class Found(NamedTuple):
    about: series.About
    # This is a series, or a single backup.
    path: Path


def copy_series(source: Path, stick: Path, *, compare: bool = False) -> bool:
    """Returns whether the stick now has the latest state. `compare` reads what it has already."""
    folder, files = stick / FOLDER / source.name, series.latest_files(source)
    for file in files:
        copy = folder / file.name
        if size_of(copy) != file.stat().st_size or (compare and not _is_same(file, copy)):
            if shutil.disk_usage(stick).free < 2 * file.stat().st_size:
                series.prune(folder, 1)
            copy_file(file, copy)
    series.prune(folder, KEPT)
    return bool(files)


def copy_file(file: Path, copy: Path) -> None:
    """A worn or counterfeit stick takes writes and loses them, so the copy is read back."""
    for folder in copy.parent.parent, copy.parent:
        folder.mkdir(exist_ok=True)
    sweep(copy.parent)
    with drafts(copy.parent) as work:
        shutil.copyfile(file, work / "copy")
        put(work / "copy", copy)
    if not _is_same(file, copy):
        copy.unlink()
        raise OSError(f"{copy} does not read back as it was written")


def found() -> list[Found]:
    """Lists the backups on every stick, latest first."""
    backups = list[Found]()
    for stick in sticks():
        with suppress(OSError):
            backups += _on(stick)
    return sorted(backups, key=lambda one: (one.about.made, one.path.is_dir()), reverse=True)


def _on(stick: Path) -> Iterator[Found]:
    for folder in series.all_in(stick / FOLDER):
        if about := series.about(folder):
            yield Found(about, folder)
    # The staff menu and the Backup page give these names.
    for folder in stick, stick / FOLDER:
        for file in folder.glob("mystery-table*.zip"):
            if ".upgrade" not in file.name:
                yield Found(series.About(series.moment(file.stat().st_mtime), file.name), file)


def _is_same(file: Path, copy: Path) -> bool:
    if hasattr(os, "posix_fadvise"):
        with copy.open("rb") as cached:
            os.posix_fadvise(cached.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    filecmp.clear_cache()
    return filecmp.cmp(file, copy, shallow=False)
