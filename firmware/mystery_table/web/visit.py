"""Gives one request its view of the data folder."""

import re
from contextlib import suppress
from pathlib import Path

from flask import current_app, g, request

from mystery_engine.phrase import Translator
from mystery_table.cafe.languages import LANGUAGE, LANGUAGES, translator_in
from mystery_table.play.playable import Catalog
from mystery_table.store.errors import StoreError
from mystery_table.store.games import Origin
from mystery_table.store.status import read_status
from mystery_table.store.store import Store
from mystery_table.web.freshness import Cause, Trouble, Watch

LANGUAGE_COOKIE = "language"


def data_folder() -> Path:
    data: Path = current_app.config["DATA"]
    return data


def games() -> Catalog:
    catalog: Catalog = current_app.config["GAMES"]
    return catalog


def is_staff_page() -> bool:
    return "staff" in request.blueprints


def store() -> Store:
    """Opens the store afresh, as a restore may have replaced it. Only staff's forms write."""
    if "store" not in g:
        writes = is_staff_page() and request.method == "POST"
        g.store = Store(data_folder(), read_only=not writes)
    opened: Store = g.store
    return opened


def close_store(_: BaseException | None) -> None:
    if opened := g.pop("store", None):
        opened.close()


def origin_in_play() -> Origin:
    """Returns the running table's origin or, while it restarts, the latest game's."""
    if status := read_status(data_folder()):
        return Origin(status.origin)
    return store().games.last_origin() or Origin.TABLE


def watch() -> Watch:
    kept: Watch = current_app.extensions["watch"]
    return kept


def troubles() -> list[Trouble]:
    """Returns the troubles to show this visitor. Guests are not told about other tables."""
    if "troubles" not in g:
        try:
            g.troubles = watch().look(None if g.get("unreadable") else store().preferences)
        except StoreError:
            g.troubles = watch().look(None)
    for_staff = g.get("admitted") or "staff" in request.args
    return [one for one in g.troubles if for_staff or one.cause is not Cause.BROKER]


def own_page(path: str | None) -> str | None:
    """Returns a link to go back to, but only if it stays on this table's pages."""
    return path if path and re.fullmatch(r"/(\w[\w./-]*)?(\?[!-~]*)?", path, re.ASCII) else None


def this_page() -> str:
    """Returns the page to come back to. After a form, that is the page that held it."""
    if request.method == "POST":
        return own_page((request.referrer or "").removeprefix(request.host_url[:-1])) or ""
    return request.full_path.removesuffix("?")


def tables_language() -> str:
    """Returns the table's language, or the last one known if the database is unreadable."""
    with suppress(StoreError):
        current_app.extensions["language"] = store().preferences.get(LANGUAGE)
    chosen = current_app.extensions.get("language")
    return chosen if chosen in LANGUAGES else LANGUAGE.default


def own_language() -> str | None:
    """Returns the language that this browser has chosen, if it has."""
    chosen = request.cookies.get(LANGUAGE_COOKIE)
    return chosen if chosen in LANGUAGES else None


def language() -> str:
    if "language" not in g:
        g.language = own_language() or tables_language()
    return str(g.language)


def show_game(game_id: int) -> None:
    """Makes this request use the pictures and their names from that saved game."""
    g.game_shown = game_id
    g.pop("translator", None)


def game_shown() -> int | None:
    shown: int | None = g.get("game_shown")
    return shown


def translator() -> Translator:
    if "translator" not in g:
        g.translator = translator_in(language(), data_folder(), game_shown())
    kept: Translator = g.translator
    return kept


def is_following() -> bool:
    """Returns whether an open page is polling. Such a page shows no flashed messages."""
    return "X-Following" in request.headers
