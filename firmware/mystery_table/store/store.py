"""One data folder, opened."""

from pathlib import Path

from mystery_table.store import fleet, games, preferences, tags, usage
from mystery_table.store.database import FILE as FILE
from mystery_table.store.database import Database

SCHEMA = (games.SCHEMA, tags.SCHEMA, preferences.SCHEMA, usage.SCHEMA, fleet.SCHEMA)


class Store:
    def __init__(self, data: Path, *, read_only: bool = False) -> None:
        """Takes no lock, so it works beside a running table. Tables use `open_table`."""
        self.data = data
        self.database = Database(data / FILE, SCHEMA, read_only=read_only)
        self.games = games.Games(self.database)
        self.tags = tags.Tags(self.database)
        self.preferences = preferences.Preferences(self.database)

    def close(self) -> None:
        self.database.close()
