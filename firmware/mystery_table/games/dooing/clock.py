"""The two deadlines of a timed game (C16)."""

import math
from collections.abc import Mapping
from typing import cast

from mystery_engine.dooing.moves import LastRound, OpenAccusations
from mystery_engine.dooing.phases import Act
from mystery_engine.dooing.position import DooingPosition
from mystery_engine.game import Position, Setup
from mystery_engine.moves import Move
from mystery_engine.phrase import Text, say


def minutes_in_all(rules: Mapping[str, str]) -> int:
    return int(rules["minutes"])


def minutes_locked(rules: Mapping[str, str]) -> int:
    """Returns the minutes until accusations open."""
    return minutes_in_all(rules) * 3 // 5


def until_accusations(rules: Mapping[str, str], played: float) -> Text:
    minutes = math.ceil(minutes_locked(rules) - played / 60)
    return say("Accuse in {n} min", n=minutes) if minutes > 0 else say("Accuse next round")


class EpisodeClock:
    kinds: tuple[type[Move], ...] = (OpenAccusations, LastRound)

    def runs_in(self, setup: Setup) -> bool:
        return setup.rules["ending"] == "timed"

    def ends_round(self, before: Position, after: Position) -> bool:
        was, now = cast(DooingPosition, before), cast(DooingPosition, after)
        return now.between_rounds and not was.between_rounds

    def time_left(self, position: Position, played: float) -> Text:
        act, rules = cast(DooingPosition, position).act, position.setup.rules
        if act is Act.EARLY:
            return until_accusations(rules, played)
        if act is Act.LAST_ROUND:
            return ""
        minutes = max(1, math.ceil(minutes_in_all(rules) - played / 60))
        return say("About {n} min left", n=minutes)

    def moves(self, position: Position, played: float, rounds: int) -> tuple[Move, ...]:
        table = cast(DooingPosition, position)
        if not (self.runs_in(table.setup) and table.between_rounds and rounds):
            return ()
        if table.act is Act.LAST_ROUND or played < minutes_locked(table.setup.rules) * 60:
            return ()
        moves: list[Move] = [OpenAccusations()] if table.act is Act.EARLY else []
        # The last round is the one whose end should fall nearest to the episode's length.
        if played + 1.5 * played / rounds >= minutes_in_all(table.setup.rules) * 60:
            moves.append(LastRound())
        return tuple(moves)
