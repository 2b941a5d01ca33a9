"""Taking a backup away, and bringing one back."""

from datetime import date

from flask import Blueprint, Response, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from mystery_engine.game import Malformed
from mystery_table.store.backups import stage_restore, write_backup
from mystery_table.store.disk import drafts
from mystery_table.store.recovery import BACKUPS, is_restoring
from mystery_table.store.status import read_status
from mystery_table.web.visit import data_folder

pages = Blueprint("backups", __name__, url_prefix="/backup")


@pages.get("")
def page() -> str:
    status = read_status(data_folder())
    waiting = is_restoring(data_folder())
    return render_template("staff/backup.html", status=status, waiting=waiting)


@pages.post("")
def take() -> Response:
    (data_folder() / BACKUPS).mkdir(exist_ok=True)
    with drafts(data_folder() / BACKUPS) as folder:
        path = (folder / f"mystery-table-{date.today()}.zip").absolute()
        write_backup(data_folder(), path)
        # The file is open by the time that its folder goes.
        return send_file(path, "application/zip", as_attachment=True)


@pages.post("/restore")
def restore() -> ResponseReturnValue:
    if not (file := request.files.get("backup")) or not request.form.get("sure"):
        raise Malformed("choose a backup, and tick the box to say that it replaces what is here")
    try:
        stage_restore(data_folder(), file.stream)
    except Malformed as error:
        flash(f"Nothing was changed: {error.cause[:300]}.", "bad")
    else:
        flash("The backup is sound, and was handed to the table.")
    return redirect(url_for(".page"), 303)
