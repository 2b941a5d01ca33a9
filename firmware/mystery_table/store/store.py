"""One data folder, opened."""

from pathlib import Path

from mystery_table.store import games, preferences, tags
from mystery_table.store.database import Database

FILE = "table.sqlite3"
SCHEMA = (games.SCHEMA, tags.SCHEMA, preferences.SCHEMA)


class Store:
    def __init__(self, data: Path) -> None:
        self.data = data
        self.database = Database(data / FILE, SCHEMA)
        self.games = games.Games(self.database)
        self.tags = tags.Tags(self.database)
        self.preferences = preferences.Preferences(self.database)

    def close(self) -> None:
        self.database.close()
