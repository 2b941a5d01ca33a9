"""Hands the table an upgrade."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mystery_engine.phrase import say
from mystery_table.computer.upgrades import installed_upgrades, own_version
from mystery_table.web import limits
from mystery_table.web.staff.messages import show_message

pages = Blueprint("upgrade", __name__, url_prefix="/upgrade")


@pages.get("")
def page() -> str:
    upgrades = installed_upgrades()
    return render_template(
        "staff/upgrade.html",
        version=own_version(),
        installed=upgrades is not None,
        progress=upgrades and upgrades.progress(),
    )


@pages.post("")
@limits.upload_of(limits.UPGRADE)
def upload() -> ResponseReturnValue:
    if not (file := request.files.get("package")):
        show_message(say("Choose the .upgrade file first."), "bad")
        return page(), 400
    # If the table is not installed, or this was sent twice, the page says so itself.
    if (upgrades := installed_upgrades()) and not upgrades.busy:
        upgrades.from_upload(file.stream)
    return redirect(url_for(".page"), 303)
