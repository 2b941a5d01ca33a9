"""Hands and a sensible player for dominoes."""

from functools import cache
from random import Random
from typing import cast

from mystery_engine.dominoes.moves import Draw, Keep, Pass, Play, Return
from mystery_engine.dominoes.position import HAND, DominoesPosition
from mystery_engine.dominoes.tiles import TILES
from mystery_engine.game import Position, Reading, Setup
from mystery_engine.moves import Found, Missing, Move, Seat

# There are few different plays, and finding one is cheaper than making it.
_play = cache(Play)


class DominoesHands:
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

    def choose(self, position: Position) -> Reading:
        table, seat = cast(DominoesPosition, position), position.turn
        if seat is None:
            return (self._opening(table),)
        best, ends = None, table.open
        for held in self._hands[seat]:
            tile = TILES[held]
            one, other = tile.pictures
            if one in ends or other in ends:
                best = held
                # It takes the figure, and earns a bonus.
                if tile.special:
                    break
        if best is None:
            return table.offers()[:1]
        fits = table.fits(best)
        return (_play(seat, best, fits[0] if len(fits) > 1 else None),)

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

    def _opening(self, table: DominoesPosition) -> Move:
        for seat in self._youngest_first:
            for tile in self._hands[seat]:
                if TILES[tile].double:
                    return Play(seat, tile)
        # The only holder of a double has left: anybody opens with one from the pile.
        return Play(table.seated[0], next(tile for tile in self._pile if TILES[tile].double))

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
