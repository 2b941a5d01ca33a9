"""Who wins most: in the whole café, or at this table if it has never heard of another."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from mystery_table.fleet.hidden import folded, hidden_names
from mystery_table.store.results import results_of
from mystery_table.store.store import Store


@dataclass(frozen=True)
class Standing:
    rank: int
    name: str
    wins: int
    games: int
    # A game that was put right by hand sets no best score.
    best: int | None


@dataclass(frozen=True)
class Leaderboard:
    games: int
    standings: list[Standing]


@dataclass
class _Player:
    spellings: Counter[str] = field(default_factory=Counter)
    wins: int = 0
    best: int | None = None

    @property
    def name(self) -> str:
        return min(self.spellings, key=lambda name: (-self.spellings[name], name))

    @property
    def merit(self) -> tuple[int, int]:
        return -self.wins, self.spellings.total()


def leaderboard(store: Store, game: str, limit: int = 20) -> Leaderboard:
    """By wins, and then by the fewer games. A player is a name, whatever its capitals."""
    players: defaultdict[str, _Player] = defaultdict(_Player)
    results = results_of(store.database, game)
    for result in results:
        for seat, name in enumerate(result["players"], 1):
            player = players[folded(name)]
            player.spellings[name] += 1
            player.wins += seat in result["winners"]
            score = result["scores"][seat - 1]
            if not result["corrected"] and (player.best is None or score > player.best):
                player.best = score
    for name in hidden_names(store):
        players.pop(name, None)
    ranks: dict[tuple[int, int], int] = {}
    standings = []
    leaders = sorted(players.values(), key=lambda one: (one.merit, one.name))[:limit]
    for place, one in enumerate(leaders, 1):
        rank = ranks.setdefault(one.merit, place)
        standings.append(Standing(rank, one.name, one.wins, one.spellings.total(), one.best))
    return Leaderboard(len(results), standings)
