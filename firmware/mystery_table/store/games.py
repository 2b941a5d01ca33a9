"""Saved games: a set-up, and an append-only list of record lines."""

import json
import re
import sqlite3
import unicodedata
import uuid
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import NamedTuple

from mystery_engine.game import Malformed, Setup
from mystery_engine.record import write_record
from mystery_table.store import seals
from mystery_table.store.database import Database

SCHEMA = """
-- A deck is kept once, however many games were played with it, and is never changed.
CREATE TABLE IF NOT EXISTS decks (id INTEGER PRIMARY KEY, cards TEXT NOT NULL UNIQUE);
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY,
    uuid TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    origin TEXT NOT NULL,
    state TEXT NOT NULL,
    header TEXT NOT NULL,
    deck INTEGER NOT NULL REFERENCES decks,
    box TEXT,
    rematch_of INTEGER REFERENCES games,
    -- UTC, for people to read. Nothing is ordered or decided by these: a Pi's clock jumps.
    started_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    ended_at TEXT,
    outcome TEXT
);
CREATE INDEX IF NOT EXISTS games_by_state ON games (origin, state);
CREATE INDEX IF NOT EXISTS games_by_game ON games (game);
CREATE INDEX IF NOT EXISTS games_by_start ON games (origin, started_at, game);
-- The players' names as `searchable` writes them. These rows are narrow, so a search is quick.
CREATE TABLE IF NOT EXISTS seated (id INTEGER PRIMARY KEY, names TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS entries (
    game INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    line TEXT NOT NULL,
    joined INTEGER NOT NULL,
    played REAL NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
"""
# This gives a finished game's players as JSON, or else the record's lines that may seat somebody.
NAMES = """ifnull(
    iif(json_valid(outcome), json_extract(outcome, '$.players'), NULL),
    header || ifnull((
        SELECT group_concat(line, char(10)) FROM entries
        WHERE game = games.id AND line GLOB 'join *'
    ), '')
)"""
_SEATED = re.compile(r'^(?:player|join) (".*"|[^:\n]*)', re.MULTILINE)


class Origin(StrEnum):
    """Says who played. Each origin resumes only its own games, so a demo displaces no party."""

    TABLE = "table"
    VIRTUAL = "virtual"
    DEMO = "demo"


_ON_DAY = f"""origin IN {tuple(map(str, Origin))}
    AND started_at >= datetime(?, 'utc') AND started_at < datetime(?, '+1 day', 'utc')"""


class State(StrEnum):
    # The game is on the table, finished or not. A restart resumes it.
    OPEN = "open"
    PARKED = "parked"
    CLOSED = "closed"
    SET_ASIDE = "set aside"


@dataclass(frozen=True)
class FinalScore:
    """Says how a game ended. It is kept beside the record, so that tallies need no replay."""

    game: str
    players: Sequence[str]
    scores: Sequence[int]
    winners: Sequence[int]
    ending: str
    corrected: bool
    moves: int
    seconds: int
    # If the table played any seat, this has each seat's level, or "" for a person.
    ghosts: Sequence[str] = ()
    # These seats won a match with this game.
    match_won: Sequence[int] = ()
    # This is True if everybody won or lost together.
    together: bool = False
    # These seats were only another player's second hand.
    spare: Sequence[int] = ()
    # An earlier game of this match was corrected, so the match stays off the leaderboards.
    match_corrected: bool = False


class Line(NamedTuple):
    text: str
    # This move came in the same gesture as the one before it, so one UNDO takes back both.
    joined: bool
    # This counts the seconds of play up to this line.
    played: float


@dataclass(frozen=True)
class SavedGame:
    id: int
    uuid: str
    game: str
    # This is None if the game has changed on the disk since it was saved.
    sound_header: str | None
    box: str | None
    ended_at: str | None
    lines: tuple[Line, ...]
    origin: Origin
    state: State

    @property
    def header(self) -> str:
        """Raises `Malformed` for a changed game, which might replay to a wrong score."""
        if self.sound_header is None:
            raise Malformed("this game has been damaged on the memory card since it was saved")
        return self.sound_header

    @property
    def record(self) -> str:
        return self.header + "".join(f"{line.text}\n" for line in self.lines)


class Listed(NamedTuple):
    id: int
    uuid: str
    game: str
    # This is in local time, to the minute.
    started: str
    origin: Origin
    state: State
    final: FinalScore | None


class Wanted(NamedTuple):
    """Filters a list of games. An empty field matches every game."""

    game: str = ""
    # This is a local date, such as 2025-12-31.
    day: str = ""
    # This matches part of a name, ignoring capitals and accents.
    player: str = ""


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    def begin(
        self,
        setup: Setup,
        origin: Origin,
        rematch_of: int | None = None,
        first: Sequence[Line] = (),
    ) -> SavedGame:
        """Saves a new game as the open one, and closes the one that was."""
        lines = [f"{line}\n" for line in write_record(setup).split("\n")[:-1]]
        cards = "".join(line for line in lines if line.startswith("card "))
        header = "".join(line for line in lines if not line.startswith("card "))
        with self._database.writing() as db:
            db.execute(
                "UPDATE games SET state = ? WHERE origin = ? AND state = ?",
                (State.CLOSED, origin, State.OPEN),
            )
            db.execute("INSERT OR IGNORE INTO decks (cards) VALUES (?)", (cards,))
            [(game_id,)] = db.execute(
                "INSERT INTO games (uuid, game, origin, state, header, rematch_of, deck)"
                " SELECT ?, ?, ?, ?, ?, ?, id FROM decks WHERE cards = ? RETURNING id",
                (str(uuid.uuid4()), setup.game.id, origin, State.OPEN, header, rematch_of, cards),
            ).fetchall()
            _insert(db, game_id, 0, first)
            seals.seal(db, [game_id])
        return self.load(game_id)

    def append(
        self,
        game_id: int,
        at: int,
        lines: Sequence[Line],
        final: FinalScore | None,
        box: str | None,
    ) -> None:
        """`at` is how many lines the caller knows of, so two writers cannot interleave."""
        ending = json.dumps(asdict(final)) if final else None
        with self._database.writing() as db:
            _insert(db, game_id, at, lines)
            db.execute(
                "UPDATE games SET outcome = :ending, box = :box,"
                " ended_at = iif(:ending IS NULL, NULL, CURRENT_TIMESTAMP)"
                " WHERE id = :id AND (outcome IS NOT :ending OR box IS NOT :box)",
                {"ending": ending, "box": box, "id": game_id},
            )
            seals.extend(db, game_id, at)

    def set_state(self, game_id: int, state: State) -> None:
        with self._database.writing() as db:
            db.execute("UPDATE games SET state = ? WHERE id = ?", (state, game_id))

    def load(self, game_id: int) -> SavedGame:
        [(uuid, game, header, box, ended_at, origin, state)] = self._database.read(
            f"SELECT uuid, game, iif({seals.RECORD_CHANGED}, NULL, header || cards), box, ended_at,"
            " origin, state FROM games LEFT JOIN decks ON decks.id = deck WHERE games.id = ?",
            game_id,
        )
        rows = self._database.read(
            "SELECT line, joined, played FROM entries WHERE game = ? ORDER BY number", game_id
        )
        lines = tuple(Line(text, bool(joined), played) for text, joined, played in rows)
        return SavedGame(game_id, uuid, game, header, box, ended_at, lines, origin, state)

    def latest(self) -> SavedGame | None:
        [(game_id,)] = self._database.read("SELECT max(id) FROM games")
        return self.load(game_id) if game_id else None

    def latest_in(self, origin: Origin, state: State) -> SavedGame | None:
        [(game_id,)] = self._database.read(
            "SELECT max(id) FROM games WHERE origin = ? AND state = ?", origin, state
        )
        return self.load(game_id) if game_id else None

    def by_uuid(self, uuid: str) -> SavedGame | None:
        rows = self._database.read("SELECT id FROM games WHERE uuid = ?", uuid)
        return self.load(rows[0][0]) if rows else None

    def last_origin(self) -> Origin | None:
        rows = self._database.read("SELECT origin FROM games ORDER BY id DESC LIMIT 1")
        return Origin(rows[0][0]) if rows else None

    def last_off_the_table(self) -> int:
        """Returns the id of the latest game that is over or was put away, or 0."""
        rows = self._database.read(
            "SELECT id FROM games WHERE outcome IS NOT NULL OR +state NOT IN (?, ?)"
            " ORDER BY id DESC LIMIT 1",
            *(State.OPEN, State.PARKED),
        )
        return int(rows[0][0]) if rows else 0

    def any_from(self, origin: Origin) -> bool:
        return bool(self._database.read("SELECT 1 FROM games WHERE origin = ? LIMIT 1", origin))

    def last_box(self, up_to: int | None) -> tuple[str, str] | None:
        """Returns the box that the real table last played with, and the game that was played."""
        rows = self._database.read(
            "SELECT box, game FROM games WHERE +origin = ? AND box IS NOT NULL"
            " AND id <= ifnull(?, id) ORDER BY id DESC LIMIT 1",
            *(Origin.TABLE, up_to),
        )
        return rows[0] if rows else None

    def listed(self, wanted: Wanted, before: int, most: int) -> list[Listed]:
        """Returns the matching games, latest first."""
        tests, values = ["id < ?"], list[object]([before])
        source = "seated CROSS JOIN games USING (id)" if plain(wanted.player) else "games"
        if wanted.day:
            # The unary plus makes SQLite go by the day, which is the narrowest index.
            tests, source = ["+id < ?", _ON_DAY], "games LEFT JOIN seated USING (id)"
            values += [wanted.day, wanted.day]
        if wanted.game:
            tests.append("+game = ?" if wanted.day else "game = ?")
            values.append(wanted.game)
        if part := plain(wanted.player):
            tests.append("instr(names, ?)")
            values.append(part)
        ids = f"SELECT id FROM {source} WHERE {' AND '.join(tests)} ORDER BY id DESC LIMIT ?"
        return self._listed(f"id IN ({ids}) ORDER BY id DESC", *values, most)

    def listed_of(self, uuids: Sequence[str]) -> list[Listed]:
        each = "SELECT value FROM json_each(?)"
        return self._listed(f"uuid IN ({each}) ORDER BY id DESC", json.dumps(uuids))

    def _listed(self, which: str, *values: object) -> list[Listed]:
        rows = self._database.read(
            "SELECT id, uuid, game, strftime('%Y-%m-%d %H:%M', started_at, 'localtime'),"
            f" origin, state, outcome FROM games WHERE {which}",
            *values,
        )
        return [
            Listed._make((*row, final and FinalScore(**json.loads(final)))) for *row, final in rows
        ]

    def rematch_of(self, game_id: int) -> int | None:
        [(earlier,)] = self._database.read("SELECT rematch_of FROM games WHERE id = ?", game_id)
        return int(earlier) if earlier else None

    def earlier_in_series(self, game_id: int) -> list[FinalScore]:
        earlier = self.rematch_of(game_id)
        return self.series(earlier) if earlier else []

    def series(self, game_id: int) -> list[FinalScore]:
        """Returns the final scores of a game and of those that it is a rematch of."""
        rows = self._database.read(
            "WITH RECURSIVE series (id) AS (VALUES (?) UNION"
            " SELECT rematch_of FROM games JOIN series USING (id))"
            " SELECT outcome FROM series JOIN games USING (id)"
            " WHERE outcome IS NOT NULL ORDER BY id",
            game_id,
        )
        return [FinalScore(**json.loads(outcome)) for (outcome,) in rows]


def _insert(db: sqlite3.Connection, game_id: int, at: int, lines: Sequence[Line]) -> None:
    rows = [(game_id, number, *line) for number, line in enumerate(lines, at + 1)]
    db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", rows)


def searchable(names: str) -> str:
    """Takes what `NAMES` selects, and returns a name a line."""
    return plain("\n".join(json.loads(names) if names[:1] == "[" else _SEATED.findall(names)))


def folded(name: str) -> str:
    """Returns the key for a player's name, which ignores capitals."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).casefold().strip()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
