"""Ranks who wins most, in the whole café or at this table."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from gettext import translation
from heapq import nsmallest
from operator import itemgetter

from mystery_engine.phrase import Translator
from mystery_table.cafe.languages import DOMAIN, LANGUAGES, LOCALE
from mystery_table.fleet.hidden import folded, hidden_names
from mystery_table.fleet.settings import read_settings
from mystery_table.play.party import FAMILY, NICKNAMES
from mystery_table.store.results import (
    TOGETHER,
    Result,
    Scope,
    champions_of,
    ghost_levels,
    read_batch,
    result_batches,
)
from mystery_table.store.store import Store


@dataclass(frozen=True)
class Standing:
    rank: int
    name: str
    wins: int
    games: int
    # A game that was corrected by hand sets no best score.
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


@dataclass
class _Tally:
    """One board's results, by each name as it was spelled."""

    games: int = 0
    won: int = 0
    played: Counter[str] = field(default_factory=Counter)
    wins: Counter[str] = field(default_factory=Counter)
    titles: Counter[str] = field(default_factory=Counter)
    best: dict[str, int] = field(default_factory=dict)
    matches: Counter[str] = field(default_factory=Counter)
    # This is keyed by level and by a field of `GhostRecord`.
    ghosts: Counter[tuple[str, str]] = field(default_factory=Counter)


class Leaders:
    """Reads all results each time, so it is never stale, but recounts only changed batches."""

    def __init__(self) -> None:
        self._counted: dict[int, dict[str, _Tally]] = {}

    def boards(
        self, store: Store, scope: Scope = Scope.CAFE, limit: int = 20
    ) -> defaultdict[str, Leaderboard]:
        """Returns the boards by game id. Co-operative results have a board of their own."""
        counted = {
            hash(batch): self._counted.get(hash(batch)) or _count(read_batch(store.database, batch))
            for batch in result_batches(store.database, scope)
        }
        self._counted = counted
        nobody = {*hidden_names(store), *_offered_names()}
        boards = {
            game: _ranked([one[game] for one in counted.values() if game in one], nobody, limit)
            for game in set().union(*counted.values())
        }
        return defaultdict(lambda: Leaderboard(0, []), boards)


def scope_of(store: Store) -> Scope:
    """A table that has left the café counts only its own games again."""
    return Scope.CAFE if read_settings(store.preferences).broker else Scope.TABLE


@cache
def _offered_names() -> frozenset[str]:
    """Every party has an Owl and many have a Mum, so those names are no one person's."""
    catalogues = (translation(DOMAIN, LOCALE, [code], fallback=True) for code in LANGUAGES)
    names = (*NICKNAMES.values(), *FAMILY.values())
    return frozenset(folded(Translator(one)(name)) for one in catalogues for name in names)


def _count(results: Iterable[Result]) -> dict[str, _Tally]:
    by_game = defaultdict[str, list[Result]](list)
    for result in results:
        by_game[result["game"]].append(result)
    return {game: _tally(some, game.endswith(TOGETHER)) for game, some in by_game.items()}


def _tally(results: list[Result], together: bool) -> _Tally:
    played, wins, titles = list[str](), list[str](), list[str]()
    fair = list[tuple[str, int]]()
    for result in results:
        names, scores, winners = result["players"], result["scores"], result["winners"]
        played += names
        for seat in winners:
            wins.append(names[seat - 1])
        if together and winners:
            most = max(scores[seat - 1] for seat in winners)
            titles += (names[seat - 1] for seat in winners if scores[seat - 1] == most)
        elif not (together or result["corrected"]):
            fair += zip(names, scores, strict=True)
    won = sum(bool(result["winners"]) for result in results) if together else 0
    best = dict(sorted(fair, key=itemgetter(1)))
    tally = _Tally(len(results), won, Counter(played), Counter(wins), Counter(titles), best)
    for result in results:
        if "+" in result["ending"]:
            _count_matches_and_ghosts(tally, result)
    return tally


def _count_matches_and_ghosts(tally: _Tally, result: Result) -> None:
    champions = champions_of(result)
    tally.matches.update(champions or ())
    for level in ghost_levels(result):
        tally.ghosts[level, "games_won" if result["winners"] else "games_lost"] += 1
        if champions is not None:
            tally.ghosts[level, "matches_won" if champions else "matches_lost"] += 1


def _ghost_records(tallies: list[_Tally]) -> dict[str, GhostRecord]:
    counts = defaultdict[str, Counter[str]](Counter)
    for tally in tallies:
        for (level, what), count in tally.ghosts.items():
            counts[level][what] += count
    return {level: GhostRecord(**one) for level, one in counts.items()}


def _ranked(tallies: list[_Tally], nobody: Collection[str], limit: int) -> Leaderboard:
    """Ranks by most wins and then by fewest games. Capitals in names are ignored."""
    played, wins = Counter[str](), Counter[str]()
    for tally in tallies:
        played.update(tally.played)
        wins.update(tally.wins)
    players = defaultdict[str, list[str]](list)
    for name in sorted(sorted(played), key=played.__getitem__, reverse=True):
        players[folded(name)].append(name)
    merits = (
        (-sum(map(wins.__getitem__, names)), sum(map(played.__getitem__, names)), names)
        for player, names in players.items()
        if player not in nobody
    )
    ranks, standings = dict[tuple[int, int], int](), []
    for place, (merit, games, names) in enumerate(nsmallest(limit, merits), 1):
        scores = [one.best[name] for one in tallies for name in names if name in one.best]
        titles = sum(one.titles[name] for one in tallies for name in names)
        rank, best = ranks.setdefault((merit, games), place), max(scores, default=None)
        matches = sum(one.matches[name] for one in tallies for name in names)
        standings.append(Standing(rank, names[0], -merit, games, best, titles, matches))
    games, won = sum(one.games for one in tallies), sum(one.won for one in tallies)
    return Leaderboard(games, standings, won, _ghost_records(tallies))
