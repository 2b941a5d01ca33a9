"""Tracks where the tiles are, on the virtual table and in simulations."""

from collections.abc import Iterable
from random import Random
from typing import cast

from mystery_engine.dominoes.hands import known_tiles
from mystery_engine.dominoes.known_hands import KnownHands
from mystery_engine.dominoes.moves import Draw, Hold, Keep, Pass, Play, Redeal, Return
from mystery_engine.dominoes.position import HAND, DominoesPosition
from mystery_engine.dominoes.tiles import TILES
from mystery_engine.game import Position, Setup
from mystery_engine.moves import Found, Missing, Move, Seat
from mystery_table.bots import Hand
from mystery_table.games.dominoes.ghost.ghosts import is_ghost

_DOUBLES = frozenset(tile.id for tile in TILES.values() if tile.double)


class TileDealer:
    def __init__(self, setup: Setup, seed: str) -> None:
        self._dice = Random(seed)
        seats = setup.seats
        tiles, dealt = list(TILES), HAND * len(seats)
        self._dice.shuffle(tiles)
        while _DOUBLES.isdisjoint(tiles[:dealt]):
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
            tile = move.tile or self._hands[move.seat][-1]
            self._give_up(move.seat, tile)
            self._put_back(tile)
        elif not isinstance(move, (Pass, Keep, Hold)):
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


class KnownDealer(TileDealer):
    """A dealer for tiles that are tapped face down. It agrees with the referee's hands."""

    def __init__(self, setup: Setup, seed: str) -> None:
        super().__init__(setup, seed)
        self._youngest_first.sort(key=lambda seat: is_ghost(setup, seat))

    def next_tile(self, position: KnownHands) -> str | None:
        """Returns the tile to be tapped for a deal, or else the top of the pile."""
        held = self._hands[position.tapping] if position.tapping else []
        return next((one for one in held + self._pile[::-1] if not position.holder(one)), None)

    def follow(self, move: Move, after: Position) -> None:
        if isinstance(move, Redeal):
            for hand in self._hands.values():
                while hand:
                    self._put_back(hand.pop())
        super().follow(move, after)
        for seat in after.seated:
            hand, known = self._hands[seat], known_tiles(cast(KnownHands, after).hand(seat))
            for tile in known:
                if tile not in hand:
                    # Unknown tiles go last, because the last tile is the one that is swapped away.
                    hand.sort(key=lambda one: one not in known)
                    self._give_up(seat, tile)
                    hand.append(tile)
