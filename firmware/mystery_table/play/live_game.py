"""The game on the table: a match that is saved before anybody sees it change."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, reduce
from itertools import chain, islice, takewhile

from mystery_engine.game import Game, Position, Refusal, Setup
from mystery_engine.match import Entry, Late, Match, Peek, Undo
from mystery_engine.moves import BoxMove, Found, Move
from mystery_engine.phrase import say
from mystery_engine.record import read_entry, read_record
from mystery_table.play.playable import playable
from mystery_table.play.tally import corrected_before, match_winners, wins_after, wins_before
from mystery_table.store.games import FinalScore, Games, Line, Origin, SavedGame
from mystery_table.store.tags import Tagged
from mystery_table.views import Outcome

# This many presses, each within this many seconds of the last, are probably a child's doing.
BURST, BURST_GAP = 6, 1.8
# The clock stops when nobody has touched the table for this many seconds.
LONGEST_WAIT = 120.0


class LiveGame:
    def __init__(self, games: Games, saved: SavedGame, game: Game) -> None:
        """Resumes a saved game. Raises `Malformed` or a `Refusal` if it cannot be replayed."""
        self._games = games
        self.id, self.uuid, self.box = saved.id, saved.uuid, saved.box
        self.match = Match.start(read_record(saved.header, catalog={game.id: game}).setup)
        # Only the scenes of play add to these seconds, so menus and power cuts do not count.
        self.played = saved.lines[-1].played if saved.lines else 0.0
        self._played_when_touched = self.played
        self._last_tapped: Tagged | None = None
        self._count = 0
        self._outcome = Outcome()
        # These are the saved lines of the entries that have not been undone.
        self._standing: list[Line] = []
        self._awaited: str | None = None
        # This is True during the gesture that starts the game.
        self.just_begun = False
        # A long game repeats most of its lines.
        known: dict[str, Entry] = {}
        for line in saved.lines:
            if (entry := known.get(line.text)) is None:
                entry = known[line.text] = read_entry(line.text, self.setup)
            self.match = self.match.then(entry)
            self._note(entry, line)

    @classmethod
    def begin(
        cls,
        games: Games,
        setup: Setup,
        origin: Origin,
        rematch_of: int | None = None,
        settled: Sequence[Move] = (),
    ) -> "LiveGame":
        """`settled` is saved with the set-up, so that no power cut can come between them."""
        # This raises a `Refusal` for a bad set-up before anything is saved.
        reduce(Match.then, settled, Match.start(setup))
        lines = [Line(str(move), False, 0) for move in settled]
        game = cls(games, games.begin(setup, origin, rematch_of, lines), setup.game)
        game.just_begun = True
        return game

    @property
    def setup(self) -> Setup:
        """Returns the present set-up, with any late joiner and any character handed on."""
        return self.match.position.setup

    @property
    def position(self) -> Position:
        return self.match.position

    @property
    def just_moved(self) -> bool:
        """Returns whether the gesture that is being handled has made a new move."""
        return bool(self._outcome.steps)

    @cached_property
    def earlier_wins(self) -> tuple[int, ...]:
        return wins_before(self._games, self.id, self.setup)

    @cached_property
    def match_corrected(self) -> bool:
        return corrected_before(self._games, self.id, self.setup)

    @property
    def wins(self) -> tuple[int, ...]:
        """Returns each seat's wins in this match, including this game once it is over."""
        return wins_after(self.earlier_wins, self.position)

    @property
    def is_between_games(self) -> bool:
        """Returns whether this game is over, with a tally of wins that the next would carry on."""
        if not self.position.over:
            return False
        if playable(self.setup).wins_in_a_match:
            return any(self.wins) and not match_winners(self.wins, self.position)
        return any(self.earlier_wins) or bool(self.position.summary().get("next"))

    @property
    def last_gesture(self) -> list[Move | Late]:
        """Returns what one UNDO would take back, latest first."""
        gesture = []
        for entry, line in self._undoable():
            gesture.append(entry)
            if not line.joined:
                return gesture
        return []

    @property
    def turned_up(self) -> set[str]:
        """Returns the pieces that the players say they have found, whatever their box says."""
        standing = self._undoable()
        return {one.piece for one, line in standing if isinstance(one, Found) and not line.joined}

    @property
    def burst(self) -> list[list[Move]]:
        """Returns the gestures of any run of quick presses that has just happened, latest first."""
        gestures: list[list[Move]] = [[]]
        incidental, later = playable(self.setup).incidental, None
        made = zip(self.match.undoable(), self.match.recent_steps(), strict=False)
        for (entry, (before, move, _)), line in zip(made, reversed(self._standing), strict=False):
            pressed = entry is move and (isinstance(move, incidental) or move in before.offers())
            if not pressed or (later is not None and later - line.played > BURST_GAP):
                break
            gestures[-1].append(move)
            later = line.played
            if not line.joined:
                gestures.append([])
        return gestures[:-1] if len(gestures) > BURST else []

    def run_clock(self, seconds: float) -> None:
        left = self._played_when_touched + LONGEST_WAIT - self.played
        self.played += max(0, min(seconds, left))

    def touched(self) -> None:
        """Notes that the players are still at the table."""
        self._played_when_touched = self.played

    def take_back_break(self) -> None:
        """Takes the time since the last touch off the clock, because the players were away."""
        self.played = self._played_when_touched

    def await_piece(self, piece: str) -> None:
        """If this piece is played next, one UNDO takes back both it and the last gesture."""
        self._awaited = piece

    def saw(self, tagged: Tagged) -> None:
        """The first piece decides the box. It may be a stray, so two in a row overrule it."""
        if not tagged.box:
            return
        last, self._last_tapped = self._last_tapped, tagged
        if self.box is None or (last and last.box == tagged.box and last != tagged):
            self.box = tagged.box

    def undo(self) -> None:
        """Takes back one gesture, or a burst. What the box has reported since then still holds."""
        if not (gesture := [*chain(*self.burst)] or self.last_gesture):
            raise Refusal("undo", say("There is nothing to take back."), say("Play on."))
        match, outcome = _refereed(self.match, [Undo()] * len(gesture))
        if any(isinstance(entry, Late) for entry in gesture):
            # A correction may have undone the clock's moves, so the clock is asked again.
            match, outcome = _refereed(match, self._clock_entries(match, 1), outcome)
        since = takewhile(lambda entry: isinstance(entry, BoxMove), gesture[:-1])
        for news in reversed(list(since)):
            with suppress(Refusal):
                match, outcome = _refereed(match, [news], outcome)
        joined = [not isinstance(entry, Undo) for entry in outcome.entries]
        self._commit(match, replace(outcome, took_back=True), joined)

    def apply(self, entries: Sequence[Entry]) -> None:
        """Commits all of a gesture's entries, or none if it raises `Refusal` or `NotSaved`."""
        match, outcome = _refereed(self.match, entries)
        moves = [step.move for step in outcome.steps if not isinstance(step.move, BoxMove)]
        reach = len(moves) + sum(entry.count + 1 for entry in entries if isinstance(entry, Late))
        # The clock's moves are added only once. A repeated correction already includes them.
        with suppress(Refusal):
            match, outcome = _refereed(match, self._clock_entries(match, reach), outcome)
        awaited = any(self._awaited in move.pieces for move in moves)
        joined = [awaited, *(not isinstance(entry, (Undo, Peek)) for entry in outcome.entries)]
        self._commit(match, outcome, joined)

    def apply_box_news(self, moves: Sequence[Move]) -> None:
        """These are no player's gesture, so they are joined to the last one and UNDO skips them."""
        self._commit(*_refereed(self.match, moves), [True] * len(moves))

    def take_outcome(self) -> Outcome:
        """Returns all that has been committed since the last call."""
        outcome, self._outcome = self._outcome, Outcome()
        self.just_begun = False
        return outcome

    def _undoable(self) -> Iterator[tuple[Move | Late, Line]]:
        return zip(self.match.undoable(), reversed(self._standing), strict=False)

    def _commit(self, match: Match, outcome: Outcome, joined: Sequence[bool]) -> None:
        told = outcome.entries
        lines = [Line(str(entry), joined[at], self.played) for at, entry in enumerate(told)]
        final = final_score(match, self.played, self.earlier_wins, self.match_corrected)
        self._games.append(self.id, self._count, lines, final, self.box)
        self.match, self._outcome, self._awaited = match, self._outcome.then(outcome), None
        self.touched()
        for entry, line in zip(told, lines, strict=True):
            self._note(entry, line)

    def _clock_entries(self, match: Match, reach: int) -> list[Entry]:
        """Returns the clock's moves for a round that ended within the latest `reach` steps."""
        if (clock := playable(self.setup).clock) is None:
            return []
        ends = (clock.ends_round(step.before, step.after) for step in match.recent_steps())
        for ago, step in enumerate(islice(match.recent_steps(), reach)):
            if next(ends):
                played = self._standing[-ago:][0].played if ago and self._standing else self.played
                moves = clock.moves(step.after, played, 1 + sum(ends))
                return [Late(move, ago) if ago else move for move in moves]
        return []

    def _note(self, entry: Entry, line: Line) -> None:
        self._count += 1
        if isinstance(entry, Undo):
            self._standing.pop()
        elif not isinstance(entry, Peek):
            self._standing.append(line)


def _refereed(
    match: Match, entries: Sequence[Entry], so_far: Outcome | None = None
) -> tuple[Match, Outcome]:
    steps, undone = [], []
    for entry in entries:
        before, match = match, match.then(entry)
        if isinstance(entry, Undo):
            undone.append(next(before.undoable()))
        elif isinstance(entry, Move) and match.last_step:
            steps.append(match.last_step)
    outcome = Outcome(tuple(entries), tuple(steps), tuple(undone), match)
    return match, so_far.then(outcome) if so_far else outcome


def final_score(
    match: Match, played: float, earlier_wins: Sequence[int] = (), match_corrected: bool = False
) -> FinalScore | None:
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
        together=playable(match.setup).cooperative,
        spare=list(playable(match.setup).spare_hands(position)),
        match_corrected=match_corrected,
    )
