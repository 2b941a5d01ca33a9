"""The languages that a table speaks."""

from gettext import translation
from pathlib import Path

from mystery_engine.phrase import Translator
from mystery_table.decks.installed import installed_pictures, picture_terms
from mystery_table.store.preferences import Preference
from mystery_table.store.store import Store

# Each is named in its own words, so that anybody can find the way back to theirs.
LANGUAGES = {"en": "English", "es": "Español"}
LANGUAGE = Preference("language", "en")
DOMAIN = "mystery_table"
LOCALE = Path(__file__).parent.with_name("locale")


def translator_in(language: str, data: Path, saved_game: int | None = None) -> Translator:
    """Uses the owner's names for the pictures. A language with no catalogue speaks English."""
    known = language if language in LANGUAGES else LANGUAGE.default
    catalogue = translation(DOMAIN, LOCALE, [known], fallback=True)
    pictures = installed_pictures(data, saved_game).items()
    redrawn = {redrawn_term(key): key.capitalize() for key, picture in pictures if picture.image}
    return Translator(catalogue, redrawn | picture_terms(data, saved_game))


def redrawn_term(picture: str) -> str:
    """This term has a value if the owner has replaced that picture's drawing."""
    return f"{picture} redrawn"


def translator_for(store: Store) -> Translator:
    return translator_in(store.preferences.get(LANGUAGE), store.data)
