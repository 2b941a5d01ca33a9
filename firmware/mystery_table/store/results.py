"""The results of games, as this table saved them and as the café knows them."""

import json
import sqlite3
from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NamedTuple, TypeAlias

from mystery_table.store.database import Database
from mystery_table.store.fleet import WITHDRAWN
from mystery_table.store.games import Origin, State, folded
from mystery_table.store.totals import GAMES, WINS, Amounts

_LENGTH = "(SELECT max(number) FROM entries WHERE game = games.id)"
# This is true of a game with changes that its fact lacks.
IS_UNSHARED = f"""+origin = '{Origin.TABLE}' AND {_LENGTH} > ifnull(version, 0)
    AND (outcome IS NOT NULL OR body != '{WITHDRAWN}' AND games.uuid IN shared_games)"""
_UNSHARED = f"""
SELECT games.id, uuid, outcome, {_LENGTH} AS length
FROM games LEFT JOIN facts ON facts.key = json_quote(uuid) WHERE {IS_UNSHARED}
"""
# A topic is named after its first game, not its table, so it is the same on a restored copy.
_FIRST = "SELECT uuid FROM games WHERE id >= unshared.id - unshared.id % ? ORDER BY id LIMIT 1"
# This follows the game's id in the result of a co-operative game.
TOGETHER = "+together"
# These follow a result's ending, and give its ghosts' levels and the winners of a match.
_GHOSTS, _MATCH = "+ghosts:", "+match:"
Result: TypeAlias = dict[str, Any]


class Scope(StrEnum):
    """Says whose results are wanted."""

    TABLE = "own results"
    CAFE = "all results"


class Unshared(NamedTuple):
    # This is the UUID of the first game in its batch.
    first: str
    uuid: str
    # This counts the lines of its record.
    length: int
    # This is JSON, or None if the game's end was taken back.
    final_score: str | None


def counted_part(final: Result | None) -> list[Any] | None:
    """Returns the arguments of `add_result`. A game that was called off or corrected has none."""
    if not final or final["ending"] == "called_off" or final["corrected"]:
        return None
    result = of_people(final)
    return [result[name] for name in ("game", "players", "scores", "winners", "ending")]


def add_result(
    amounts: Amounts,
    scope: Scope,
    game: str,
    players: list[str],
    scores: list[int],
    winners: list[int],
    ending: str,
) -> None:
    board, together = f"{scope} {game}", game.endswith(TOGETHER)
    champions = _listed_after(_MATCH, ending)
    most = max((scores[seat - 1] for seat in winners), default=None)
    amounts[board, "", GAMES, ""] += 1
    amounts[board, "", WINS, ""] += together and bool(winners)
    for seat, (name, score) in enumerate(zip(players, scores, strict=True), 1):
        if player := folded(name):
            amounts[board, player, GAMES, name] += 1
            amounts[board, player, WINS, ""] += seat in winners
            amounts[board, player, "matches", ""] += str(seat) in (champions or ())
            if together:
                amounts[board, player, "titles", ""] += seat in winners and score == most != 0
            else:
                amounts[board, player, "scores", score] += 1
    for level in _listed_after(_GHOSTS, ending) or ():
        amounts[board, "", "games_won" if winners else "games_lost", level] += 1
        if champions is not None:
            amounts[board, "", "matches_won" if any(champions) else "matches_lost", level] += 1


def of_people(final: Result) -> Result:
    """Returns a final score without its ghosts and spare hands. It uses only fields that every
    release knows, because a table that dropped a new one would disagree for ever."""
    if final.get("together"):
        final = final | {"game": final["game"] + TOGETHER, "together": False}
    if not (final.get("ghosts") or final.get("spare") or final.get("match_won")):
        return final
    ghosts = (seat for seat, level in enumerate(final.get("ghosts", ()), 1) if level)
    nobody = {*ghosts, *final.get("spare", ())}
    seats = [seat for seat in range(1, len(final["players"]) + 1) if seat not in nobody]
    ending, levels = final["ending"], {*final.get("ghosts", ())} - {""}
    if levels and ending != "called_off":
        ending += _GHOSTS + ",".join(sorted(levels))
    if (champions := final.get("match_won")) and not final.get("match_corrected"):
        ending += _MATCH + ",".join(str(at) for at, one in enumerate(seats, 1) if one in champions)
    return final | {
        "ending": ending,
        "match_won": [],
        "players": [final["players"][seat - 1] for seat in seats],
        "scores": [final["scores"][seat - 1] for seat in seats],
        "winners": [at for at, seat in enumerate(seats, 1) if seat in final["winners"]],
        "ghosts": [],
        "spare": [],
    }


def _listed_after(mark: str, ending: str) -> list[str] | None:
    return ending.partition(mark)[2].partition("+")[0].split(",") if mark in ending else None


def oldest_open(database: Database) -> int:
    """No game before this one can change without first being opened again."""
    [(oldest,)] = database.read(
        "SELECT min(id) FROM (SELECT max(id) AS id FROM games UNION ALL"
        " SELECT id FROM games WHERE origin = ? AND state IN (?, ?))",
        *(Origin.TABLE, State.OPEN, State.PARKED),
    )
    return int(oldest or 0)


def unshared(database: Database, since: int, batch: int) -> list[Unshared]:
    query = (
        f"SELECT ({_FIRST}), uuid, length, outcome FROM ({_UNSHARED} AND games.id >= ?) AS unshared"
    )
    return [Unshared(*row) for row in database.read(query, batch, since)]


def mark_shared(db: sqlite3.Connection, uuids: Iterable[str]) -> None:
    query = "INSERT OR IGNORE INTO shared_games SELECT value FROM json_each(?)"
    db.execute(query, [json.dumps(list(uuids))])
