"""Lists every saved game, and shows any of them move by move."""

from flask import Blueprint, Response, abort, render_template, request

from mystery_table.store.games import Wanted
from mystery_table.web.board import board_of, whole_match
from mystery_table.web.charts import line_chart
from mystery_table.web.following import last_write, render_if_changed
from mystery_table.web.listing import row_of
from mystery_table.web.moments import leaves_out_undone, moments_of
from mystery_table.web.rules import house_rules
from mystery_table.web.visit import show_game, store

pages = Blueprint("history", __name__, url_prefix="/games")

PAGE = 25
_LAST_ID = 2**63 - 1


@pages.get("")
def games() -> Response:
    wanted = Wanted._make(request.args.get(name, "").strip() for name in Wanted._fields)
    before = min(max(request.args.get("before", _LAST_ID, int), 0), _LAST_ID)

    def render() -> str:
        rows = store().games.listed(wanted, before, PAGE + 1)
        return render_template(
            "staff/history.html",
            games=[row_of(row) for row in rows[:PAGE]],
            older=rows[PAGE - 1].id if len(rows) > PAGE else None,
            wanted=wanted,
            asked={name: value for name, value in wanted._asdict().items() if value},
        )

    return render_if_changed(last_write(), render)


@pages.get("/<uuid>")
def replay(uuid: str) -> str:
    saved = store().games.by_uuid(uuid) or abort(404)
    show_game(saved.id)
    match = whole_match(saved.record)
    moments = moments_of(match, saved)
    at = min(max(request.args.get("step", len(moments), int), 0), len(moments) - 1)
    return render_template(
        "staff/replay.html",
        saved=saved,
        listed=row_of(store().games.listed_of([uuid])[0]),
        house_rules=house_rules(match.setup.game, match.setup.rules),
        at=at,
        leaves_out_undone=leaves_out_undone(match, saved),
        moments=moments,
        board=board_of(moments[at].position, saved.uuid),
        chart=line_chart([moment.position.scores for moment in moments], at),
    )
