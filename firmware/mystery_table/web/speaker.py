"""Serves the table's sound to a phone or a TV that has been made its speaker."""

import json
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, abort, jsonify, request, send_from_directory
from werkzeug.wrappers import Response as AnyResponse

from mystery_engine.game import Malformed
from mystery_table.sound import espeak
from mystery_table.sound.clips import CLIPS, MUSIC
from mystery_table.sound.relay import relayed
from mystery_table.store.errors import StoreError
from mystery_table.web.board import match_of
from mystery_table.web.guests import on_the_table
from mystery_table.web.hidden_names import aliases_for
from mystery_table.web.visit import data_folder

pages = Blueprint("speaker", __name__, url_prefix="/sound")

A_DAY = 24 * 60 * 60


@pages.get("/")
def now() -> AnyResponse:
    response = jsonify(_relayed())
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
    """Speaks only what the table is saying now, so a guest cannot choose the words."""
    parts = (part for part in _relayed()["speech"] if part["id"] == part_id)
    part = next(parts, None) or abort(404)
    return Response(espeak.wav(part["words"], part["language"]), mimetype="audio/wav")


def _relayed() -> Any:
    return _without_hidden_names(data_folder(), json.dumps(relayed(data_folder())))


# Pages ask several times a second. The cache opens the database only for new speech.
@lru_cache(maxsize=1)
def _without_hidden_names(_: Path, told: str) -> Any:
    sound = json.loads(told)
    with suppress(StoreError, Malformed):
        saved = on_the_table() if sound["speech"] else None
        for name, alias in aliases_for(match_of(saved.record).position.setup) if saved else ():
            for part in sound["speech"]:
                words, found = re.subn(rf"(?<!\w){re.escape(name)}(?!\w)", alias, part["words"])
                if found:
                    part.update(words=words, clip=None)
    return sound
