"""Downloads a backup, restores one, or goes back to a copy that the table has kept."""

import time
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import IO, NamedTuple

from flask import Blueprint, Response, abort, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from mystery_engine.game import Malformed
from mystery_engine.phrase import Text, say
from mystery_table.backups import restoring
from mystery_table.backups.elsewhere import Place, note_copy, progress_of, safety
from mystery_table.backups.writing import write_backup
from mystery_table.store.disk import drafts, numbered
from mystery_table.store.errors import InUse, StoreError
from mystery_table.store.recovery import BY_STAFF, last_damage
from mystery_table.store.restoring import BACKUPS, BEGUN, STAGED, last_ending
from mystery_table.store.status import read_status
from mystery_table.store.store import AUTOMATIC
from mystery_table.web import limits
from mystery_table.web.staff.messages import sentence, show_message
from mystery_table.web.visit import data_folder, store

pages = Blueprint("backups", __name__, url_prefix="/backup")

# This is in seconds. A restore may change the password, so it has to outlast a login.
ENDING_SHOWN_FOR = 3600


class Copy(NamedTuple):
    path: Path
    what: Text
    made: str


@pages.get("")
def page() -> str:
    data = data_folder()
    damaged = last_damage(data)
    return render_template(
        "staff/backup.html",
        status=read_status(data),
        waiting=(data / STAGED).exists(),
        begun=(data / BEGUN).exists(),
        damaged=damaged and _moment(damaged),
        ending=_ending(),
        copies=_copies().values(),
        elsewhere=_elsewhere(),
    )


@pages.post("")
def take() -> Response:
    (data_folder() / BACKUPS).mkdir(exist_ok=True)
    with drafts(data_folder() / BACKUPS) as folder:
        path = (folder / f"mystery-table-{date.today()}.zip").absolute()
        progress = progress_of(store())
        for remark in write_backup(data_folder(), path):
            show_message(remark, "warn")
        note_copy(data_folder(), Place.DOWNLOAD, progress)
        # The file is opened before its folder is removed, so it can still be sent.
        return send_file(path, "application/zip", as_attachment=True)


@pages.get("/copies/<name>.zip")
def download(name: str) -> Response:
    """Sends a kept backup, but never an automatic one, since those hold passwords."""
    copy = _copies().get(f"{name}.zip") or abort(404)
    return send_file(copy.path.absolute(), "application/zip", as_attachment=True)


@pages.post("/restore")
@limits.upload_of(limits.BACKUP)
def restore() -> ResponseReturnValue:
    file, copy = request.files.get("backup"), _copies().get(request.form.get("copy", ""))
    if file and request.form.get("sure"):
        _stage(file.stream)
    elif copy and request.form.get("sure"):
        with copy.path.open("rb") as kept:
            _stage(kept)
    else:
        show_message(
            say("Choose a backup, and tick the box to say that it replaces what is here."), "bad"
        )
        return page(), 400
    return _back()


@pages.post("/finish")
def finish() -> ResponseReturnValue:
    with suppress(InUse):
        restoring.restore_now(data_folder())
    return _back()


@pages.post("/cancel")
def cancel() -> ResponseReturnValue:
    if restoring.cancel_restore(data_folder()):
        show_message(say("The restore is cancelled. Nothing was changed."))
    else:
        show_message(
            say("It was too late to cancel. To go back, restore the copy from before it."), "warn"
        )
    return _back()


def _stage(backup: IO[bytes]) -> None:
    try:
        remarks = restoring.stage_restore(data_folder(), backup)
    except Malformed as error:
        show_message(say("Nothing was changed. {cause}", cause=sentence(error)[:300]), "bad")
        return
    for remark in remarks:
        show_message(remark, "warn")


def _ending() -> tuple[bool, str] | None:
    restored, when = last_ending(data_folder()) or (False, 0)
    return (restored, _moment(when)) if abs(time.time() - when) < ENDING_SHOWN_FOR else None


def _elsewhere() -> tuple[Text, bool] | None:
    """This page has to work while the database is damaged, since it is the way to mend it."""
    with suppress(StoreError):
        return safety(store(), say("Download one below."))
    return None


def _copies() -> dict[str, Copy]:
    folder, found = data_folder() / BACKUPS, {}
    for what, paths in (
        (say("Before a restore"), restoring.copies_before(data_folder())),
        (say("From the staff menu"), [folder / BY_STAFF]),
        (say("Automatic"), numbered(folder, AUTOMATIC).values()),
    ):
        for path in paths:
            with suppress(OSError):
                found[path.name] = Copy(path, what, _moment(path.stat().st_mtime))
    return found


def _moment(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def _back() -> ResponseReturnValue:
    return redirect(url_for(".page"), 303)
