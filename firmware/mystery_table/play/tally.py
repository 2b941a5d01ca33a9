"""Counts wins over a run of rematches. In a game that has matches, each match starts from zero."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile, zip_longest
from typing import TypeAlias

from mystery_engine.game import Position, Setup
from mystery_engine.moves import Seat
from mystery_table.play.playable import playable
from mystery_table.store.games import FinalScore, Games

# This is a name, a ghost's level or "", and how many earlier seats have both the same.
_Sitter: TypeAlias = tuple[str, str, int]


def wins_before(games: Games, game_id: int, setup: Setup) -> tuple[int, ...]:
    wins = Counter[_Sitter]()
    for score in _earlier_in_match(games, game_id):
        if _counts(score.ending, setup):
            sitters = _sitters(zip_longest(score.players, score.ghosts, fillvalue=""))
            wins.update(sitters[seat - 1] for seat in score.winners)
    return tuple(wins[one] for one in _sitters((p.name, p.ghost or "") for p in setup.players))


def corrected_before(games: Games, game_id: int, setup: Setup) -> bool:
    """Returns whether an earlier game has marked this match.

    An early end does too, or a game that was nearly lost could be ended at no cost.
    """
    earlier = _earlier_in_match(games, game_id) if playable(setup).wins_in_a_match else ()
    return any(score.corrected for score in earlier)


def _earlier_in_match(games: Games, game_id: int) -> Iterable[FinalScore]:
    return takewhile(lambda score: not score.match_won, reversed(games.earlier_in_series(game_id)))


def _sitters(seats: Iterable[tuple[str, str]]) -> list[_Sitter]:
    """Tells each seat from every other, although their numbers change from game to game."""
    sitters, earlier = [], Counter[tuple[str, str]]()
    for seat in seats:
        sitters.append((*seat, earlier[seat]))
        earlier[seat] += 1
    return sitters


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
