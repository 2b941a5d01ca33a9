"""Keeps the pictures that old games used, since a record names them only by their ids."""

from contextlib import closing, suppress
from pathlib import Path

from mystery_engine.game import Malformed
from mystery_table.decks.installed import EARLIER_PICTURES, PICTURES, entries_in, keep
from mystery_table.store.errors import StoreError
from mystery_table.store.store import Store


def keep_for_saved_games(data: Path) -> None:
    """Saves the pictures before they change. A game still on the table gets the new ones."""
    # Damaged data must not stop the install that would repair it.
    with suppress(Malformed, StoreError), closing(Store(data, read_only=True)) as store:
        earlier, last = entries_in(data, EARLIER_PICTURES), store.games.last_off_the_table()
        if last and all(one.get("until") != last for one in earlier):
            until_now = {"until": last, "pictures": entries_in(data, PICTURES)}
            keep(data, EARLIER_PICTURES, [*earlier, until_now])
