"""One card's backups as they are kept elsewhere: a folder of full copies and their later changes.

`backup-N.zip` is an ordinary backup, and `recent-N-M.zip` is what has changed since it. No file is
ever rewritten, so a stick that is pulled out can spoil only the one that was on its way.
"""

import json
import os
import re
import socket
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mystery_table.store.disk import keep_latest, numbered
from mystery_table.store.restoring import OUTGOING

FULL = "backup"
NAME = re.compile(r"[a-z0-9-]{1,40}-[0-9a-f]{6}")
FILE = re.compile(r"backup-\d{1,9}\.zip|recent-\d{1,9}-\d{1,9}\.zip")
# These are in a file of recent changes.
CHANGES, ABOUT = ".recent.sqlite3", "about.json"


class About(NamedTuple):
    """What staff need to know to choose a backup."""

    # This is in local time, by that table's clock.
    made: str
    table: str
    # A single backup does not say.
    games: int | None = None


def own_series(data: Path) -> Path | None:
    return next(iter(all_in(data / OUTGOING)), None)


def begin_series(data: Path) -> Path:
    """A new card or a restore begins a new folder, so it never displaces the earlier backups."""
    host = re.sub("[^a-z0-9]+", "-", socket.gethostname().lower())[:40] or "table"
    (folder := data / OUTGOING / f"{host}-{os.urandom(3).hex()}").mkdir(parents=True)
    return folder


def all_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*/") if NAME.fullmatch(path.name))


def recent_stem(number: int) -> str:
    return f"recent-{number}"


def states(folder: Path) -> Iterator[tuple[Path, Path | None]]:
    """Yields each full copy with each file of changes that fits it and then alone, latest first."""
    for number, full in numbered(folder, FULL).items():
        for recent in (*numbered(folder, recent_stem(number)).values(), None):
            yield full, recent


def latest_files(folder: Path) -> list[Path]:
    return next(([full, recent] for full, recent in states(folder) if recent), [])


def prune(folder: Path, count: int) -> None:
    """Keeps so many full copies, and so many files of changes for each."""
    for place, number in enumerate(numbered(folder, FULL)):
        keep_latest(folder, recent_stem(number), count if place < count else 0)
    keep_latest(folder, FULL, count)


def write_about(table: str, games: int) -> str:
    return json.dumps({"format": 1, **About(moment(time.time()), table, games)._asdict()})


def about(folder: Path) -> About | None:
    """Describes the latest state that can be read."""
    from zipfile import ZipFile

    for _, recent in states(folder):
        # A pulled stick can leave anything in a file, and ZIP has many ways to say so.
        with suppress(Exception), ZipFile(recent or "") as archive, archive.open(ABOUT) as file:
            fields = json.loads(file.read(4096))
            return About(str(fields["made"]), str(fields["table"]), int(fields["games"]))
    return None


def moment(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))
