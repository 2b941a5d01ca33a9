"""The link that logs a finished game in the BG Stats app."""

import json
from urllib.parse import quote

from mystery_engine.game import Position
from mystery_engine.match import Match
from mystery_engine.moves import Seat
from mystery_table.views import Result

ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="


def play_link(result: Result) -> str:
    match = result.match
    game, position = match.setup.game, match.position
    names, starter = [player.name for player in position.setup.players], _starter(match)
    play = {
        "sourceName": "Mystery Table",
        "sourcePlayId": result.uuid,
        "playDate": result.ended_at,
        "durationMin": max(1, round(result.seconds / 60)),
        "game": {
            "name": game.title,
            "sourceGameId": game.id,
            "highestWins": game.highest_wins,
            "noPoints": False,
        },
        "players": [
            {
                "name": name,
                # The app remembers whom an id stands for, so it follows the name, not the seat.
                "sourcePlayerId": name if names.count(name) == 1 else f"{name} {seat}",
                "score": position.scores[seat - 1],
                "rank": rank_of(position, seat),
                "winner": seat in position.winners,
                "startPlayer": seat == starter,
            }
            for seat, name in enumerate(names, 1)
        ],
    }
    # Every byte saved makes the code coarser, and so easier to scan.
    text = json.dumps(play, ensure_ascii=False, separators=(",", ":"))
    return ADDRESS + quote(text, safe=":,", errors="replace")


def rank_of(position: Position, seat: Seat) -> int:
    """Winners first, whatever their score, and those who left last. Equals share a rank."""
    sign = -1 if position.setup.game.highest_wins else 1
    winners = position.winners

    def standing(one: Seat) -> tuple[bool, bool, int]:
        return one not in winners, one not in position.seated, sign * position.scores[one - 1]

    return 1 + sum(standing(other) < standing(seat) for other in position.setup.seats)


def _starter(match: Match) -> Seat | None:
    """Where any seat may open, it is whoever laid the first piece."""
    laid = (getattr(step.move, "seat", None) for step in match.steps if step.move.pieces)
    return match.opening.turn or next(laid, None)
