"""Counts wins over a run of rematches. In a game that has matches, each match starts from zero."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from mystery_engine.game import Position, Setup
from mystery_engine.moves import Seat
from mystery_table.play.playable import playable
from mystery_table.store.games import Games


def wins_before(games: Games, game_id: int, setup: Setup) -> tuple[int, ...]:
    # Wins are counted by name, because seats change from one game to the next.
    wins = Counter[str]()
    for score in games.earlier_in_series(game_id):
        if score.match_won:
            wins.clear()
        elif _counts(score.ending, setup):
            wins.update(score.players[seat - 1] for seat in score.winners)
    return tuple(wins[player.name] for player in setup.players)


def wins_after(earlier: Sequence[int], position: Position) -> tuple[int, ...]:
    winners = position.winners if _counts(position.ending, position.setup) else ()
    won = (seat in winners for seat in position.setup.seats)
    return tuple(before + now for before, now in zip_longest(earlier, won, fillvalue=0))


def match_winners(wins: Sequence[int], position: Position) -> tuple[Seat, ...]:
    """Returns the seats that have won the match with this game. `wins` includes this game."""
    needed = playable(position.setup).wins_in_a_match
    if not needed or not _counts(position.ending, position.setup):
        return ()
    return tuple(seat for seat in position.winners if wins[seat - 1] >= needed)


def _counts(ending: str | None, setup: Setup) -> bool:
    """A game that was called off counts in no match, or the leader could win by ending early."""
    return ending != "called_off" or not playable(setup).wins_in_a_match
