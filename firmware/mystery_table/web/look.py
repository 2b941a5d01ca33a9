"""The game's palette, fonts and emblems, as a browser takes them."""

import re

from flask import Blueprint, Response, abort, send_file

from mystery_table.art import emblem_names, emblem_svg, fonts, palette
from mystery_table.web.visit import data_folder

pages = Blueprint("look", __name__, url_prefix="/look")

_FONTS = {"display": fonts.DISPLAY, "text": fonts.TEXT, "bold": fonts.BOLD, "heavy": fonts.HEAVY}
_DAY = 24 * 3600


@pages.get("/palette.css")
def colours() -> Response:
    """Serves the colours as classes, because the security policy allows no inline style."""
    named = [(name, value) for name, value in vars(palette).items() if name.isupper()]
    variables = "".join(f"--{name.lower()}:{c};" for name, c in named if isinstance(c, str))
    owned = palette.KIND_COLOURS | palette.PICTURE_COLOURS | palette.PLAYER_COLOURS
    classes = "".join(f".of-{name}{{--own:{colour}}}\n" for name, colour in owned.items())
    return _lasting(Response(f":root{{{variables}}}\n{classes}", mimetype="text/css"))


@pages.get("/<any(display, text, bold, heavy):name>.ttf")
def font(name: str) -> Response:
    return send_file(_FONTS[name], "font/ttf", max_age=30 * _DAY)


@pages.get("/<name>.svg")
def emblem(name: str) -> Response:
    if name not in emblem_names() and not re.fullmatch("crest-[0-9]{1,4}", name):
        abort(404)
    return _lasting(Response(emblem_svg(name, halo=True), mimetype="image/svg+xml"))


@pages.get("/art/<name>")
def art(name: str) -> Response:
    """Serves an owner's picture. It is named after its content, so it never changes."""
    path = (data_folder() / "decks" / "art" / name).absolute()
    if not re.fullmatch(r"[0-9a-f]{32}\.png", name) or not path.is_file():
        abort(404)
    return send_file(path, max_age=30 * _DAY)


def _lasting(response: Response) -> Response:
    response.cache_control.max_age = _DAY
    return response
