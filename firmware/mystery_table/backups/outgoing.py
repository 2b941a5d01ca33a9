"""Prepares this card's series, from which sticks and linked tables take their copies."""

import socket
from contextlib import closing
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from mystery_table.backups import series
from mystery_table.backups.elsewhere import Place, Progress, note_copy
from mystery_table.backups.writing import copy_table
from mystery_table.files import put
from mystery_table.store import recovery, secrets
from mystery_table.store.disk import drafts, next_name, numbered
from mystery_table.store.games import Origin
from mystery_table.store.preferences import Preference
from mystery_table.store.recent import recent_of
from mystery_table.store.restoring import BACKUPS
from mystery_table.store.store import Store
from mystery_table.store.usage import Usage


def add_full(data: Path, copy: Path) -> None:
    """Packs an automatic backup with the deck and the wiring, and without its passwords."""
    folder = series.own_series(data) or series.begin_series(data)
    recovery.need_room(folder, copy)
    copy_table(data, next_name(folder, series.FULL, ".zip"), with_others=False, database=copy)


def add_changes(data: Path, copy: Path, progress: Progress) -> None:
    """Packs what has changed since the automatic backup that `add_full` was last given."""
    folder = series.own_series(data) or series.begin_series(data)
    with drafts(data / BACKUPS) as work:
        (changes := work / "changes").write_bytes(recent_of(copy).read_bytes())
        secrets.leave_out(changes)
        with ZipFile(work / "zip", "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.write(changes, series.CHANGES)
            (work / "about").write_text(_about(data))
            archive.write(work / "about", series.ABOUT)
        for number in list(numbered(folder, series.FULL))[:1]:
            put(work / "zip", next_name(folder, series.recent_stem(number), ".zip"))
    series.prune(folder, 1)
    note_copy(data, Place.CARD, progress)


def _about(data: Path) -> str:
    with closing(Store(data, read_only=True)) as store:
        link = store.preferences.get(Preference(secrets.LINK, dict[str, str]()))
        games = sum(one.finished for one in Usage(store.database, Origin.TABLE).figures().values())
    return series.write_about(link.get("name") or socket.gethostname(), games)
