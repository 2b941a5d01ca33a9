"""A sensible player of dominoes, and a dealer."""

from collections.abc import Iterable
from functools import cache
from random import Random
from typing import cast

from mystery_engine.dominoes.moves import Draw, Keep, Pass, Play, Return
from mystery_engine.dominoes.phases import Over
from mystery_engine.dominoes.position import HAND, DominoesPosition
from mystery_engine.dominoes.tiles import TILES
from mystery_engine.game import Position, Reading, Setup
from mystery_engine.moves import Found, Missing, Move, Seat
from mystery_table.bots import Bots, Hand
from mystery_table.bots.simulation import Simulation

# There are few different plays, and finding one is cheaper than making it.
_play = cache(Play)


def choose(position: Position, seat: Seat, hand: Hand) -> Reading | None:
    table = cast(DominoesPosition, position)
    if table.turn is None:
        return next(((Play(seat, tile),) for tile in hand.pieces if TILES[tile].double), None)
    best, ends = None, table.open
    for held in hand.pieces:
        tile = TILES[held]
        one, other = tile.pictures
        if one in ends or other in ends:
            best = held
            # It takes the figure, and earns a bonus.
            if tile.special:
                break
    if best is None:
        return None
    fits = table.fits(best)
    return (_play(seat, best, fits[0] if len(fits) > 1 else None),)


class DominoesSimulation(Simulation):
    def bots(self, setup: Setup, seed: str) -> Bots:
        return Bots(TileDealer(setup, seed), choose)

    def ending(self, position: Position) -> str:
        phase = cast(DominoesPosition, position).phase
        if isinstance(phase, Over) and phase.out and phase.out not in position.winners:
            return "out, but the figure won"
        return super().ending(position)


class TileDealer:
    def __init__(self, setup: Setup, seed: str) -> None:
        self._dice = Random(seed)
        seats = setup.seats
        tiles, dealt = list(TILES), HAND * len(seats)
        self._dice.shuffle(tiles)
        while not any(TILES[tile].double for tile in tiles[:dealt]):
            self._dice.shuffle(tiles)
        self._hands = {seat: tiles[(seat - 1) * HAND : seat * HAND] for seat in seats}
        self._pile = tiles[dealt:]
        # Age has nothing to do with where people sit.
        self._youngest_first = sorted(seats, key=lambda _: self._dice.random())

    def held_by(self, seat: Seat) -> list[str]:
        return list(self._hands[seat])

    def hands_up(self, position: Position) -> Iterable[tuple[Seat, Hand]]:
        if seat := position.turn:
            return ((seat, Hand(self._hands[seat])),)
        hands = [(seat, Hand(self._hands[seat])) for seat in self._youngest_first]
        # If the only holder of a double has left, anybody opens with one from the pile.
        return [*hands, (position.seated[0], Hand(self._pile))]

    def follow(self, move: Move, after: Position) -> None:
        if isinstance(move, Play):
            self._give_up(move.seat, move.tile)
        elif isinstance(move, Draw) and self._pile:
            self._hands[move.seat].append(self._pile.pop())
        elif isinstance(move, Return) and self._hands[move.seat]:
            self._put_back(self._hands[move.seat].pop())
        elif not isinstance(move, (Pass, Keep)):
            if isinstance(move, Missing):
                self._lose(move.piece)
            elif isinstance(move, Found):
                self._put_back(move.piece)
            self._recount(cast(DominoesPosition, after))

    def _give_up(self, seat: Seat, tile: str) -> None:
        hand = self._hands[seat]
        if tile in hand:
            hand.remove(tile)
            return
        # A person may name any tile with the buttons. Swapping keeps every count true.
        spare = [hand.pop()] if hand else []
        for place in (self._pile, *self._hands.values()):
            if tile in place:
                at = place.index(tile)
                place[at : at + 1] = spare

    def _lose(self, tile: str) -> None:
        for place in (self._pile, *self._hands.values()):
            if tile in place:
                place.remove(tile)

    def _put_back(self, tile: str) -> None:
        self._pile.insert(self._dice.randint(0, len(self._pile)), tile)

    def _recount(self, table: DominoesPosition) -> None:
        """After a correction, the hands are made to match the referee's counts."""
        counts = {seat: table.tiles[seat - 1] * (seat in table.seated) for seat in self._hands}
        for seat, hand in self._hands.items():
            while len(hand) > counts[seat]:
                self._put_back(hand.pop())
        for seat, hand in self._hands.items():
            while len(hand) < counts[seat] and self._pile:
                hand.append(self._pile.pop())
