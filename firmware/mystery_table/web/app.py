"""The Flask application: its pages, and what holds for all of them."""

import secrets
import sys
import time
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from flask import Flask, Request, Response, current_app, g, redirect, render_template, request
from flask.sessions import SecureCookieSessionInterface
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError, CSRFProtect
from jinja2 import StrictUndefined, pass_context
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from mystery_engine.game import Malformed
from mystery_engine.phrase import Phrase, Series, Term, Text, say, say_n
from mystery_table.cafe.languages import LANGUAGES
from mystery_table.fleet.link import Link
from mystery_table.play.playable import Catalog
from mystery_table.store.errors import StoreError
from mystery_table.store.restoring import Restoring
from mystery_table.web import guests, limits, look, rules, speaker, visit
from mystery_table.web.freshness import Watch
from mystery_table.web.game_page import page_of
from mystery_table.web.staff import staff_pages
from mystery_table.web.staff.logins import Logins
from mystery_table.web.staff.messages import sentence
from mystery_table.web.staff.repeats import Repeats, form_id

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self';"
    " img-src 'self' data:; font-src 'self'; connect-src 'self'; form-action 'self';"
    " base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class _Request(Request):
    def _get_file_stream(self, *_: object, **__: object) -> IO[bytes]:
        """Werkzeug would keep small files in memory, and a deck may bring hundreds."""
        return TemporaryFile()


class _Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        """A login that was made over HTTPS is never sent in the clear, even to be redirected."""
        return request.is_secure


def make_app(
    data: Path, link: Link, games: Catalog, now: Callable[[], float] = time.monotonic
) -> Flask:
    app = Flask(__package__)
    app.request_class, app.session_interface = _Request, _Sessions()
    app.url_map.strict_slashes = False
    app.config.update(
        DATA=data,
        GAMES=games,
        # The key is new at each start, so it is in no file and no backup.
        SECRET_KEY=secrets.token_bytes(32),
        SESSION_COOKIE_NAME="mystery_table",
        SESSION_COOKIE_PATH="/staff",
        SESSION_COOKIE_SAMESITE="Strict",
        MAX_CONTENT_LENGTH=limits.FORM,
        # `login.admit` checks the token instead, once it knows how large the form may be.
        WTF_CSRF_CHECK_DEFAULT=False,
        WTF_CSRF_TIME_LIMIT=None,
        # Over HTTPS it would also demand a Referer, which some browsers hold back.
        WTF_CSRF_SSL_STRICT=False,
    )
    app.jinja_options = {
        "finalize": _translated,
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    routes = [page_of(way).routes() for game in games.values() for way in game.ways_to_play]
    app.jinja_env.globals.update(
        say=say,
        say_n=say_n,
        visit=visit,
        languages=LANGUAGES,
        catalog=games,
        limits=limits,
        own_tabs={f"staff.{one.staff.name}": one.title for one in routes if one.staff},
        form_id=form_id,
        release=version("mystery-table"),
    )
    CSRFProtect(app)
    app.extensions.update(
        logins=Logins(now),
        repeats=Repeats(now),
        link=link,
        watch=Watch(data, link, now),
    )
    staff = staff_pages(one.staff for one in routes if one.staff)
    own = (pages for one in routes for pages in one.guests)
    for pages in guests.pages, rules.pages, look.pages, speaker.pages, *own, staff:
        app.register_blueprint(pages)
    # The time zone may have been changed on the table since the last page.
    if sys.platform != "win32":
        app.before_request(time.tzset)
    app.after_request(_with_headers)
    app.teardown_request(visit.close_store)
    app.register_error_handler(HTTPException, _refused)
    app.register_error_handler(Malformed, _unreadable)
    app.register_error_handler(StoreError, _out_of_order)
    app.register_error_handler(OSError, _out_of_order)
    return app


# Taking the context stops Jinja from caching a phrase in the first visitor's language.
@pass_context
def _translated(_: object, value: object) -> object:
    """Translates a phrase to a plain str, which Jinja then escapes."""
    return visit.translator()(value) if isinstance(value, (Phrase, Term, Series)) else value


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    # A page from a cache would show an old moment as the present one.
    if visit.is_staff_page() or response.mimetype == "text/html":
        response.headers["Cache-Control"] = "no-store"
    return response


def _refused(error: HTTPException) -> ResponseReturnValue:
    if error.code == 405 and request.method == "GET" and request.path.startswith("/staff/"):
        return redirect(_page_above(request.path), 303)
    cause: Text = say("The table cannot do that.")
    if isinstance(error, CSRFError):
        cause = say("This form is out of date, so nothing was changed. Reload it and try again.")
    elif isinstance(error, RequestEntityTooLarge):
        size = limits.spelled(request.max_content_length or 0)
        cause = say("That is more than the limit of {size}, so nothing was changed.", size=size)
    elif error.code == 404:
        cause = say("There is no such page.")
    elif error.code == 500:
        return _sorry(say("Something went wrong with this page. The game is not affected."), 500)
    return _sorry(cause, error.code or 400)


def _page_above(path: str) -> str:
    """Finds a form's page. A login or a change of language may lead back to the form's address."""
    routes = current_app.url_map.bind("")
    while not routes.test(path := path.rpartition("/")[0], "GET"):
        pass
    return path


def _unreadable(error: Malformed) -> tuple[str, int]:
    return _sorry(sentence(error), 400)


def _out_of_order(error: StoreError | OSError) -> tuple[str, int]:
    # The cause names files, which are none of a guest's business.
    cause = str(error) if g.get("admitted") else say("This page will come back by itself.")
    if isinstance(error, Restoring) and g.get("admitted"):
        waiting = say("A restore is waiting. Finish it or cancel it on the Backup page first.")
        return _sorry(waiting, 409)
    g.unreadable = request.method == "GET"
    g.pop("troubles", None)
    return _sorry(cause, 503)


def _sorry(cause: Text, status: int) -> tuple[str, int]:
    passing = request.method == "GET" and (status >= 500 or status == 404)
    return render_template("sorry.html", cause=cause, passing=passing), status
