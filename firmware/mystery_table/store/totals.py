"""Running totals of the saved games, so that no screen or page has to read them all."""

from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from mystery_table.store.database import Database

SCHEMA = """
CREATE TABLE IF NOT EXISTS totals (
    subject TEXT NOT NULL,
    -- This is a folded name, or '' for a figure of the whole subject.
    player TEXT NOT NULL,
    figure TEXT NOT NULL,
    -- This has no type, so that numbers sort as numbers.
    detail NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (subject, player, figure, detail)
) WITHOUT ROWID;
-- Each index holds every column again, so SQLite's own check notices a byte that has changed.
CREATE INDEX IF NOT EXISTS totals_again ON totals (subject, player, figure, detail, count);
CREATE TABLE IF NOT EXISTS standings (
    subject TEXT NOT NULL,
    player TEXT NOT NULL,
    wins INTEGER NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (subject, player)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS standings_by_merit ON standings (subject, wins DESC, games);
"""
# These two figures of a player rank them.
WINS, GAMES = "wins", "games"
# This holds an amount for each subject, player, figure and detail.
Amounts: TypeAlias = Counter[tuple[str, str, str, str | int]]


class Merit(NamedTuple):
    player: str
    wins: int
    games: int


class Totals:
    def __init__(self, database: Database) -> None:
        self._database = database

    def subjects(self, prefix: str) -> list[str]:
        """Returns the rest of each subject that begins so. It steps from one to the next."""
        found, query = [prefix], "SELECT min(subject) FROM totals WHERE subject > ?"
        while (subject := self._database.read(query, found[-1])[0][0] or "").startswith(prefix):
            found.append(subject)
        return [subject.removeprefix(prefix) for subject in found[1:]]

    def of(self, subject: str, player: str = "") -> defaultdict[str, Counter[Any]]:
        """Returns each figure's counts, by their details."""
        figures = defaultdict[str, Counter[Any]](Counter)
        query = "SELECT figure, detail, count FROM totals WHERE subject = ? AND player = ?"
        for figure, detail, count in self._database.read(query, subject, player):
            figures[figure][detail] = count
        return figures

    def best_players(self, subject: str, besides: Collection[str], most: int) -> list[Merit]:
        """Ranks by most wins and then by fewest games."""
        rows = self._database.read(
            "SELECT player, wins, games FROM standings WHERE subject = ?"
            " ORDER BY wins DESC, games, player LIMIT ?",
            *(subject, most + len(besides)),
        )
        return list(islice((Merit(*row) for row in rows if row[0] not in besides), most))
