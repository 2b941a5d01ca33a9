"""Plays games with bots, and counts what happened."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from random import Random

from mystery_engine.dominoes import phases as dominoes
from mystery_engine.dominoes.position import DominoesPosition
from mystery_engine.dooing.cards import Deck
from mystery_engine.dooing.characters import characters_of
from mystery_engine.dooing.phases import ChaseEnded
from mystery_engine.game import DeckFormat, Game, Position, Setup
from mystery_engine.moves import Seat
from mystery_table.bots.playing import SECONDS_PER_MOVE, play_out, seat_bots

# Some decks can never end an untimed game. One that gets this far is counted as unfinished.
MAX_MOVES = 5000


@dataclass
class Wins:
    games: int = 0
    # A tie is split between its winners.
    won: float = 0


@dataclass
class Tally:
    game: Game
    players: int
    seed: str
    rules: Mapping[str, str]
    deck: Deck | None = None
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

    def play_one(self) -> None:
        """Game N of a seed is the same however many are played."""
        seed = f"{self.seed}/{self.games}"
        # Only a game with a deck has characters to deal.
        setup = self._seated(seed) if isinstance(self.game.pieces, DeckFormat) else self._same_seats
        length = 0
        for _, position in islice(play_out(setup, seed, self.seconds_per_move), MAX_MOVES):
            length += 1
            for event in position.happened:
                if isinstance(event, ChaseEnded):
                    self.chases[len(event.chase.cards)] += 1
        self.games += 1
        self.moves += length
        if position.over:
            self.lengths[length] += 1
            winners = position.winners
            self.endings[_ending(position, winners)] += 1
            self._count_wins(setup, winners)

    def _seated(self, seed: str) -> Setup:
        return seat_bots(self.game, self.players, Random(f"{seed}/seats"), self.rules, self.deck)

    @cached_property
    def _same_seats(self) -> Setup:
        return self._seated(self.seed)

    def _count_wins(self, setup: Setup, winners: tuple[Seat, ...]) -> None:
        for seat in setup.seats:
            owners = [self.seats.setdefault(seat, Wins())]
            if setup.players[seat - 1].characters:
                owners += [
                    self.characters.setdefault(c, Wins()) for c in characters_of(setup, seat)
                ]
            for wins in owners:
                wins.games += 1
                wins.won += (seat in winners) / len(winners)


def _ending(position: Position, winners: tuple[Seat, ...]) -> str:
    if isinstance(position, DominoesPosition) and isinstance(position.phase, dominoes.Over):
        out = position.phase.out
        if out and out not in winners:
            return "out, but the figure won"
    return str(position.ending).replace("_", " ")
