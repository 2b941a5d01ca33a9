"""A form that arrives twice, as from a double click, is acted on once and answered twice."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import sha256
from threading import Event, Lock
from typing import Any

from flask import Response, current_app, g, redirect, request, session
from flask.typing import ResponseReturnValue

# This counts seconds from the first answer. A form that comes later is taken as meant.
REMEMBERED_FOR = 30
_MOST = 64
_LONGEST_ACTION = 120


@dataclass
class _Sent:
    done: Event = field(default_factory=Event)
    answered_at: float = 0
    # These are the answer's redirect, if it was one, and the cookie that went with it.
    location: str | None = None
    session: dict[str, Any] = field(default_factory=dict)


class Repeats:
    def __init__(self, now: Callable[[], float]) -> None:
        self.now = now
        self._sent: dict[bytes, _Sent] = {}
        self._one_at_a_time = Lock()

    def claim(self, key: bytes, new: _Sent) -> _Sent:
        """Returns the earlier request with this key, or else `new`."""
        with self._one_at_a_time:
            known = self._sent.pop(key, new)
            if known.done.is_set() and self.now() > known.answered_at + REMEMBERED_FOR:
                known = new
            self._sent[key] = known
            if len(self._sent) > _MOST:
                del self._sent[next(iter(self._sent))]
            return known


def form_id() -> str:
    """Returns an id that distinguishes a form sent twice from two identical forms."""
    return secrets.token_urlsafe(12)


def first_answer() -> ResponseReturnValue | None:
    """Repeats the first answer, with its messages and login, since the browser dropped it."""
    if request.method != "POST" or "form_id" not in request.form:
        return None
    files = [(name, file.filename) for name, file in request.files.items(multi=True)]
    sent = (session.get("ticket"), request.path, list(request.form.items(multi=True)), files)
    first = _repeats().claim(sha256(ascii(sent).encode()).digest(), mine := _Sent())
    if first is mine:
        g.sent = mine
        return None
    first.done.wait(_LONGEST_ACTION)
    if first.location is None:
        return None
    session.clear()
    session.update(first.session)
    return redirect(first.location, 303)


def note_answer(response: Response) -> Response:
    if (sent := g.get("sent")) and response.status_code == 303:
        sent.location, sent.session = response.location, dict(session)
    return response


def let_repeats_on(_: BaseException | None) -> None:
    if sent := g.pop("sent", None):
        sent.answered_at = _repeats().now()
        sent.done.set()


def _repeats() -> Repeats:
    kept: Repeats = current_app.extensions["repeats"]
    return kept
