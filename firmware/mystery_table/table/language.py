"""Lets a party choose its own language."""

from collections.abc import Callable
from functools import partial

from mystery_table.cafe.languages import LANGUAGE, LANGUAGES
from mystery_table.table.scene import Action, Navigator, Scene
from mystery_table.views import Label


def other_languages(navigator: Navigator, then: Callable[[], Scene]) -> list[Action]:
    """Names each in its own words, for a guest who cannot read the word for "language"."""
    preferences = navigator.party_preferences

    def speak(code: str) -> Scene:
        preferences.set(LANGUAGE, code)
        return then()

    return [
        Action(Label(f"language {code}", name, emblem="globe"), partial(speak, code))
        for code, name in LANGUAGES.items()
        if code != preferences.get(LANGUAGE)
    ]
