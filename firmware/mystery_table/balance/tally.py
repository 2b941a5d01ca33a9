"""Plays games with bots, and counts what happened."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from random import Random

from mystery_engine.game import Piece, Setup
from mystery_engine.moves import Seat
from mystery_table.bots.simulation import Part
from mystery_table.games.table_game import TableGame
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

    def play_one(self) -> None:
        """Game N of a seed is the same however many are played."""
        seed = f"{self.seed}/{self.games}"
        simulation = self.game.simulation
        setup = self._seated(seed) if simulation.deals_players else self._same_seats
        played = list(islice(play_out(setup, seed, self.seconds_per_move, simulation), MAX_MOVES))
        length, position = len(played), played[-1][1]
        for _, after in played:
            for cards in simulation.chases(after):
                self.chases[cards] += 1
        self.games += 1
        self.moves += length
        if position.over:
            self.lengths[length + simulation.pauses(position)] += 1
            self.endings[simulation.ending(position)] += 1
            for name, part in simulation.parts(played).items():
                so_far = self.parts.get(name, Part(0, 0))
                self.parts[name] = Part(so_far.of + part.of, so_far.out_of + part.out_of)
            if best := self.game.best(position):
                self._count_wins(setup, best)

    def _seated(self, seed: str) -> Setup:
        return seat_bots(self.game, self.players, Random(f"{seed}/seats"), self.rules, self.deck)

    @cached_property
    def _same_seats(self) -> Setup:
        return self._seated(self.seed)

    def _count_wins(self, setup: Setup, winners: tuple[Seat, ...]) -> None:
        # A seat beyond the players is somebody's second hand.
        for seat in setup.seats[: self.players]:
            owners = [self.seats.setdefault(seat, Wins())]
            characters = self.game.simulation.characters(setup, seat)
            owners += [self.characters.setdefault(one, Wins()) for one in characters]
            for wins in owners:
                wins.games += 1
                wins.won += (seat in winners) / len(winners)
