"""The pages that anybody on the network may read. Nothing here can write."""

from io import BytesIO
from itertools import islice

import segno
from flask import (
    Blueprint,
    Response,
    abort,
    redirect,
    render_template,
    request,
    send_file,
    url_for,
)
from flask.typing import ResponseReturnValue

from mystery_engine.phrase import Text, say
from mystery_table.art import palette
from mystery_table.cafe.access import guest_link
from mystery_table.cafe.languages import LANGUAGES
from mystery_table.play.party import party_of
from mystery_table.play.playable import playable
from mystery_table.store.games import State
from mystery_table.store.status import Status, read_status
from mystery_table.web import public, visit
from mystery_table.web.board import board_of, in_a_match, paused_board
from mystery_table.web.charts import line_chart
from mystery_table.web.following import last_write, render_if_changed
from mystery_table.web.listing import row_of
from mystery_table.web.public import PublicGame
from mystery_table.web.visit import store
from mystery_table.words.episode import retell
from mystery_table.words.narration import mark_of, narrate

pages = Blueprint("guests", __name__)

LATEST_MOVES = 5
REMEMBERED_GAMES = 20
A_YEAR = 365 * 24 * 3600


@pages.get("/")
def live() -> Response:
    return _page(public.on_the_table(), "live")


@pages.get("/games")
def remembered() -> Response:
    """Lists the games whose links this browser has kept. The table keeps no such list."""
    uuids = request.args.get("seen", "").split(",")[:REMEMBERED_GAMES]

    def render() -> str:
        rows = [row_of(game, for_guests=True) for game in store().games.listed_of(uuids)]
        return render_template("remembered.html", games=rows, most=REMEMBERED_GAMES)

    return render_if_changed(last_write(), render)


@pages.get("/games/<uuid>")
def game(uuid: str) -> Response:
    """The link cannot be guessed, so a party's game is seen later only by those who have it."""
    return _page(public.game(uuid) or abort(404), "game")


@pages.get("/games/<uuid>/record")
def record(uuid: str) -> Response:
    game = public.game(uuid) or abort(404)
    return download(game.record.encode(), f"mystery-{game.uuid[:8]}.game", "text/plain")


@pages.get("/notices")
def notices() -> Response:
    """Returns only the notices, for a page with a form that must not be refreshed."""
    return render_if_changed((), lambda: render_template("frame.html"))


@pages.get("/language")
@pages.get("/language/<code>")
def choose_language(code: str | None = None) -> ResponseReturnValue:
    """With no code the choice is forgotten, so that a TV follows the table again."""
    response = redirect(visit.own_page(request.args.get("next")) or url_for(".live"), 303)
    if code is None:
        response.delete_cookie(visit.LANGUAGE_COOKIE)
    elif code in LANGUAGES:
        response.set_cookie(visit.LANGUAGE_COOKIE, code, A_YEAR, httponly=True, samesite="Lax")
    else:
        abort(404)
    return response


def download(content: bytes, name: str, kind: str) -> Response:
    return send_file(BytesIO(content), kind, as_attachment=True, download_name=name)


def qr_code(link: str | None) -> str:
    return segno.make_qr(link).svg_data_uri(dark=palette.INK, light=palette.WHITE) if link else ""


def _page(game: PublicGame | None, which: str) -> Response:
    link = guest_link(store().preferences, game.uuid if game and which == "game" else "")
    status = read_status(visit.data_folder())
    setting_up = bool(status and status.setting_up and which == "live")
    if game is None:
        shown = {"link": link, "setting_up": setting_up}
        return render_if_changed(
            shown, lambda: render_template("free.html", code=qr_code(link), **shown)
        )
    visit.show_game(game.id)
    away = _why_not_in_play(game)
    aside = say("A party is setting up") if setting_up else "" if away else _clock(game, status)
    party = party_of(game.uuid, store().preferences)
    facts = (link, game.uuid, game.record, party, away, aside)
    return render_if_changed(facts, lambda: _render(game, away, aside, which, link))


def _why_not_in_play(game: PublicGame) -> Text:
    if game.state in (State.CLOSED, State.SET_ASIDE):
        return say("Put away unfinished")
    if game.state == State.PARKED or game.origin != visit.origin_in_play():
        return say("Paused")
    stopped = any(trouble.cause.stops_play for trouble in visit.troubles())
    return say("Waiting for the table") if stopped else ""


def _clock(game: PublicGame, status: Status | None) -> Text:
    """The clock runs on between moves, which only the running table knows."""
    position, clock = game.match.position, playable(game.match.setup).clock
    if not clock or not clock.runs_in(position.setup) or position.over:
        return ""
    running = status.minutes * 60 if status and status.game_id == game.id else 0
    return clock.time_left(position, max(running, game.played))


def _render(game: PublicGame, away: Text, aside: Text, which: str, link: str | None) -> str:
    match = game.match
    episode, steps = retell(match), islice(match.recent_steps(), LATEST_MOVES)
    turn, over = episode.turning_point, match.position.over
    board = in_a_match(board_of(match.position, game.uuid), match.position, game.wins)
    return render_template(
        "episode.html" if over else "live.html",
        uuid=game.uuid,
        board=paused_board(board, away) if away and not over else board,
        aside=aside,
        marked=over and mark_of(match, game.match_corrected),
        in_play=not (over or away),
        latest=[narrate(step) for step in steps],
        beats=episode.beats,
        chart=line_chart(episode.series, turn.at if turn else None),
        highest_wins=match.setup.game.highest_wins,
        which=which,
        link=link,
        code=qr_code(link),
    )
