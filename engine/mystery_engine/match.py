"""A game as one value: its set-up, every entry so far, and the moves that still stand."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple, TypeAlias

from mystery_engine.game import Position, Refusal, Setup
from mystery_engine.moves import CORRECTIONS, Finish, Move, SeatMove
from mystery_engine.phrase import say

# All of a game's late entries together may cause this many moves to be refereed again. A real slip
# needs a handful. Without a limit, a short record could cost minutes and gigabytes.
MAX_REFEREED_AGAIN = 10_000


@dataclass(frozen=True)
class Undo:
    """Takes back the last entry that still stands."""

    def __str__(self) -> str:
        return "undo"


@dataclass(frozen=True)
class Peek:
    """Notes that the table has shown a secret. It changes no position, and no undo reaches it."""

    def __str__(self) -> str:
        return "peek"


@dataclass(frozen=True)
class Late:
    """A move that belongs `count` moves back, such as a forgotten end of turn.

    The moves since then are refereed again, each for the seat whose turn it then is.
    """

    move: Move
    count: int

    def __str__(self) -> str:
        return f"{self.move} before {self.count}"


Entry: TypeAlias = Move | Undo | Peek | Late
_CORRECTING = (Late, *CORRECTIONS)


class Step(NamedTuple):
    """A move that stands, with the positions on either side of it."""

    before: Position
    move: Move
    after: Position


# The links below compare by identity: comparing or printing a thousand of them would recurse.
@dataclass(frozen=True, eq=False, repr=False, slots=True)
class _Trail:
    step: Step
    earlier: "_Trail | None"


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class _Standing:
    entry: Move | Late
    trail: _Trail
    earlier: "_Standing | None"


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class _Log:
    entry: Entry
    earlier: "_Log | None"


@dataclass(frozen=True, eq=False, slots=True)
class Match:
    opening: Position
    _standing: _Standing | None = None
    _log: _Log | None = None
    _refereed_again: int = 0
    # This is True after a peek, or once a move that revealed a secret has been taken back.
    spoiled: bool = False

    @classmethod
    def start(cls, setup: Setup) -> "Match":
        return cls(setup.game.start(setup))

    @property
    def setup(self) -> Setup:
        return self.opening.setup

    @property
    def position(self) -> Position:
        return self._standing.trail.step.after if self._standing else self.opening

    @property
    def entries(self) -> list[Entry]:
        """Returns the record's lines in order, including undos and undone moves."""
        return list(self.recent_entries())[::-1]

    @property
    def ends_in_a_move(self) -> bool:
        """Returns False if the latest entry is an undo or a peek, or there is none."""
        return isinstance(next(self.recent_entries(), None), (Move, Late))

    @property
    def steps(self) -> list[Step]:
        """Returns the steps that have not been undone, from the first move."""
        return list(self.recent_steps())[::-1]

    @property
    def last_step(self) -> Step | None:
        return next(self.recent_steps(), None)

    @property
    def corrections(self) -> list[Move | Late]:
        """Returns the corrections that stand, whether or not an undo could still reach them."""
        return [entry for entry in self._standing_entries() if isinstance(entry, _CORRECTING)]

    @property
    def corrected(self) -> bool:
        return self.spoiled or bool(self.corrections)

    @property
    def scores_corrected(self) -> bool:
        """Returns whether the game was corrected in any way other than being ended early."""
        return self.spoiled or self.corrections not in ([], [Finish()])

    def recent_entries(self) -> Iterator[Entry]:
        """Yields the entries, latest first."""
        link = self._log
        while link:
            yield link.entry
            link = link.earlier

    def recent_steps(self) -> Iterator[Step]:
        """Yields the steps, latest first."""
        link = self._standing.trail if self._standing else None
        while link:
            yield link.step
            link = link.earlier

    def undoable(self) -> Iterator[Move | Late]:
        """Yields the entries in the order in which undos would take them back."""
        entries = self._standing_entries()
        return takewhile(lambda entry: not (isinstance(entry, Move) and entry.permanent), entries)

    def public(self) -> "Match":
        """Returns the match as onlookers may know it. All that leaves the table is made from this.

        It can be shown, but not played on. Until it ends, a game with secrets leaves out undone
        moves, because they may name a piece that is hidden again.
        """
        secrets = self.setup.game.secrets
        if secrets is None or self.position.over or not secrets.kept(self.setup):
            return self
        opening = secrets.public_position(self.opening)
        trail: _Trail | None = None
        standing, log = None, None
        for _, move, after in self.steps:
            position, told = secrets.public_position(after), secrets.public_move(move, after)
            if told is not None:
                trail = _Trail(Step(trail.step.after if trail else opening, told, position), trail)
                standing, log = _Standing(told, trail, standing), _Log(told, log)
            elif trail and standing:
                # A secret move's public effects are shown as part of the move before it.
                trail = _Trail(trail.step._replace(after=position), trail.earlier)
                standing = replace(standing, trail=trail)
            else:
                opening = position
        return Match(opening, standing, log)

    def then(self, entry: Entry) -> "Match":
        """Returns the match after one more entry, or raises a `Refusal`."""
        standing, again, spoiled = self._standing, self._refereed_again, self.spoiled
        trail = standing.trail if standing else None
        if isinstance(entry, Undo):
            if standing is None or (last := next(self.undoable(), None)) is None:
                raise Refusal("undo", say("There is nothing to take back."), say("Play on."))
            secrets, standing = self.setup.game.secrets, standing.earlier
            # Nothing can be done with a secret in a game that is still over.
            if secrets and not (standing and standing.trail.step.after.over):
                move = last.move if isinstance(last, Late) else last
                spoiled = spoiled or secrets.gives_away(move, self.position)
        elif isinstance(entry, Peek):
            spoiled = True
        elif isinstance(entry, Late):
            if (again := again + entry.count) > MAX_REFEREED_AGAIN:
                why = say("This game has been corrected too often to go back again.")
                raise Refusal("undo", why, say("Play on."))
            standing = _Standing(entry, self._with_late_move(trail, entry), standing)
        else:
            standing = _Standing(entry, self._extended(trail, entry), standing)
        return Match(self.opening, standing, _Log(entry, self._log), again, spoiled)

    def _standing_entries(self) -> Iterator[Move | Late]:
        link = self._standing
        while link:
            yield link.entry
            link = link.earlier

    def _extended(self, trail: _Trail | None, move: Move) -> _Trail:
        before = trail.step.after if trail else self.opening
        return _Trail(Step(before, move, before.after(move)), trail)

    def _with_late_move(self, trail: _Trail | None, late: Late) -> _Trail:
        redo = []
        for _ in range(late.count):
            if trail is None:
                raise Refusal(
                    "undo", say("The game is not that long yet."), say("Go back fewer moves.")
                )
            redo.append(trail.step.move)
            trail = trail.earlier
        trail = self._extended(trail, late.move)
        for move in reversed(redo):
            turn = trail.step.after.turn
            if isinstance(move, SeatMove) and move.in_turn and turn is not None:
                move = replace(move, seat=turn)
            trail = self._extended(trail, move)
        return trail
