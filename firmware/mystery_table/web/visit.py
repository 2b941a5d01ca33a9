"""What one request sees of the data folder."""

from pathlib import Path

from flask import current_app, g, request

from mystery_engine.phrase import Translator
from mystery_table.cafe.languages import LANGUAGE, LANGUAGES, translator_in
from mystery_table.play.playable import Catalog
from mystery_table.store.store import Store


def data_folder() -> Path:
    data: Path = current_app.config["DATA"]
    return data


def games() -> Catalog:
    catalog: Catalog = current_app.config["GAMES"]
    return catalog


def is_staff_page() -> bool:
    return "staff" in request.blueprints


def store() -> Store:
    """Opened afresh, as a restore may have replaced it. Only the staff's forms can write."""
    if "store" not in g:
        writes = is_staff_page() and request.method == "POST"
        g.store = Store(data_folder(), read_only=not writes)
    opened: Store = g.store
    return opened


def close_store(_: BaseException | None) -> None:
    if opened := g.pop("store", None):
        opened.close()


def language() -> str:
    """Guests read the table's language. The staff's pages are in English."""
    if "language" not in g:
        chosen = "" if is_staff_page() else store().preferences.get(LANGUAGE)
        g.language = chosen if chosen in LANGUAGES else LANGUAGE.default
    return str(g.language)


def translator() -> Translator:
    if "translator" not in g:
        g.translator = translator_in(language(), data_folder())
    kept: Translator = g.translator
    return kept
