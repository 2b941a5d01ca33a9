"""A game in play: a tap with one meaning is done, and one with several is asked about."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial

from mystery_engine.match import Entry
from mystery_engine.moves import Move
from mystery_engine.phrase import Text, say
from mystery_hardware.events import Button
from mystery_table.live_game import LiveGame
from mystery_table.scenes.choice import Choice
from mystery_table.scenes.scene import Action, Response, Scene, Ways
from mystery_table.store.tags import Tagged
from mystery_table.views import Board, Label, Note, Tone


class Playing(Scene):
    game: LiveGame

    def __init__(self, game: LiveGame, ways: Ways) -> None:
        self.game, self._ways = game, ways

    @abstractmethod
    def prompt(self) -> Text:
        """What to do now."""

    @abstractmethod
    def move_actions(self) -> dict[Button, Action]: ...

    @abstractmethod
    def play(self, piece: str) -> Response:
        """Acts on a piece of this game, whether it was tapped or chosen with the buttons."""

    def view(self) -> Board:
        return Board(self.game.match, self.prompt())

    def actions(self) -> dict[Button, Action]:
        return {**self.move_actions(), Button.UNDO: undoing(self.game, self._ways)}

    @property
    def opens_menu(self) -> bool:
        return True

    def on_time(self, seconds: float) -> Response:
        self.game.played += seconds
        return None

    def on_piece(self, tagged: Tagged) -> Response:
        if stray := self.stray(tagged):
            return stray
        if just_played(self.game, tagged.piece):
            return Note(say("That one is counted."))
        self.game.box = self.game.box or tagged.box
        return self.play(tagged.piece)

    def stray(self, tagged: Tagged) -> Note | None:
        setup = self.game.setup
        if tagged.game == setup.game.id and tagged.piece in setup.pieces:
            return None
        return Note(say("That piece is not in this game."), self.prompt(), Tone.REFUSED)

    def tell(self, entries: Sequence[Entry]) -> Scene:
        self.game.tell(entries)
        return self._ways.play(self.game)

    def offer(self, move: Move, text: Text, *, settles: bool = False) -> Action:
        return Action(Label(str(move), text), partial(self.tell, [move]), settles)

    def answer(self, entries: Sequence[Entry], text: Text, emblem: str = "") -> Action:
        return Action(Label(str(entries[-1]), text, emblem=emblem), partial(self.tell, entries))


class Question(Choice):
    """Which of its meanings a tap had. The clock runs on, as the players are still playing."""

    def on_time(self, seconds: float) -> Response:
        if self.game:
            self.game.played += seconds
        return None


def just_played(game: LiveGame, piece: str) -> bool:
    step = game.match.last_step
    return step is not None and piece in step.move.pieces


def undoing(game: LiveGame, ways: Ways) -> Action:
    def undo() -> Scene:
        game.undo()
        return ways.play(game)

    return Action(Label("undo", say("Undo")), undo)
