"""Folders to prepare large files in, and numbered files of which the latest are kept."""

import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mystery_table.files import DRAFT
from mystery_table.store.errors import InUse
from mystery_table.store.lock import locked


@contextmanager
def drafts(folder: Path) -> Iterator[Path]:
    """Yields a folder to work in. It avoids /tmp, which is another disk and may be memory."""
    from tempfile import mkdtemp

    path = Path(mkdtemp(prefix=DRAFT, dir=folder))
    try:
        with locked(path):
            yield path
    finally:
        shutil.rmtree(path, ignore_errors=True)


def sweep(folder: Path) -> None:
    """Removes the drafts of interrupted programs, and leaves those that are in use."""
    for path in folder.glob(f"{DRAFT}*/"):
        with suppress(InUse, OSError), locked(path):
            shutil.rmtree(path)


def sweep_files(folder: Path, older_than: float) -> None:
    """A draft that is a single file has no lock, so only its age tells that it is abandoned."""
    for path in folder.glob(f"{DRAFT}*"):
        with suppress(OSError):
            if path.is_file() and abs(time.time() - path.stat().st_mtime) >= older_than:
                path.unlink()


def numbered(folder: Path, stem: str) -> dict[int, Path]:
    """Returns everything called `stem-N`, highest first. Dates are no use: a Pi's clock jumps."""
    # This skips `stem-N.sqlite3-shm`, which SQLite leaves if it is interrupted in reading a backup.
    names = ((re.fullmatch(rf"{stem}-(\d+)(\.\w+)?", p.name), p) for p in folder.glob(f"{stem}-*"))
    return dict(sorted(((int(name[1]), path) for name, path in names if name), reverse=True))


def next_name(folder: Path, stem: str, suffix: str = "") -> Path:
    return folder / f"{stem}-{max(numbered(folder, stem), default=0) + 1}{suffix}"


def keep_latest(folder: Path, stem: str, count: int) -> None:
    for path in list(numbered(folder, stem).values())[count:]:
        for part in folder.glob(f"{path.name}*"):
            part.unlink()
