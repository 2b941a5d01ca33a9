"""Every saved game, and any of them move by move."""

from typing import NamedTuple

from flask import Blueprint, render_template, request

from mystery_engine.game import Malformed
from mystery_table.store.games import Listed, Origin, State
from mystery_table.web.board import board_of, match_of
from mystery_table.web.charts import line_chart
from mystery_table.web.guests import saved_game
from mystery_table.web.visit import store
from mystery_table.words.episode import retell
from mystery_table.words.narration import narrate

pages = Blueprint("history", __name__, url_prefix="/games")

PAGE = 25
_LAST_ID = 2**63 - 1
_UNFINISHED = {
    State.OPEN: "On the table",
    State.PARKED: "Parked",
    State.CLOSED: "Not finished",
    State.SET_ASIDE: "Set aside",
}
_ORIGINS = {Origin.VIRTUAL: "Virtual table", Origin.DEMO: "Demonstration"}


class Row(NamedTuple):
    id: int
    uuid: str
    game: str
    started: str
    # Each player's name and score, and whether they won.
    players: list[tuple[str, int, bool]]
    remarks: list[str]


@pages.get("")
def games() -> str:
    game, before = request.args.get("game", ""), request.args.get("before", _LAST_ID, int)
    rows = store().games.listed(game, min(max(before, 0), _LAST_ID), PAGE + 1)
    listed = [_row(row) for row in rows[:PAGE]]
    older = listed[-1].id if len(rows) > PAGE else None
    return render_template("staff/history.html", games=listed, older=older, game=game)


@pages.get("/<uuid>")
def replay(uuid: str) -> str:
    saved = saved_game(uuid)
    match = match_of(saved.record)
    steps = match.steps
    at = min(max(request.args.get("step", len(steps), int), 0), len(steps))
    board = board_of(steps[at - 1].after if at else match.opening, saved.uuid)
    return render_template(
        "staff/replay.html",
        saved=saved,
        at=at,
        moves=[narrate(step) for step in steps],
        board=board,
        chart=line_chart(retell(match).series, at),
    )


def _row(game: Listed) -> Row:
    if final := game.final:
        seats = enumerate(zip(final.players, final.scores, strict=True), 1)
        players = [(name, score, seat in final.winners) for seat, (name, score) in seats]
        remarks = [f"{max(1, round(final.seconds / 60))} min", "Corrected" * final.corrected]
    else:
        players, remarks = _so_far(game.id), [_UNFINISHED[game.state]]
    remarks.append(_ORIGINS.get(game.origin, ""))
    return Row(game.id, game.uuid, game.game, game.started, players, list(filter(None, remarks)))


def _so_far(game_id: int) -> list[tuple[str, int, bool]]:
    try:
        position = match_of(store().games.load(game_id).record).position
    except Malformed:
        return []
    seats = zip(position.setup.players, position.scores, strict=True)
    return [(player.name, score, False) for player, score in seats]
