"""The staff's pages for the mystery."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mystery_engine.phrase import Text, say
from mystery_table.games.dooing.mystery.web import names_form, stories_page, weekly_page
from mystery_table.store.status import read_status
from mystery_table.web.staff.messages import show_message
from mystery_table.web.visit import data_folder

_NOBODY = say("Nobody is at the table. Start setting up a game there, and then save the names.")


def staff_pages() -> Blueprint:
    pages = Blueprint("mystery", __name__, url_prefix="/mystery", template_folder="templates")
    pages.add_url_rule("", "page", lambda: redirect(url_for(".weekly.page"), 303))
    pages.add_url_rule("/names", "names", _names, methods=["GET", "POST"])
    pages.register_blueprint(weekly_page.pages)
    pages.register_blueprint(stories_page.pages)
    return pages


def _names() -> ResponseReturnValue:
    """Names end with the party, so those of a party that has not come yet would be wiped."""
    status = read_status(data_folder())
    why: Text = "" if status and (status.setting_up or status.game_id) else _NOBODY
    if request.method == "GET":
        fields = names_form.present_fields()
    else:
        fields, why = (names_form.typed_fields(), why) if why else names_form.save_typed()
        if not why:
            show_message(say("Saved. The next case has these names."))
            return redirect(url_for(".names"), 303)
    page = render_template("mystery/staff_names.html", fields=fields, why=why)
    return page, 200 if request.method == "GET" else 400
