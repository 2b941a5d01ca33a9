"""Plays games with bots, and counts what happened."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice
from random import Random

from mystery_engine.game import Piece
from mystery_engine.moves import Seat
from mystery_table.bots.simulation import Figures, Part, Policies, simulation_of
from mystery_table.games.table_game import TableGame
from mystery_table.play.playable import playable
from mystery_table.virtual.bot_games import SECONDS_PER_MOVE, play_out, seat_bots

# Some decks can never end an untimed game. One that gets this far is counted as unfinished.
MAX_MOVES = 5000


@dataclass
class Wins:
    games: int = 0
    # A tie is split between its winners.
    won: float = 0


@dataclass
class Tally:
    game: TableGame
    players: int
    seed: str
    rules: Mapping[str, str]
    deck: Mapping[str, Piece] | None = None
    seconds_per_move: float = SECONDS_PER_MOVE
    policies: Policies = field(default_factory=dict)

    games: int = 0
    moves: int = 0
    # Each counts finished games: by their moves, and by how they ended.
    lengths: Counter[int] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    # Chases, by the number of Chase cards in them.
    chases: Counter[int] = field(default_factory=Counter)
    seats: dict[Seat, Wins] = field(default_factory=dict)
    characters: dict[str, Wins] = field(default_factory=dict)

    parts: dict[str, Part] = field(default_factory=dict)
    counts: dict[str, list[int]] = field(default_factory=dict)

    def play_one(self) -> None:
        """Game N of a seed is the same however many are played."""
        seed = f"{self.seed}/{self.games}"
        setup = seat_bots(self.game, self.players, Random(f"{seed}/seats"), self.rules, self.deck)
        played = list(
            islice(play_out(setup, seed, self.seconds_per_move, self.policies), MAX_MOVES)
        )
        length, position = len(played), played[-1][1]
        figures = simulation_of(setup.game).figures(played)
        self.chases.update(figures.chases)
        self.games += 1
        self.moves += length
        if position.over:
            self.lengths[length + figures.pauses] += 1
            self.endings[figures.ending] += 1
            for name, part in figures.parts.items():
                so_far = self.parts.get(name, Part(0, 0))
                self.parts[name] = Part(so_far.of + part.of, so_far.out_of + part.out_of)
            for name, count in figures.counts.items():
                self.counts.setdefault(name, []).append(count)
            if best := playable(setup).best(position):
                self._count_wins(best, figures)

    def _count_wins(self, winners: tuple[Seat, ...], figures: Figures) -> None:
        # A seat beyond the players is somebody's second hand.
        for seat in range(1, self.players + 1):
            owners = [self.seats.setdefault(seat, Wins())]
            characters = figures.characters.get(seat, ())
            owners += [self.characters.setdefault(one, Wins()) for one in characters]
            for wins in owners:
                wins.games += 1
                wins.won += (seat in winners) / len(winners)
