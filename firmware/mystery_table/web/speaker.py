"""Serves the table's sound to a phone or a TV that has been made its speaker."""

from contextlib import suppress
from threading import Lock
from typing import Any

from flask import Blueprint, Response, abort, jsonify, request, send_from_directory
from werkzeug.wrappers import Response as AnyResponse

from mystery_engine.game import Malformed
from mystery_hardware.mixer import RATE
from mystery_table.sound import espeak
from mystery_table.sound.ahead import made_for
from mystery_table.sound.clips import CLIPS, MUSIC
from mystery_table.sound.piper import voices
from mystery_table.sound.speech import Part, samples_of, shipped, wav_of
from mystery_table.store.errors import StoreError
from mystery_table.store.status import is_stuck, read_status
from mystery_table.web import public
from mystery_table.web.visit import data_folder

pages = Blueprint("speaker", __name__, url_prefix="/sound")

A_DAY = 24 * 60 * 60
# A process has only one mixer.
_decoding = Lock()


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
    said, language, data = part["words"], part["language"], data_folder()
    clip = shipped(said, language) or made_for(data, voices(data).get(language), said)
    return Response(_wav(Part(said, language, clip, 0, part.get("voice"))), mimetype="audio/wav")


def _wav(part: Part) -> bytes:
    if part.clip is None and part.voice is None:
        return espeak.wav(part.words, part.language)
    import pygame

    from mystery_hardware.speaker import open_for_decoding

    with _decoding:
        open_for_decoding()
        try:
            return wav_of(samples_of(part), RATE)
        finally:
            pygame.mixer.quit()


def _relayed() -> Any:
    """A table that has died leaves its last music in the file, which would loop for ever."""
    if read_status(data_folder()) and not is_stuck(data_folder()):
        # Without the database there is no telling which names are hidden.
        with suppress(StoreError, Malformed):
            return public.sound()
    return {"speech": []}
