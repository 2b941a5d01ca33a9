"""The table's sound, for a phone or a TV that has been made its speaker."""

from flask import Blueprint, Response, abort, jsonify, request, send_from_directory
from werkzeug.wrappers import Response as AnyResponse

from mystery_table.sound import espeak
from mystery_table.sound.clips import CLIPS, MUSIC
from mystery_table.sound.relay import relayed
from mystery_table.web.visit import data_folder

pages = Blueprint("speaker", __name__, url_prefix="/sound")

A_DAY = 24 * 60 * 60


@pages.get("/")
def now() -> AnyResponse:
    """Asked several times a second, so it opens no database."""
    response = jsonify(relayed(data_folder()))
    response.add_etag()
    response.cache_control.no_cache = True
    return response.make_conditional(request)


@pages.get("/clips/<name>")
def clip(name: str) -> Response:
    return send_from_directory(CLIPS, name, mimetype="audio/ogg", max_age=A_DAY)


@pages.get("/music/<name>")
def music(name: str) -> Response:
    return send_from_directory(MUSIC, name, mimetype="audio/ogg", max_age=A_DAY)


@pages.get("/words/<part_id>")
def words(part_id: str) -> Response:
    """Only what the table is saying now: a guest cannot have words of their own spoken."""
    parts = (part for part in relayed(data_folder())["speech"] if part["id"] == part_id)
    part = next(parts, None) or abort(404)
    return Response(espeak.wav(part["words"], part["language"]), mimetype="audio/wav")
