"""Preferences that last only until the party at the table has gone."""

from contextlib import suppress
from typing import Any, TypeVar, cast

from mystery_table.store.database import Database
from mystery_table.store.errors import NotSaved
from mystery_table.store.games import Origin
from mystery_table.store.preferences import Preference, Preferences

T = TypeVar("T")


class PartyPreferences(Preferences):
    """`set` lasts for this party, and `get` gives the table's value wherever they have set none.

    The values are on the disk, so they survive a power cut and other processes can use them.
    """

    def __init__(self, database: Database, origin: Origin) -> None:
        super().__init__(database)
        empty: dict[str, Any] = {"format": 1, "present": {}, "parked": {}}
        self._stored = Preference(f"party-preferences.{origin}", empty)
        # A party must be able to leave even while the disk is refusing writes.
        self._unsaved: dict[str, Any] | None = None

    def get(self, preference: Preference[T]) -> T:
        if preference.name in (present := self._values["present"]):
            return cast(T, present[preference.name])
        return super().get(preference)

    def set(self, preference: Preference[T], value: T) -> None:
        values = self._values
        self._save(values | {"present": values["present"] | {preference.name: value}})

    def forget(self, *preferences: Preference[Any]) -> None:
        """Goes back to the table's values for these."""
        names, present = {one.name for one in preferences}, self._values["present"]
        self._change(present={name: present[name] for name in present.keys() - names})

    def end(self) -> None:
        self._change(present={})

    def park(self) -> None:
        """Ends the party, but keeps its values in case it comes back to its game."""
        self._change(present={}, parked=self._values["parked"] | self._values["present"])

    def resume(self) -> None:
        self._change(present=self._values["parked"] | self._values["present"], parked={})

    def forget_parked(self) -> None:
        self._change(parked={})

    @property
    def _values(self) -> dict[str, Any]:
        return self._unsaved or super().get(self._stored)

    def _change(self, **parts: dict[str, Any]) -> None:
        if (values := self._values) | parts != values:
            self._unsaved = values | parts
            with suppress(NotSaved):
                self._save(self._unsaved)

    def _save(self, values: dict[str, Any]) -> None:
        super().set(self._stored, values)
        self._unsaved = None
