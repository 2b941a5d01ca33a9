"""The game on the table: a match that is saved before anybody sees it change."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, reduce
from itertools import takewhile

from mystery_engine.game import Game, Position, Refusal, Setup
from mystery_engine.match import Entry, Late, Match, Undo
from mystery_engine.moves import BoxMove, Move
from mystery_engine.phrase import say
from mystery_engine.record import read_entry, read_record
from mystery_table.play.playable import playable
from mystery_table.play.tally import match_winners, wins_after, wins_before
from mystery_table.store.games import FinalScore, Games, Line, Origin, SavedGame
from mystery_table.store.tags import Tagged
from mystery_table.views import Outcome


class LiveGame:
    def __init__(self, games: Games, saved: SavedGame, game: Game) -> None:
        """Resumes a saved game. Raises `Malformed` or a `Refusal` if it cannot be replayed."""
        self._games = games
        self.id, self.uuid, self.box = saved.id, saved.uuid, saved.box
        self.match = Match.start(read_record(saved.header, catalog={game.id: game}).setup)
        # Seconds of play. Only the scenes of play add to it, so menus and power cuts do not count.
        self.played = saved.lines[-1].played if saved.lines else 0.0
        self._last_tapped: Tagged | None = None
        self._count = 0
        self._outcome = Outcome()
        self._joined: list[bool] = []
        # A long game repeats most of its lines.
        known: dict[str, Entry] = {}
        for line in saved.lines:
            if (entry := known.get(line.text)) is None:
                entry = known[line.text] = read_entry(line.text, self.setup)
            self.match = self.match.then(entry)
            self._note(entry, line.joined)

    @classmethod
    def begin(
        cls, games: Games, setup: Setup, origin: Origin, rematch_of: int | None = None
    ) -> "LiveGame":
        # Refuses a table that may not start before anything is saved.
        Match.start(setup)
        return cls(games, games.begin(setup, origin, rematch_of), setup.game)

    @property
    def setup(self) -> Setup:
        """With any late joiner, and each character where it now is."""
        return self.match.position.setup

    @property
    def position(self) -> Position:
        return self.match.position

    @cached_property
    def earlier_wins(self) -> tuple[int, ...]:
        return wins_before(self._games, self.id, self.setup)

    @property
    def wins(self) -> tuple[int, ...]:
        """Games won by each seat in this match, with this one once it is over."""
        return wins_after(self.earlier_wins, self.position)

    @property
    def last_gesture(self) -> list[Move | Late]:
        """What one UNDO would take back, latest first. News of the box is nobody's gesture."""
        gesture, made = [], False
        for entry, joined in zip(self.match.undoable(), reversed(self._joined), strict=False):
            gesture.append(entry)
            made = made or not isinstance(entry, BoxMove)
            if made and not joined:
                return gesture
        return []

    def saw(self, tagged: Tagged) -> None:
        """The first piece names the box. It may have been a stray, so two in a row outvote it."""
        if not tagged.box:
            return
        last, self._last_tapped = self._last_tapped, tagged
        if self.box is None or (last and last.box == tagged.box and last != tagged):
            self.box = tagged.box

    def undo(self) -> None:
        """Takes back one gesture. News of the box that came after it is still true, and stays."""
        if not (gesture := self.last_gesture):
            raise Refusal("undo", say("There is nothing to take back."), say("Play on."))
        entries: list[Entry] = [Undo()] * len(gesture)
        match = reduce(Match.then, entries, self.match)
        for news in reversed(list(takewhile(lambda entry: isinstance(entry, BoxMove), gesture))):
            with suppress(Refusal):
                match = match.then(news)
                entries.append(news)
        self.tell(entries)

    def tell(self, entries: Sequence[Entry]) -> None:
        """All of one gesture or none of it: raises a `Refusal` or `NotSaved`, changing nothing."""
        match, outcome = _refereed(self.match, entries)
        if not all(isinstance(entry, (Undo, BoxMove)) for entry in entries):
            match, timed = _refereed(match, self._clock_moves(match))
            outcome = outcome.then(timed)
        told = outcome.entries
        lines = [
            Line(str(entry), at > 0 and not isinstance(told[at - 1], Undo), self.played)
            for at, entry in enumerate(told)
        ]
        final = final_score(match, self.played, self.earlier_wins)
        self._games.append(self.id, self._count, lines, final, self.box)
        self.match, self._outcome = match, self._outcome.then(outcome)
        for entry, line in zip(told, lines, strict=True):
            self._note(entry, line.joined)

    def take_outcome(self) -> Outcome:
        """All that has been committed since the last call."""
        outcome, self._outcome = self._outcome, Outcome()
        return outcome

    def _clock_moves(self, match: Match) -> tuple[Move, ...]:
        clock = playable(self.setup).clock
        if clock is None or not clock.ends_round(self.position, match.position):
            return ()
        rounds = sum(clock.ends_round(step.before, step.after) for step in match.recent_steps())
        return clock.moves(match.position, self.played, rounds)

    def _note(self, entry: Entry, joined: bool) -> None:
        self._count += 1
        if isinstance(entry, Undo):
            self._joined.pop()
        else:
            self._joined.append(joined)


def _refereed(match: Match, entries: Sequence[Entry]) -> tuple[Match, Outcome]:
    steps, undone = [], []
    for entry in entries:
        before, match = match, match.then(entry)
        if isinstance(entry, Undo):
            undone.append(next(before.undoable()))
        elif isinstance(entry, Move) and match.last_step:
            steps.append(match.last_step)
    return match, Outcome(tuple(entries), tuple(steps), tuple(undone), match)


def final_score(match: Match, played: float, earlier_wins: Sequence[int] = ()) -> FinalScore | None:
    position = match.position
    if position.ending is None:
        return None
    ghosts = [player.ghost or "" for player in position.setup.players]
    return FinalScore(
        game=match.setup.game.id,
        players=[player.name for player in position.setup.players],
        scores=list(position.scores),
        winners=list(position.winners),
        ending=position.ending,
        corrected=match.corrected,
        moves=len(match.steps),
        seconds=round(played),
        ghosts=ghosts if any(ghosts) else [],
        match_won=list(match_winners(wins_after(earlier_wins, position), position)),
    )
