"""The virtual table's players: their dealt hands, and which of them are bots."""

from collections.abc import Iterable

from mystery_engine.game import Position
from mystery_engine.match import Match, Step
from mystery_engine.moves import Move, Seat, SeatMove
from mystery_table.bots.simulation import FaceDown, simulation_of
from mystery_table.virtual.bot_games import deal_bots


class Seats:
    def __init__(self, match: Match, seed: str) -> None:
        self._seed = seed
        self.bots: set[Seat] = set(match.setup.seats[1:])
        self._table = deal_bots(match.setup, seed)
        self._followed: list[Step] = []
        self._match = Match(match.opening)
        self._next: Move | None = None
        self.follow(match)

    def follow(self, match: Match) -> None:
        """Brings the hands up to date. After an undo they are dealt again from the same seed."""
        if match is self._match:
            return
        steps, known = match.steps, len(self._followed)
        if known and (len(steps) < known or steps[known - 1] is not self._followed[-1]):
            self._table, known = deal_bots(match.setup, self._seed), 0
        for step in steps[known:]:
            self._table.dealer.follow(step.move, step.after)
        self._followed, self._match, self._next = steps, match, None

    def held_by(self, seat: Seat) -> list[str]:
        return self._table.dealer.held_by(seat)

    def face_down(self) -> Iterable[FaceDown]:
        position = self._match.position
        return simulation_of(position.setup.game).face_down(self._table, position)

    def next_move(self) -> Move:
        self._next = self._next or self.bots_choice(self._match.position)
        return self._next

    def bots_choice(self, position: Position) -> Move:
        """Returns a sensible player's move. The table asks about any moves that it implies."""
        return self._table.choose(position)[-1]

    @property
    def bots_are_up(self) -> bool:
        """A move that is the whole gang's is left to a person, if there is one."""
        everybody = self.bots.issuperset(self._match.setup.seats)
        return self.mover in self.bots or (everybody and not self._match.position.over)

    @property
    def mover(self) -> Seat | None:
        """Returns who acts next. Unlike the referee, this knows who holds a double or Acquittal."""
        move = None if self._match.position.over else self.next_move()
        return move.seat if isinstance(move, SeatMove) else None
