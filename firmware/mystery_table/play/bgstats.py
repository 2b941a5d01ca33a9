"""The link that logs a finished game in the BG Stats app."""

import json
from itertools import takewhile
from urllib.parse import quote

from mystery_engine.game import Position
from mystery_engine.match import Match
from mystery_engine.moves import Seat
from mystery_table.play.playable import code_of, playable
from mystery_table.views import Result

ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="


def play_link(result: Result) -> str:
    match = result.match
    game, position = playable(match.setup), match.position
    together = game.cooperative
    # In the app a game is always co-operative or never, so this mode is logged as a separate game.
    own = {"name": f"{game.title} (co-op)", "sourceGameId": f"{game.id}-coop", "cooperative": True}
    names, starter = [player.name for player in position.setup.players], _starter(match)
    play = {
        "sourceName": "Mystery Table",
        "sourcePlayId": result.uuid,
        "playDate": result.ended_at,
        "durationMin": max(1, round(result.seconds / 60)),
        **({"comments": code} if (code := code_of(position)) else {}),
        "game": {
            "name": game.title,
            "sourceGameId": game.id,
            "highestWins": game.highest_wins,
            "noPoints": game.words.counted is None,
            **(own if together else {}),
        },
        "players": [
            {
                "name": name,
                # The app links each id to a person, so the id comes from the name and not the seat.
                "sourcePlayerId": name if names.count(name) == 1 else f"{name} {seat}",
                **({"score": position.scores[seat - 1]} if game.words.counted else {}),
                "rank": 1 if together else rank_of(position, seat),
                "winner": seat in position.winners,
                "startPlayer": seat == starter,
            }
            for seat, name in enumerate(names, 1)
            if seat not in game.spare_hands(position)
        ],
    }
    # Every byte saved makes the code coarser, and so easier to scan.
    text = json.dumps(play, ensure_ascii=False, separators=(",", ":"))
    return ADDRESS + quote(text, safe=":,", errors="replace")


def rank_of(position: Position, seat: Seat) -> int:
    """Ranks winners first, whatever their score, and leavers last. Equals share a rank."""
    sign = -1 if position.setup.game.highest_wins else 1
    winners = position.winners

    def standing(one: Seat) -> tuple[bool, bool, int]:
        return one not in winners, one not in position.seated, sign * position.scores[one - 1]

    return 1 + sum(standing(other) < standing(seat) for other in position.setup.seats)


def _starter(match: Match) -> Seat | None:
    """Returns the seat that started, or that laid the first piece if any seat may open."""
    laid = (getattr(step.move, "seat", None) for step in match.steps if step.move.pieces)
    before_play = takewhile(lambda step: not hasattr(step.move, "seat"), match.steps)
    settled = [step.after for step in before_play if step.move.permanent]
    return [match.opening, *settled][-1].turn or next(laid, None)
