"""The staff's first page: every table in the café, and this one's health."""

import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mystery_engine.phrase import Text, say
from mystery_table.backups.elsewhere import safety
from mystery_table.cafe import access
from mystery_table.fleet.bindings import conflicts
from mystery_table.fleet.link import Link
from mystery_table.fleet.settings import read_settings
from mystery_table.store.database import SUSPECT
from mystery_table.store.fleet import Facts
from mystery_table.store.recovery import last_damage
from mystery_table.store.restoring import BACKUPS, is_restoring
from mystery_table.store.status import is_stuck, read_status
from mystery_table.web import limits
from mystery_table.web.visit import data_folder, store
from mystery_table.words.reader_faults import FAULTS

pages = Blueprint("floor", __name__)

# This is in seconds. The table itself reports damage only once, and perhaps to a guest.
DAMAGE_SHOWN_FOR = 3 * 24 * 3600
LITTLE_ROOM = 200 * limits.MB
# A Pi slows itself down from this temperature.
HOT = 80
_THERMOMETER = Path("/sys/class/thermal/thermal_zone0/temp")


class Check(NamedTuple):
    what: Text
    finding: Text
    fine: bool = True


@pages.get("")
def home() -> str:
    return render_template(
        "staff/floor.html",
        places=link().floor(store()),
        conflicts=_count_conflicts(),
        faults=FAULTS,
        checks=list(_checks()),
    )


@pages.post("/floor/forget")
def forget() -> ResponseReturnValue:
    link().forget(store(), request.form["table"])
    return redirect(url_for(".home"), 303)


def link() -> Link:
    kept: Link = current_app.extensions["link"]
    return kept


def _count_conflicts() -> int:
    """Recounts only when the boxes change, because a café has thousands of tags."""
    version = Facts(store().database).version_under("boxes/*")
    counted = current_app.extensions.get("conflicts")
    if not counted or counted[0] != version:
        counted = current_app.extensions["conflicts"] = version, len(conflicts(store()))
    return int(counted[1])


def _checks() -> Iterator[Check]:
    data, preferences = data_folder(), store().preferences
    yield from _table_checks(data)
    if (data / SUSPECT).exists():
        damaged = say("Damaged. The table will fall back on a backup.")
        yield Check(say("Saved games"), damaged, False)
    elif abs(time.time() - (last_damage(data) or 0)) < DAMAGE_SHOWN_FOR:
        repaired = say("Were damaged, and recent play may be missing. See the Backup page.")
        yield Check(say("Saved games"), repaired, False)
    with suppress(OSError):
        free = shutil.disk_usage(data).free
        room = say("{size} free", size=limits.spelled(free))
        yield Check(say("Storage"), room, free > LITTLE_ROOM)
    yield Check(say("Automatic backup"), _last_backup(data))
    yield Check(say("Backup elsewhere"), *safety(store()))
    with suppress(OSError, ValueError):
        degrees = int(_THERMOMETER.read_text()) // 1000
        yield Check(say("Temperature"), f"{degrees} °C", degrees < HOT)
    reach: Text = say("Closed to the network")
    if access.is_open(preferences):
        reach = access.guest_link(preferences) or say("Open, but no network is up")
    yield Check(say("Guests' page"), reach)
    others = say("Other tables")
    if not (settings := read_settings(preferences)).broker:
        yield Check(others, say("None. Link them under Other tables in the staff menu."))
    elif link().connected:
        plain = say("Connected, without encryption, so the tables keep no backups for each other")
        yield Check(others, say("Connected") if settings.tls else plain)
    else:
        yield Check(others, link().problem or say("Connecting"), False)


def _table_checks(data: Path) -> Iterator[Check]:
    table = say("Table")
    if (status := read_status(data)) and not is_stuck(data):
        fault = status.reader_fault
        yield Check(table, say("Running"))
        yield Check(
            say("Reader"), FAULTS.get(fault, fault) if fault else say("No fault"), not fault
        )
    elif is_restoring(data):
        yield Check(table, say("Restoring a backup, or will when it starts. Leave it switched on."))
    else:
        yield Check(table, say("Not running. Switch it off and on again."), False)


def _last_backup(data: Path) -> Text:
    try:
        latest = max(file.stat().st_mtime for file in (data / BACKUPS).glob("*.sqlite3*"))
    except (OSError, ValueError):
        return say("None yet")
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(latest))
