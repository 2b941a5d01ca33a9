"""The table's side of typing the suspects' names on a phone.

The guests' pages are open to the whole network, so the form's address holds a key that only the
table's screen shows. They are not encrypted either, so the key ends as soon as it has done its job.
"""

import time
from collections.abc import Callable, Iterator
from typing import Any, Self

from mystery_engine.phrase import say
from mystery_table.cafe import access, hotspot
from mystery_table.games.dooing.mystery.party_names import SUSPECT_NAMES
from mystery_table.play.party_preferences import PartyPreferences
from mystery_table.store.preferences import Preference
from mystery_table.store.store import Store
from mystery_table.table.pages import Pages
from mystery_table.table.scene import Action, Navigator, Response, Scene
from mystery_table.views import Label, Note, Notice, Tone

# This has the `key`, the time at which it was last `shown` and, once it has saved names, the id of
# the game that it was `used_after`. It ends with the party.
_KEY = Preference[dict[str, Any]]("suspect-names-key", {})
KEY_LASTS = 10 * 60
_LOOK_EVERY = 0.5


def by_phone(navigator: Navigator, listing: Callable[[], Scene]) -> Iterator[Action]:
    """Offers the form, if a phone could reach it. `listing` makes the list of suspects afresh."""
    if link := access.guest_link(navigator.store.preferences):
        label = Label("phone", say("Type them on a phone"), emblem="notebook")
        yield Action(label, lambda: _Waiting(navigator, link, listing))


def key_in_force(party: PartyPreferences, store: Store) -> str | None:
    kept = _unspent(party, store)
    return kept["key"] if kept and 0 <= time.time() - kept["shown"] < KEY_LASTS else None


def note_use(party: PartyPreferences, store: Store) -> None:
    """The key then ends when the next game begins, so nobody can change the names of later ones."""
    if kept := _unspent(party, store):
        party.set(_KEY, kept | {"used_after": _last_game(store)})


def _unspent(party: PartyPreferences, store: Store) -> dict[str, Any]:
    kept = party.get(_KEY)
    return {} if "used_after" in kept and kept["used_after"] != _last_game(store) else kept


def _last_game(store: Store) -> int:
    return latest.id if (latest := store.games.latest()) else 0


class FollowsPhones(Scene):
    """Shows the list of suspects afresh when a phone saves names, so the party sees each one."""

    def follow(self, party: PartyPreferences, listing: Callable[[], Scene]) -> Self:
        self._party, self._listing, self._age = party, listing, 0.0
        self._names = party.get(SUSPECT_NAMES)
        return self

    def on_time(self, seconds: float) -> Response:
        self._age += seconds
        if self._age < _LOOK_EVERY:
            return None
        self._age = 0
        if self._party.get(SUSPECT_NAMES) == self._names:
            return None
        return self._listing(), Note(say("The names have arrived."), tone=Tone.GOOD)


class _Waiting(FollowsPhones, Pages):
    """It is not read aloud, since anybody's phone can be the table's speaker."""

    def __init__(self, navigator: Navigator, link: str, listing: Callable[[], Scene]) -> None:
        self.follow(navigator.party_preferences, listing)
        # A party keeps its key, so a form that has lapsed works again once the code is shown.
        kept = _unspent(self._party, navigator.store) or {"key": access.made_up_password()}
        self._party.set(_KEY, kept | {"shown": time.time()})
        link = f"{link}names/{kept['key']}"
        pages = hotspot.joining_pages(navigator.store.preferences)
        lines = say("Scan this, type the names and save them."), link.removeprefix("http://")
        pages.append(Notice(say("Type them on a phone"), lines, qr=link))
        super().__init__(pages, listing())
