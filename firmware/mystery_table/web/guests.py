"""The pages that anybody on the network may read. Nothing here can write."""

from collections.abc import Mapping
from io import BytesIO
from itertools import islice
from typing import cast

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

from mystery_engine.game import Game
from mystery_engine.match import Match
from mystery_engine.phrase import Text, say
from mystery_table.art import palette
from mystery_table.cafe.access import guest_link
from mystery_table.cafe.house_rules import suggested_rules
from mystery_table.cafe.languages import LANGUAGES
from mystery_table.play.party import party_of
from mystery_table.play.playable import Playable
from mystery_table.play.tally import wins_after, wins_before
from mystery_table.store.games import SavedGame, State
from mystery_table.web import visit
from mystery_table.web.board import board_of, in_a_match, match_of, paused_board, record_of
from mystery_table.web.charts import line_chart
from mystery_table.web.following import last_write, render_if_changed
from mystery_table.web.hidden_names import aliases_for
from mystery_table.web.listing import row_of
from mystery_table.web.visit import games, store
from mystery_table.words.episode import retell
from mystery_table.words.narration import narrate

pages = Blueprint("guests", __name__)

LATEST_MOVES = 5
REMEMBERED_GAMES = 20
A_YEAR = 365 * 24 * 3600


@pages.get("/")
def live() -> Response:
    return _page(on_the_table(), "live")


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
    return _page(saved_game(uuid), "game")


@pages.get("/games/<uuid>/record")
def record(uuid: str) -> Response:
    saved = saved_game(uuid)
    return download(record_of(saved).encode(), f"mystery-{saved.uuid[:8]}.game", "text/plain")


@pages.get("/rules")
@pages.get("/rules/<game_id>")
def rules(game_id: str | None = None) -> Response:
    saved = on_the_table()
    setup = match_of(saved.record).setup if saved else None
    game = games().get(game_id or (setup.game.id if setup else next(iter(games())))) or abort(404)
    in_play = setup.rules if setup and setup.game.id == game.id else None
    chosen = in_play or suggested_rules(game, store().preferences)

    def render() -> str:
        return render_template(
            "rules.html",
            game=game,
            lessons=game.mode(chosen).words.lessons(chosen),
            rules=game.mode(chosen).words.rules,
            house_rules=house_rules(game, chosen),
        )

    return render_if_changed((game.id, chosen), render)


@pages.get("/notices")
def notices() -> Response:
    """Returns only the notices, for a page with a form that must not be refreshed."""
    return render_if_changed((), lambda: render_template("frame.html"))


@pages.get("/language/<code>")
def choose_language(code: str) -> ResponseReturnValue:
    """Choosing the table's own language forgets the choice, so that a TV follows it again."""
    if code not in LANGUAGES:
        abort(404)
    response = redirect(visit.own_page(request.args.get("next")) or url_for(".live"), 303)
    if code == visit.tables_language():
        response.delete_cookie(visit.LANGUAGE_COOKIE)
    else:
        response.set_cookie(visit.LANGUAGE_COOKIE, code, A_YEAR, httponly=True, samesite="Lax")
    return response


def on_the_table() -> SavedGame | None:
    """Returns the running table's game or, while it restarts, the one that it will resume."""
    return store().games.latest_in(visit.origin_in_play(), State.OPEN)


def saved_game(uuid: str) -> SavedGame:
    return store().games.by_uuid(uuid) or abort(404)


def house_rules(game: Game, rules: Mapping[str, str]) -> list[tuple[Text, Text]]:
    """Returns each house rule's title and the choice that was made."""
    words = {name: cast(Playable, game).wording(name) for name in rules}
    return [(words[name].title, words[name].choices.get(one, one)) for name, one in rules.items()]


def download(content: bytes, name: str, kind: str) -> Response:
    return send_file(BytesIO(content), kind, as_attachment=True, download_name=name)


def qr_code(link: str | None) -> str:
    return segno.make_qr(link).svg_data_uri(dark=palette.INK, light=palette.WHITE) if link else ""


def _page(saved: SavedGame | None, which: str) -> Response:
    link = guest_link(store().preferences, saved.uuid if saved and which == "game" else "")
    if saved is None:
        return render_if_changed(
            link, lambda: render_template("free.html", link=link, code=qr_code(link))
        )
    visit.show_game(saved.id)
    aliases = aliases_for(match_of(saved.record).position.setup)
    match, away = match_of(saved.record, aliases), _why_not_in_play(saved)
    party = party_of(saved.uuid, store().preferences)
    facts = (link, saved.uuid, record_of(saved), party, aliases, away)
    return render_if_changed(facts, lambda: _render(saved, match, away, which, link))


def _why_not_in_play(saved: SavedGame) -> Text:
    if saved.state in (State.CLOSED, State.SET_ASIDE):
        return say("Put away unfinished")
    if saved.state == State.PARKED or saved.origin != visit.origin_in_play():
        return say("Paused")
    stopped = any(trouble.cause.stops_play for trouble in visit.troubles())
    return say("Waiting for the table") if stopped else ""


def _render(saved: SavedGame, match: Match, away: Text, which: str, link: str | None) -> str:
    episode, steps = retell(match), islice(match.recent_steps(), LATEST_MOVES)
    turn, over = episode.turning_point, match.position.over
    # Wins are counted by the players' real names, which `match` may hide.
    earlier = wins_before(store().games, saved.id, match_of(saved.record).position.setup)
    board = board_of(match.position, saved.uuid)
    board = in_a_match(board, match.position, wins_after(earlier, match.position))
    return render_template(
        "episode.html" if over else "live.html",
        saved=saved,
        board=paused_board(board, away) if away and not over else board,
        in_play=not (over or away),
        latest=[narrate(step) for step in steps],
        beats=episode.beats,
        chart=line_chart(episode.series, turn.at if turn else None),
        highest_wins=match.setup.game.highest_wins,
        which=which,
        link=link,
        code=qr_code(link),
    )
