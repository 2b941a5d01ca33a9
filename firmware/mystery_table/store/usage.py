"""Counts how much a table is used. No figure holds a name, and each counts one origin's games."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache

from mystery_table.store.database import Database
from mystery_table.store.games import Origin
from mystery_table.store.tags import Tagged

# A piece that sat out this many of its box's games in a row is probably lost, or its tag dead.
MANY_GAMES = 15

_SECONDS = "json_extract(outcome, '$.seconds')"
_ENDING = "json_extract(outcome, '$.ending')"
_WINNING_SCORE = (
    "json_extract(outcome, '$.scores[' || (json_extract(outcome, '$.winners[0]') - 1) || ']')"
)
_TOGETHER = "json_extract(outcome, '$.together') IS 1"
# Neither a ghost nor a lone player's spare hand is a person.
_PEOPLE = """json_array_length(outcome, '$.players')
    - ifnull(json_array_length(outcome, '$.spare'), 0)
    - iif(json_array_length(outcome, '$.ghosts'),
        (SELECT count(*) FROM json_each(outcome, '$.ghosts') WHERE value != ''), 0)"""
# A game that was called off or corrected by hand sets no record.
_FAIR = f"json_extract(outcome, '$.corrected') = 0 AND {_ENDING} != 'called_off'"

SCHEMA = f"""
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
CREATE INDEX IF NOT EXISTS games_by_seconds ON games (origin, game, {_SECONDS}) WHERE {_FAIR};
CREATE INDEX IF NOT EXISTS games_by_score ON games (origin, game, {_WINNING_SCORE}) WHERE {_FAIR};
"""
UNDO = "undo"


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


class Usage:
    def __init__(self, database: Database, origin: Origin) -> None:
        self._database, self._origin = database, origin

    def figures(self) -> dict[str, Figures]:
        """Returns the figures of each game that has been played, by its id."""
        figures: dict[str, Figures] = {}
        for game, players, minutes, ending, count, seconds, together, won in self._database.read(
            f"SELECT game, {_PEOPLE}, {_SECONDS} / 60, {_ENDING}, count(*), sum({_SECONDS}),"
            f" sum({_TOGETHER}), sum({_TOGETHER} AND json_array_length(outcome, '$.winners'))"
            " FROM games WHERE +origin = ? GROUP BY 1, 2, 3, 4",
            self._origin,
        ):
            one = figures.setdefault(game, Figures(game))
            one.started += count
            if ending is not None:
                one.finished += count
                one.players += players * count
                one.seconds += seconds
                one.by_players[players] += count
                one.by_minutes[minutes] += count
                one.endings[ending] += count
                one.together += together * (ending != "called_off")
                one.won_together += won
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
        rows = self._database.read(
            "SELECT date(started_at, 'localtime'), game, count(*) FROM games WHERE +origin = ?"
            " GROUP BY 1, 2 ORDER BY 1, 2",
            self._origin,
        )
        latest = sorted({day for day, _, _ in rows})[-days:]
        return [row for row in rows if row[0] in latest]

    def uncounted(self) -> dict[Origin, int]:
        """Returns how many games each of the other origins has."""
        query = "SELECT origin, count(*) FROM games WHERE origin != ? GROUP BY origin"
        return {Origin(origin): count for origin, count in self._database.read(query, self._origin)}

    def records(self, game: str) -> Records:
        """Reads the records from two indexes. A co-operative game sets none: it has no winner's
        score, and it may be lost quickly."""
        values = [
            self._database.read(
                f"SELECT {best} FROM games WHERE origin = ? AND game = ? AND {_FAIR}"
                f" AND NOT {_TOGETHER}",
                self._origin,
                game,
            )[0][0]
            for best in (f"max({_WINNING_SCORE})", f"min({_SECONDS})")
        ]
        return Records(*values)

    def unseen(self) -> list[tuple[Tagged, int]]:
        """Returns the pieces that have sat out `MANY_GAMES` or more, and how many, most first."""

        @cache
        def games_of(box: str, game: str) -> list[int]:
            query = "SELECT id FROM games WHERE origin = ? AND game = ? AND box = ? ORDER BY id"
            return [one for (one,) in self._database.read(query, self._origin, game, box)]

        absences = []
        for box, game, piece, last in self._database.read(
            "SELECT box, pieces.game, piece, ifnull(sightings.game, 0) FROM pieces"
            " LEFT JOIN sightings USING (uid) WHERE pieces.uid IS NOT NULL ORDER BY 1, 2, 3"
        ):
            games = games_of(box, game)
            if (missed := len(games) - bisect_right(games, last)) >= MANY_GAMES:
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
