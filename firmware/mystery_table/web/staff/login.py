"""Logging in and out, and the check that stands before every staff page."""

from flask import (
    Blueprint,
    Flask,
    Request,
    current_app,
    g,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue

from mystery_table.cafe import access
from mystery_table.web import limits
from mystery_table.web.staff.logins import Logins, TooSoon
from mystery_table.web.visit import store

pages = Blueprint("login", __name__)

_UPLOADS = {
    "staff.decks.upload": limits.DECK,
    "staff.backups.restore": limits.BACKUP,
    "staff.upgrade.upload": limits.UPGRADE,
}


def admit() -> ResponseReturnValue | None:
    """In this order, so that no upload is read for somebody who is not logged in."""
    g.admitted = _is_staff()
    if not g.admitted and request.endpoint != "staff.login.log_in":
        return redirect(url_for("staff.login.log_in"), 303)
    request.max_content_length = _UPLOADS.get(request.endpoint or "", limits.FORM)
    current_app.extensions["csrf"].protect()
    return None


@pages.route("/login", methods=["GET", "POST"])
def log_in() -> ResponseReturnValue:
    if not access.has_password(store().preferences):
        return render_template("staff/login.html", no_password=True)
    if request.method != "POST":
        return render_template("staff/login.html")
    if problem := check_password(request.form.get("password", "")):
        return render_template("staff/login.html", problem=problem[0]), problem[1]
    start_session()
    return redirect(url_for("staff.floor.home"), 303)


@pages.post("/logout")
def log_out() -> ResponseReturnValue:
    _logins().let_out(session["ticket"])
    session.clear()
    return redirect(url_for("staff.login.log_in"), 303)


def check_password(typed: str) -> tuple[str, int] | None:
    """What is wrong with it, and the status for that."""
    preferences, address = store().preferences, request.remote_addr or ""
    try:
        right = _logins().attempt(address, lambda: access.is_password(preferences, typed))
    except TooSoon as soon:
        return f"Too many wrong tries. Try again in {soon.seconds} s.", 429
    return None if right else ("That is not the password.", 403)


def start_session() -> None:
    session.clear()
    session["ticket"] = _logins().let_in(store().preferences.get(access.PASSWORD_HASH))


def holds_ticket(app: Flask, cookie: str) -> bool:
    """From the header alone, for the server to ask before it takes in an upload."""
    opened = app.session_interface.open_session(app, Request({"HTTP_COOKIE": cookie}))
    return bool(opened and app.extensions["logins"].password_hash_of(opened.get("ticket", "")))


def _is_staff() -> bool:
    given_for = _logins().password_hash_of(session.get("ticket", ""))
    return given_for is not None and given_for == store().preferences.get(access.PASSWORD_HASH)


def _logins() -> Logins:
    logins: Logins = current_app.extensions["logins"]
    return logins
