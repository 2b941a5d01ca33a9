"""Ranks who wins most, in the whole café or at this table."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from gettext import translation
from typing import Any

from mystery_engine.phrase import Translator
from mystery_table.cafe.languages import DOMAIN, LANGUAGES, LOCALE
from mystery_table.fleet.hidden import hidden_names
from mystery_table.fleet.settings import read_settings
from mystery_table.play.party import FAMILY, NICKNAMES
from mystery_table.store.games import folded
from mystery_table.store.results import Scope
from mystery_table.store.store import Store
from mystery_table.store.totals import GAMES, WINS, Totals


@dataclass(frozen=True)
class Standing:
    rank: int
    name: str
    wins: int
    games: int
    # A co-operative game has no best score.
    best: int | None
    # This counts the co-operative games that they won with the most points.
    titles: int = 0
    matches: int = 0


@dataclass(frozen=True)
class GhostRecord:
    """Results against one level of ghost. A shared win counts for the guests."""

    games_won: int = 0
    games_lost: int = 0
    matches_won: int = 0
    matches_lost: int = 0


@dataclass(frozen=True)
class Leaderboard:
    games: int
    standings: list[Standing]
    # This counts the co-operative games that were won.
    won: int = 0
    # These are keyed by the ghost's level.
    ghosts: Mapping[str, GhostRecord] = field(default_factory=dict)


def leaderboards(
    store: Store, scope: Scope = Scope.CAFE, limit: int = 20
) -> defaultdict[str, Leaderboard]:
    """Returns the boards by game id. Co-operative results have a board of their own."""
    totals, nobody = Totals(store.database), {*hidden_names(store), *_offered_names()}
    boards = {
        game: _board(totals, f"{scope} {game}", nobody, limit)
        for game in totals.subjects(f"{scope} ")
    }
    return defaultdict(lambda: Leaderboard(0, []), boards)


def ghost_records(store: Store, game: str) -> dict[str, GhostRecord]:
    """Returns the guests' record against each level that has been played."""
    return _ghost_records(Totals(store.database).of(f"{scope_of(store)} {game}"))


def scope_of(store: Store) -> Scope:
    """A table that has left the café counts only its own games again."""
    return Scope.CAFE if read_settings(store.preferences).broker else Scope.TABLE


@cache
def _offered_names() -> frozenset[str]:
    """Every party has an Owl and many have a Mum, so those names are no one person's."""
    catalogues = (translation(DOMAIN, LOCALE, [code], fallback=True) for code in LANGUAGES)
    names = (*NICKNAMES.values(), *FAMILY.values())
    return frozenset(folded(Translator(one)(name)) for one in catalogues for name in names)


def _board(totals: Totals, subject: str, nobody: Collection[str], limit: int) -> Leaderboard:
    ranks, standings = dict[tuple[int, int], int](), []
    for place, (player, wins, games) in enumerate(totals.best_players(subject, nobody, limit), 1):
        own, rank = totals.of(subject, player), ranks.setdefault((wins, games), place)
        # A name is shown as it was most often spelled.
        name = max(sorted(own[GAMES]), key=own[GAMES].__getitem__, default=player)
        best, titles = max(own["scores"], default=None), own["titles"].total()
        standings.append(Standing(rank, name, wins, games, best, titles, own["matches"].total()))
    whole = totals.of(subject)
    return Leaderboard(whole[GAMES].total(), standings, whole[WINS].total(), _ghost_records(whole))


def _ghost_records(figures: Mapping[str, Counter[Any]]) -> dict[str, GhostRecord]:
    counts = [figures[one.name] for one in fields(GhostRecord)]
    return {level: GhostRecord(*(one[level] for one in counts)) for level in set().union(*counts)}
