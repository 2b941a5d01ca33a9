"""Answers open pages, which poll for changes, with "not modified" whenever it can."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256

from flask import Response, current_app, request

from mystery_table.store.database import journal_of
from mystery_table.web import visit


def render_if_changed(facts: object, render: Callable[[], str]) -> Response:
    """Renders a page unless the browser has it. `facts` must change whenever it would."""
    # The key changes with each start, and so with each upgrade.
    always = (current_app.secret_key, request.path, visit.translator().terms, visit.troubles())
    languages = visit.language(), visit.own_language()
    version = sha256(repr((always, languages, facts)).encode()).hexdigest()
    response = Response(status=304) if version in request.if_none_match else Response(render())
    response.set_etag(version)
    return response


def last_write() -> object:
    """Returns a value that changes after any write to the database."""
    path, marks = visit.store().database.path, []
    for file in path, journal_of(path):
        with suppress(OSError):
            # An empty journal comes and goes with each reader.
            if (found := file.stat()).st_size:
                marks.append((found.st_size, found.st_mtime_ns))
    return marks
