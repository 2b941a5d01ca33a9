"""Counts how much a table is used. No figure holds a name, and each counts one origin's games."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from mystery_table.store.database import Database
from mystery_table.store.games import Origin
from mystery_table.store.tags import Tagged
from mystery_table.store.totals import Amounts, Totals

# A piece that sat out this many of its box's games in a row is probably lost, or its tag dead.
MANY_GAMES = 15

# The count of those games stops here.
MOST_GAMES = 1000

SCHEMA = """
CREATE TABLE IF NOT EXISTS slips (
    origin TEXT NOT NULL,
    game TEXT NOT NULL,
    -- The rule behind a refusal, or 'undo'.
    slip TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (origin, game, slip)
) WITHOUT ROWID;
-- The latest game that had begun when a tag was last tapped.
CREATE TABLE IF NOT EXISTS sightings (uid TEXT PRIMARY KEY, game INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS games_by_box ON games (origin, game, box);
-- Version 1 read the house records from these.
DROP INDEX IF EXISTS games_by_seconds;
DROP INDEX IF EXISTS games_by_score;
"""
UNDO = "undo"
_SUMS = ("started", "finished", "players", "seconds", "together", "won_together")
_SPREADS = ("by_players", "by_minutes", "endings")
_DAY_BEFORE = """
WITH day (day) AS MATERIALIZED (
    SELECT date(max(started_at), 'localtime') FROM games WHERE origin = ?1 AND started_at < ?2
)
SELECT day, game, count(*), datetime(day, 'utc') FROM day CROSS JOIN games
WHERE origin = ?1 AND started_at >= datetime(day, 'utc') AND started_at < ?2 GROUP BY +game
"""


@dataclass
class Figures:
    """One game's figures. Only `started`, `refusals` and `undos` include unfinished games."""

    game: str
    started: int = 0
    finished: int = 0
    players: int = 0
    seconds: int = 0
    # These count games by their number of players, whole minutes and `FinalScore.ending`.
    by_players: Counter[int] = field(default_factory=Counter)
    by_minutes: Counter[int] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    refusals: Counter[str] = field(default_factory=Counter)
    undos: int = 0
    # These count the co-operative games that were played to their end, and those that were won.
    together: int = 0
    won_together: int = 0

    @property
    def mean_minutes(self) -> float:
        return self.seconds / 60 / self.finished if self.finished else 0

    @property
    def mean_players(self) -> float:
        return self.players / self.finished if self.finished else 0


@dataclass(frozen=True)
class Records:
    """One game's house records. Each is None until somebody has set it."""

    best_score: int | None
    quickest: int | None


def counted_part(final: dict[str, Any] | None) -> list[Any] | None:
    """Returns what the figures need of a final score."""
    if not final:
        return None
    # Neither a ghost nor a lone player's spare hand is a person.
    others = len(final.get("spare", ())) + sum(map(bool, final.get("ghosts", ())))
    score = final["scores"][final["winners"][0] - 1] if final["winners"] else None
    facts = final["seconds"], final["ending"], score, final.get("together"), final["corrected"]
    return [len(final["players"]) - others, *facts]


def amounts_of(origin: str, game: str, part: list[Any] | None) -> Amounts:
    subject = f"{origin} {game}"
    amounts = Amounts({(subject, "", "started", ""): 1})
    if part is None:
        return amounts
    people, seconds, ending, score, together, corrected = part
    is_whole = ending != "called_off"
    for figure, detail, count in (
        ("finished", "", 1),
        ("players", "", people),
        ("seconds", "", seconds),
        ("by_players", people, 1),
        ("by_minutes", seconds // 60, 1),
        ("endings", ending, 1),
        ("together", "", bool(together) and is_whole),
        ("won_together", "", bool(together) and score is not None),
    ):
        amounts[subject, "", figure, detail] += count
    # A co-operative game sets no record: it has no winner's score, and it may be lost quickly.
    if is_whole and not (corrected or together):
        for figure, value in ("scores", score), ("seconds", seconds):
            if value is not None:
                amounts[f"records {subject}", "", figure, value] += 1
    return amounts


class Usage:
    def __init__(self, database: Database, origin: Origin) -> None:
        self._database, self._origin, self._totals = database, origin, Totals(database)

    def figures(self) -> dict[str, Figures]:
        """Returns the figures of each game that has been played, by its id."""
        figures: dict[str, Figures] = {}
        for game in self._totals.subjects(f"{self._origin} "):
            counts = self._totals.of(f"{self._origin} {game}")
            sums: dict[str, Any] = {name: counts[name].total() for name in _SUMS}
            spreads: dict[str, Any] = {name: counts[name] for name in _SPREADS}
            figures[game] = Figures(game, **sums, **spreads)
        for game, slip, count in self._database.read(
            "SELECT game, slip, count FROM slips WHERE origin = ?", self._origin
        ):
            one = figures.setdefault(game, Figures(game))
            if slip == UNDO:
                one.undos = count
            else:
                one.refusals[slip] = count
        return figures

    def by_day(self, days: int = 30) -> list[tuple[str, str, int]]:
        """Returns each recent day's local date, game id and games started, oldest first."""
        rows: list[tuple[str, str, int]] = []
        before = "9999"
        for _ in range(days):
            # Each step reads one day, and begins where the day after it began.
            found = self._database.read(_DAY_BEFORE, self._origin, before)
            if not found:
                break
            before = found[0][3]
            rows[:0] = [row[:3] for row in found]
        return rows

    def uncounted(self) -> dict[Origin, int]:
        """Returns how many games each of the other origins has."""
        counts = {
            origin: sum(one.started for one in Usage(self._database, origin).figures().values())
            for origin in sorted(set(Origin) - {self._origin})
        }
        return {origin: count for origin, count in counts.items() if count}

    def records(self, game: str) -> Records:
        query = "SELECT {}(detail) FROM totals WHERE (subject, player, figure) = (?, '', ?)"
        values = [
            self._database.read(query.format(best), f"records {self._origin} {game}", figure)[0][0]
            for best, figure in (("max", "scores"), ("min", "seconds"))
        ]
        return Records(*values)

    def unseen(self) -> list[tuple[Tagged, int]]:
        """Returns the pieces that have sat out `MANY_GAMES` or more, and how many, most first."""

        @cache
        def games_since(box: str, game: str, last: int) -> int:
            query = (
                "SELECT count(*) FROM (SELECT 1 FROM games INDEXED BY games_by_box"
                " WHERE origin = ? AND game = ? AND box = ? AND id > ? LIMIT ?)"
            )
            return int(self._database.read(query, self._origin, game, box, last, MOST_GAMES)[0][0])

        absences = []
        for box, game, piece, last in self._database.read(
            "SELECT box, pieces.game, piece, ifnull(sightings.game, 0) FROM pieces"
            " LEFT JOIN sightings USING (uid) WHERE pieces.uid IS NOT NULL ORDER BY 1, 2, 3"
        ):
            if (missed := games_since(box, game, last)) >= MANY_GAMES:
                absences.append((Tagged(box, game, piece), missed))
        return sorted(absences, key=lambda absence: -absence[1])

    def add(self, slips: Mapping[tuple[str, str], int], seen: Collection[str]) -> None:
        """Adds `slips`, counted by game id and rule, and the UIDs in `seen` that are on pieces."""
        with self._database.writing() as db:
            db.executemany(
                "INSERT INTO slips VALUES (?, ?, ?, ?)"
                " ON CONFLICT DO UPDATE SET count = count + excluded.count",
                [(self._origin, *key, count) for key, count in slips.items()],
            )
            db.executemany(
                "INSERT OR REPLACE INTO sightings"
                " SELECT uid, (SELECT ifnull(max(id), 0) FROM games) FROM pieces WHERE uid = ?",
                [(uid,) for uid in seen],
            )
