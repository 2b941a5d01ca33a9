"""What anybody on the network may read. Nothing here can write, and nothing sets a cookie."""

from hashlib import sha256
from io import BytesIO
from itertools import islice

import segno
from flask import Blueprint, Response, abort, current_app, render_template, request, send_file

from mystery_table.art import palette
from mystery_table.cafe.access import guest_link
from mystery_table.cafe.house_rules import suggested_rules
from mystery_table.play.party import party_of
from mystery_table.store.games import Origin, SavedGame, State
from mystery_table.store.status import read_status
from mystery_table.web.board import board_of, match_of, record_of
from mystery_table.web.charts import line_chart
from mystery_table.web.visit import data_folder, games, language, store, translator
from mystery_table.words.episode import retell
from mystery_table.words.narration import narrate

pages = Blueprint("guests", __name__)

LATEST_MOVES = 5


@pages.get("/")
def live() -> Response:
    return _page(on_the_table(), "live")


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
def rules(game_id: str | None = None) -> str:
    saved = on_the_table()
    setup = match_of(saved.record).setup if saved else None
    game = games().get(game_id or (setup.game.id if setup else next(iter(games())))) or abort(404)
    in_play = setup.rules if setup and setup.game is game else None
    words = game.words.switches
    chosen = in_play or suggested_rules(game, store().preferences)
    return render_template(
        "rules.html",
        game=game,
        lessons=game.words.lessons(chosen),
        rules=game.words.rules,
        house_rules=[(words[name].title, words[name].choices[one]) for name, one in chosen.items()],
    )


def on_the_table() -> SavedGame | None:
    """The running table's game. While it restarts, the one that it will resume."""
    if status := read_status(data_folder()):
        origin = Origin(status.origin)
    else:
        origin = store().games.last_origin() or Origin.TABLE
    return store().games.latest_in(origin, State.OPEN)


def saved_game(uuid: str) -> SavedGame:
    return store().games.by_uuid(uuid) or abort(404)


def download(content: bytes, name: str, kind: str) -> Response:
    return send_file(BytesIO(content), kind, as_attachment=True, download_name=name)


def _page(saved: SavedGame | None, which: str) -> Response:
    """Phones ask every second, so the usual answer is "as before", with nothing drawn."""
    link = guest_link(store().preferences)
    # The key changes with each start, and so with each upgrade.
    facts = (current_app.secret_key, language(), translator().terms, link)
    moment = saved and (saved.uuid, record_of(saved), party_of(saved.uuid, store().preferences))
    version = sha256(repr((facts, moment)).encode()).hexdigest()
    if version in request.if_none_match:
        response = Response(status=304)
    else:
        response = Response(_render(saved, which, link))
    response.set_etag(version)
    response.cache_control.no_cache = True
    return response


def _render(saved: SavedGame | None, which: str, link: str | None) -> str:
    code = segno.make_qr(link).svg_data_uri(dark=palette.INK, light=palette.WHITE) if link else ""
    shared = {"which": which, "link": link, "code": code}
    if saved is None:
        return render_template("free.html", **shared)
    match = match_of(saved.record)
    episode, steps = retell(match), islice(match.recent_steps(), LATEST_MOVES)
    turn = episode.turning_point
    return render_template(
        "episode.html" if match.position.over else "live.html",
        saved=saved,
        board=board_of(match.position, saved.uuid),
        latest=[narrate(step) for step in steps],
        beats=episode.beats,
        chart=line_chart(episode.series, turn.at if turn else None),
        highest_wins=match.setup.game.highest_wins,
        **shared,
    )
