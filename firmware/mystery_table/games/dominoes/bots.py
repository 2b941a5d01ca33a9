"""A sensible player of dominoes, and a dealer."""

from collections.abc import Iterable
from functools import cache, partial
from typing import cast

from mystery_engine.dominoes import DOMINOES, moves
from mystery_engine.dominoes.hands import tapped_seats
from mystery_engine.dominoes.known_hands import KnownHands
from mystery_engine.dominoes.moves import Draw, Hold, Keep, Play, Redeal, Return
from mystery_engine.dominoes.phases import Bonus, Over
from mystery_engine.dominoes.position import DominoesPosition
from mystery_engine.dominoes.tiles import TILES
from mystery_engine.game import Position, Reading, Setup
from mystery_engine.moves import Move, Seat
from mystery_engine.phrase import say
from mystery_table.bots import Bots, Hand
from mystery_table.bots.simulation import FaceDown, Figures, Gestures, Played, Policies, Simulation
from mystery_table.games.dominoes.dealer import KnownDealer, TileDealer
from mystery_table.games.dominoes.ghost import strategy as ghost
from mystery_table.games.dominoes.ghost.ghosts import is_ghost

# There are few distinct plays, so caching them is faster than making them.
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


def as_a_ghost(level: str, position: Position, seat: Seat, hand: Hand) -> Reading | None:
    table = cast(DominoesPosition, position)
    move = ghost.choose(table, seat, hand.pieces, ghost.dice_for(table, hand.pieces), level)
    return (move,) if move else None


class KnownBots(Bots):
    """These bots tap their tiles face down whenever the table asks for that."""

    dealer: KnownDealer

    def choose(self, position: Position) -> Reading:
        table, seat = cast(KnownHands, position), position.turn
        if table.tapping:
            return (Hold(table.tapping, self.dealer.next_tile(table)),)
        held = [tile for one in table.seated for tile in self.dealer.held_by(one)]
        if seat is None and not any(TILES[tile].double for tile in held):
            return (Redeal(),)
        reading = super().choose(position)
        if seat not in tapped_seats(table.setup):
            # The ghost's strategy names the tile that it puts back, which this seat must not.
            return (Return(seat),) if seat and isinstance(reading[0], Return) else reading
        if reading and not isinstance(reading[0], Keep):
            return reading
        if isinstance(table.phase, Bonus):
            return (Return(seat, self.dealer.held_by(seat)[-1]),)
        return (Draw(seat, self.dealer.next_tile(table)),)


class DominoesSimulation(Simulation):
    # A seat can choose as a ghost of that level does, in a game that is otherwise unchanged.
    policies = DOMINOES.ghost_levels

    def bots(self, setup: Setup, seed: str, policies: Policies) -> Bots:
        if not (policies or tapped_seats(setup)):
            return Bots(TileDealer(setup, seed), choose)
        seated = {seat: one.ghost for seat, one in enumerate(setup.players, 1) if one.ghost}
        levels = seated | dict(policies)
        by_seat = {seat: partial(as_a_ghost, level) for seat, level in levels.items()}
        if tapped_seats(setup):
            return KnownBots(KnownDealer(setup, seed), choose, by_seat)
        return Bots(TileDealer(setup, seed), choose, by_seat)

    def gestures(self, move: Move) -> Gestures:
        face_down = move.tile if isinstance(move, moves.FaceDown) else None
        return Gestures((face_down,) if face_down else move.pieces)

    def face_down(self, bots: Bots, position: Position) -> Iterable[FaceDown]:
        if not isinstance(position, KnownHands) or not isinstance(bots.dealer, KnownDealer):
            return
        for seat in position.seated:
            if is_ghost(position.setup, seat):
                places = enumerate(position.hand(seat), 1)
                title = say("{who}'s tiles", who=position.setup.name(seat))
                yield FaceDown(title, tuple((str(n), t if t in TILES else None) for n, t in places))
        # A player whose hand is not known draws with a button.
        drawn = (position.tapping or position.turn) in tapped_seats(position.setup)
        if drawn or position.setup.rules.get("hands") == "known":
            yield FaceDown(say("Pile"), (("", bots.dealer.next_tile(position)),))

    def figures(self, played: Played) -> Figures:
        end = cast(DominoesPosition, played[-1][1])
        if isinstance(end.phase, Over) and end.phase.out and end.phase.out not in end.winners:
            return Figures("out, but the figure won")
        return super().figures(played)
