"""Logs staff in and out, and checks the login before every staff page."""

from contextlib import suppress
from ipaddress import ip_address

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
from flask_wtf.csrf import CSRFError, generate_csrf
from werkzeug.exceptions import HTTPException

from mystery_engine.phrase import Text, say
from mystery_table.cafe import access
from mystery_table.web import limits
from mystery_table.web.staff import repeats
from mystery_table.web.staff.logins import Logins, TooSoon
from mystery_table.web.visit import own_page, store, this_page, translator

pages = Blueprint("login", __name__)

_LOGIN = "staff.login.log_in"


def admit() -> ResponseReturnValue | None:
    """Guards a request. The order of checks means that no stranger's upload is read."""
    if not (request.is_secure or is_this_computer()):
        return redirect(f"https://{request.host}{this_page() or url_for('staff.floor.home')}", 303)
    g.admitted = _is_staff()
    if g.admitted:
        request.max_content_length = limits.for_staff(
            current_app.view_functions[request.endpoint or ""]
        )
    # A repeat is answered even if logged out, as its first copy may have changed the password.
    is_upload = request.mimetype == "multipart/form-data"
    if (g.admitted or not is_upload) and (answer := repeats.first_answer()):
        return answer
    if request.endpoint == _LOGIN:
        return None
    if not g.admitted:
        wanted = _staff_page(this_page())
        lapsed = 1 if wanted and request.method == "POST" else None
        is_home = wanted == url_for("staff.floor.home")
        return redirect(url_for(_LOGIN, next=None if is_home else wanted, lapsed=lapsed), 303)
    current_app.extensions["csrf"].protect()
    return None


@pages.route("/login", methods=["GET", "POST"])
def log_in() -> ResponseReturnValue:
    """Answers in JSON to a page that asks for the password in place."""
    has_password = access.has_password(store().preferences)
    problem, status = (_try_form() if request.method == "POST" and has_password else None) or (
        "",
        200,
    )
    if request.accept_mimetypes.best == "application/json":
        return {"admitted": _is_staff(), "token": generate_csrf(), "problem": translator()(problem)}
    wanted = _staff_page(request.args.get("next"))
    if request.method == "POST" and has_password and not problem:
        return redirect(wanted or url_for("staff.floor.home"), 303)
    if "lapsed" in request.args:
        problem = problem or say(
            "You were logged out, so nothing was changed. Log in and try again."
        )
    shown = {"wanted": wanted, "has_password": has_password, "problem": problem}
    return render_template("staff/login.html", **shown), status


def _try_form() -> tuple[Text, int] | None:
    if not _is_own_form():
        return say("This form is out of date. Type the password again."), 400
    if not (problem := check_password(request.form.get("password", ""))):
        start_session()
    return problem


@pages.post("/logout")
def log_out() -> ResponseReturnValue:
    _logins().let_out(session["ticket"])
    session.clear()
    return redirect(url_for(_LOGIN), 303)


def is_this_computer() -> bool:
    return ip_address(request.remote_addr or "0.0.0.0").is_loopback


def check_password(typed: str) -> tuple[Text, int] | None:
    """Returns an error message and its HTTP status, or None if the password is right."""
    preferences, address = store().preferences, request.remote_addr or ""
    try:
        right = _logins().attempt(address, lambda: access.is_password(preferences, typed))
    except TooSoon as soon:
        return say("Too many wrong tries. Try again in {seconds} s.", seconds=soon.seconds), 429
    return None if right else (say("That is not the password."), 403)


def start_session() -> None:
    """Logs this browser in. The CSRF token is kept, so forms in other tabs still work."""
    session["ticket"] = _logins().let_in(store().preferences.get(access.PASSWORD_HASH))


def body_limit(app: Flask, path: str, cookie: str) -> int:
    with suppress(HTTPException):
        endpoint, _ = app.url_map.bind("").match(path, "POST")
        limit = limits.for_staff(app.view_functions[endpoint])
        if limit > limits.FORM and is_logged_in(app, cookie):
            return limit
    return limits.FORM


def is_logged_in(app: Flask, cookie: str) -> bool:
    """Checks the cookie alone, so that the server can ask before it takes in an upload."""
    opened = app.session_interface.open_session(app, Request({"HTTP_COOKIE": cookie}))
    return bool(opened and app.extensions["logins"].password_hash_of(opened.get("ticket", "")))


def _staff_page(path: str | None) -> str | None:
    page = own_page(path) or ""
    return page if page.startswith("/staff") and not page.startswith(url_for(_LOGIN)) else None


def _is_own_form() -> bool:
    """Checks the CSRF token or else the Origin header, since a restart spoils open tokens."""
    try:
        current_app.extensions["csrf"].protect()
    except CSRFError:
        return request.origin == request.host_url[:-1]
    return True


def _is_staff() -> bool:
    given_for = _logins().password_hash_of(session.get("ticket", ""))
    return given_for is not None and given_for == store().preferences.get(access.PASSWORD_HASH)


def _logins() -> Logins:
    logins: Logins = current_app.extensions["logins"]
    return logins
