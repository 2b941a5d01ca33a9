"""The leaderboards, and the names that are kept off every page."""

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mystery_engine.phrase import say
from mystery_table.fleet.hidden import hidden_names, set_hidden
from mystery_table.fleet.leaderboard import leaderboards, scope_of
from mystery_table.store.results import TOGETHER, Scope
from mystery_table.web.following import last_write, render_if_changed
from mystery_table.web.staff.messages import show_message
from mystery_table.web.visit import games, store

pages = Blueprint("leaders", __name__, url_prefix="/leaders")


@pages.get("")
def page() -> Response:
    return render_if_changed(last_write(), _render)


def _render() -> str:
    scope = scope_of(store())
    boards = leaderboards(store(), scope)
    return render_template(
        "staff/leaders.html",
        boards=[(game, boards[game.id], boards[game.id + TOGETHER]) for game in games().values()],
        shared=scope is not Scope.TABLE,
        hidden=hidden_names(store()),
    )


@pages.post("/<any(hide, show):action>")
def moderate(action: str) -> ResponseReturnValue:
    if name := request.form["name"].strip():
        set_hidden(store(), name, action == "hide")
        hidden = say("That name is off the leaderboards and the guests' pages.")
        show_message(hidden if action == "hide" else say("That name is back."))
    return redirect(url_for(".page"), 303)
