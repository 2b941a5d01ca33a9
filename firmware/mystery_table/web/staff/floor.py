"""The staff's first page: every table in the café, and this one's health."""

import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mystery_table.cafe import access
from mystery_table.fleet.bindings import conflicts
from mystery_table.fleet.link import Link
from mystery_table.fleet.settings import read_settings
from mystery_table.store.database import SUSPECT
from mystery_table.store.fleet import Facts
from mystery_table.store.recovery import BACKUPS, is_restoring
from mystery_table.store.status import read_status
from mystery_table.web import limits
from mystery_table.web.visit import data_folder, store

pages = Blueprint("floor", __name__)

LITTLE_ROOM = 200 * limits.MB
# A Pi slows itself down from here on.
HOT = 80
_THERMOMETER = Path("/sys/class/thermal/thermal_zone0/temp")


class Check(NamedTuple):
    what: str
    finding: str
    fine: bool = True


@pages.get("")
def home() -> str:
    return render_template(
        "staff/floor.html",
        places=link().floor(store()),
        conflicts=_count_conflicts(),
        checks=list(_checks()),
    )


@pages.get("/")
def with_slash() -> ResponseReturnValue:
    return redirect(url_for(".home"))


@pages.post("/floor/forget")
def forget() -> ResponseReturnValue:
    link().forget(store(), request.form["table"])
    return redirect(url_for(".home"), 303)


def link() -> Link:
    kept: Link = current_app.extensions["link"]
    return kept


def _count_conflicts() -> int:
    """Counted again only when the boxes change: a café has thousands of tags."""
    version = Facts(store().database).version_under("boxes/*")
    counted = current_app.extensions.get("conflicts")
    if not counted or counted[0] != version:
        counted = current_app.extensions["conflicts"] = version, len(conflicts(store()))
    return int(counted[1])


def _checks() -> Iterator[Check]:
    data, preferences = data_folder(), store().preferences
    if status := read_status(data):
        yield Check("Table", "Running")
        yield Check("Reader", status.reader_fault or "No fault", not status.reader_fault)
    elif is_restoring(data):
        yield Check("Table", "Restoring a backup, or will when it starts. Leave it switched on.")
    else:
        yield Check("Table", "Not running. Switch it off and on again.", False)
    if (data / SUSPECT).exists():
        yield Check("Saved games", "Damaged. The table will fall back on a backup.", False)
    with suppress(OSError):
        free = shutil.disk_usage(data).free
        yield Check("Storage", f"{limits.spelled(free)} free", free > LITTLE_ROOM)
    yield Check("Automatic backup", _last_backup(data))
    with suppress(OSError, ValueError):
        degrees = int(_THERMOMETER.read_text()) // 1000
        yield Check("Temperature", f"{degrees} °C", degrees < HOT)
    if access.is_open(preferences):
        yield Check("Guests' page", access.guest_link(preferences) or "Open, but no network is up")
    else:
        yield Check("Guests' page", "Closed to the network")
    if not read_settings(preferences).broker:
        yield Check("Other tables", "No broker is set")
    elif link().connected:
        yield Check("Other tables", "Connected")
    else:
        yield Check("Other tables", link().problem or "Connecting", False)


def _last_backup(data: Path) -> str:
    try:
        latest = max(file.stat().st_mtime for file in (data / BACKUPS).glob("*.sqlite3*"))
    except (OSError, ValueError):
        return "None yet"
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(latest))
