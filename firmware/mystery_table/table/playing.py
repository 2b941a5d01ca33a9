"""A game in play. A tap with one meaning is played, and one with several is asked about."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from mystery_engine.match import Entry, Undo
from mystery_engine.moves import BoxMove, Move
from mystery_engine.phrase import Text, say
from mystery_hardware.events import Button
from mystery_table.play.live_game import BURST, LiveGame
from mystery_table.play.missing_pieces import follow_box, settle
from mystery_table.play.party import party_of
from mystery_table.play.playable import playable
from mystery_table.sound.line import Line, line
from mystery_table.store.tags import Tagged
from mystery_table.table.choice import Choice
from mystery_table.table.help import how_to_play
from mystery_table.table.scene import Action, Awaited, Navigator, Response, Scene, leading_to
from mystery_table.table.undoing import MANY_PRESSES, undoing
from mystery_table.views import Board, Label, Menu, Note, Tone
from mystery_table.words.game_words import words_of

_ANSWERING = (Button.LEFT, Button.RIGHT, Button.OK)


class Playing(Scene):
    game: LiveGame
    # Each note is shown when a gesture ends in its move.
    announcements: Mapping[Move, Note] = {}

    def __init__(self, game: LiveGame, navigator: Navigator) -> None:
        self.game, self._navigator = game, navigator
        self.party = party_of(game.uuid, navigator.store.preferences)
        self.wordless = self.party.pictures_only
        # Until a rematch's first move, UNDO goes back, in case OK was pressed once too often.
        fresh = not game.last_gesture and navigator.store.games.rematch_of(game.id)
        self._last_result = navigator.last_result(self) if fresh else None
        self._coaching = words_of(game.setup.game).coaching(game.match) if self.party.guided else ""

    @abstractmethod
    def prompt(self) -> Text:
        """Says what to do now."""

    @abstractmethod
    def move_actions(self) -> dict[Button, Action]: ...

    @abstractmethod
    def play(self, piece: str) -> Response:
        """Acts on a piece of this game, whether it was tapped or chosen with the buttons."""

    def banner(self) -> Text:
        return ""

    def view(self) -> Board:
        return Board(
            self.game.match,
            self.prompt(),
            emblems=self.party.emblems,
            coaching=self._coaching,
            banner=self.banner(),
            pictures_only=self.wordless,
        )

    def lines(self) -> Sequence[Line]:
        # It stays on the screen for as long as it applies, but is heard only once.
        return [line(self._coaching, short="", shown=True)] if self._coaching else ()

    def actions(self) -> dict[Button, Action]:
        undo = self._last_result or undoing(self.game, self._navigator)
        return {Button.UNDO: undo, Button.LEFT: self.helping()} | self.move_actions()

    def helping(self) -> Action:
        return Action(Label("help", say("Help")), partial(how_to_play, self, self._navigator))

    @property
    def awaited(self) -> Awaited:
        return Awaited(playable(self.game.setup), tuple(self.game.setup.pieces.values()))

    @property
    def opens_menu(self) -> bool:
        return True

    def on_time(self, seconds: float) -> Response:
        self.game.run_clock(seconds)
        return None

    def on_piece(self, tagged: Tagged) -> Response:
        if stray := self.stray(tagged):
            return stray
        if just_played(self.game, tagged.piece):
            return Note(say("That one is counted."))
        self.game.saw(tagged)
        if not tagged.box:
            # A piece that is chosen or shown has turned up, just as one that is tapped has.
            settle(Tagged(self.game.box or "", tagged.game, tagged.piece), self._navigator.store)
        if (scene := self._hear_from_box()) is self:
            return self.play(tagged.piece)
        if isinstance(scene, Playing):
            return leading_to(scene, partial(scene.on_piece, tagged))
        return scene

    def stray(self, tagged: Tagged, instead: Text | None = None) -> Note | None:
        setup = self.game.setup
        if tagged.game == setup.game.id and tagged.piece in setup.pieces:
            return None
        return Note(say("That piece is not in this game."), instead or self.prompt(), Tone.REFUSED)

    def apply(self, entries: Sequence[Entry]) -> Response:
        self.game.apply(entries)
        scene, step = self._navigator.play(self.game), self.game.match.last_step
        news = self.announcements.get(step.move) if step else None
        if not news and self.game.burst:
            news = replace(MANY_PRESSES, spoken=len(self.game.burst) == BURST)
        return (scene, news) if news else scene

    def _hear_from_box(self) -> Scene:
        """Returns a new scene if there was news, since a lost tile can change a ghost's plan."""
        before = self.game.match
        follow_box(self.game, self._navigator.store, self._navigator.party_preferences)
        return self if self.game.match is before else self._navigator.play(self.game)

    def offer(self, move: Move, text: Text, *, settles: bool = False) -> Action:
        def make() -> Response:
            if (scene := self._hear_from_box()) is self:
                return self.apply([move])
            return leading_to(scene, partial(self.apply, [move]))

        return Action(Label(str(move), text), make, settles)

    def answer(self, entries: Sequence[Entry], text: Text, emblem: str = "") -> Action:
        return Action(Label(str(entries[-1]), text, emblem=emblem), partial(self.apply, entries))


class Question(Choice):
    """Asks what a tap meant. The clock runs on, because the players are still playing."""

    def view(self) -> Menu:
        return replace(super().view(), cursor=-1) if self._direct else super().view()

    def lines(self) -> Sequence[Line]:
        """How to answer is said only the first time."""
        return line(self._title, shown=True), line(self._hint, short="", shown=True, lesson=True)

    def actions(self) -> dict[Button, Action]:
        if not self._direct:
            return super().actions()
        settling = (replace(answer, settles=True) for answer in self._answers)
        answers = dict(zip(_ANSWERING, settling, strict=False))
        return answers | {Button.UNDO: super().actions()[Button.UNDO]}

    def on_piece(self, tagged: Tagged) -> Response:
        """Refuses the next piece, or the one in question would lie on the table uncounted."""
        if self._on_piece or self._piece is None:
            return super().on_piece(tagged)
        if tagged.piece == self._piece.id:
            return None
        instead = say("Or press UNDO to take {piece} back.", piece=self._piece.name)
        return Note(say("Answer this first."), instead, Tone.REFUSED)

    @property
    def _direct(self) -> bool:
        """Returns whether there are enough buttons to give each answer its own."""
        return len(self._answers) <= len(_ANSWERING)

    def on_time(self, seconds: float) -> Response:
        if self.game:
            self.game.run_clock(seconds)
        return None


def without_last_move(game: LiveGame) -> list[Entry]:
    """Undoes a tap's own move, and repeats the moves that it implied, such as a chase's end.

    Whatever follows is then one gesture with those, and one UNDO takes back all of it.
    """
    gesture = game.last_gesture
    return [*(Undo() for _ in gesture), *reversed(gesture[1:])]


def just_played(game: LiveGame, piece: str) -> bool:
    moves = (step.move for step in game.match.recent_steps())
    return piece in next((move.pieces for move in moves if not isinstance(move, BoxMove)), ())
