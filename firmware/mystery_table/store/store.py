"""One data folder, opened."""

from contextlib import suppress
from pathlib import Path

from mystery_table.store import (
    converting,
    counting,
    fleet,
    games,
    preferences,
    seals,
    tags,
    totals,
    usage,
)
from mystery_table.store.database import FILE, Database, journal_of, suspect
from mystery_table.store.disk import numbered
from mystery_table.store.errors import Damaged, NotSaved
from mystery_table.store.restoring import BACKUPS

AUTOMATIC = "automatic"
SCHEMA = tuple(
    part.SCHEMA
    for part in (games, seals, tags, preferences, usage, fleet, totals, counting, converting)
)


class Store:
    def __init__(
        self, data: Path, *, read_only: bool = False, stand_in: Path | None = None
    ) -> None:
        """Takes no lock, so it works beside a running table. Tables use `open_table`. `stand_in` is
        another file to read in place of the database."""
        if stand_in is None:
            _check_not_lost(data)
        self.data = data
        self.database = Database(stand_in or data / FILE, SCHEMA, read_only=read_only)
        if not read_only:
            self.database.before_commit = counting.catch_up
            counting.count_the_rest(self.database)
            # More than one step is left to the table, which shows how far it has got.
            if 0 < converting.games_left(self.database) <= counting.AT_ONCE:
                with suppress(NotSaved):
                    converting.convert_some(self.database)
        self.games = games.Games(self.database)
        self.tags = tags.Tags(self.database)
        self.preferences = preferences.Preferences(self.database)

    def close(self) -> None:
        self.database.close()


def _check_not_lost(data: Path) -> None:
    """Refuses to replace a lost database with an empty one, which no backup would then replace."""
    path = data / FILE
    # The order matters, because another program may be creating the file and its journal just now.
    if (journal_of(path).exists() or numbered(data / BACKUPS, AUTOMATIC)) and not path.exists():
        suspect(path)
        raise Damaged(f"{path} is gone. Start the table, and a backup takes over.")
