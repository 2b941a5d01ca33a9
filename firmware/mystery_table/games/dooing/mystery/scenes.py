"""The story's slides, and the open notebook."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import cast

from mystery_engine.dooing.cards import Kind, of_kind
from mystery_engine.dooing.mystery.moves import CrossOff
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.phrase import Text, say
from mystery_hardware.events import Button
from mystery_table.games.dooing.mystery.lines import of_slide
from mystery_table.games.dooing.mystery.notebook import SuspectNotes, notebook_of
from mystery_table.games.dooing.mystery.views import OpenNotebook, Slide
from mystery_table.play.live_game import LiveGame
from mystery_table.play.playable import playable
from mystery_table.sound.line import Line, line
from mystery_table.store.tags import Tagged
from mystery_table.table.playing import just_played
from mystery_table.table.scene import GO_ON, Action, Awaited, Response, Scene, leading_to
from mystery_table.views import GameView, Label, Note, Tone

# Spoken.
_HOW_TO_NAME = say("Tap a suspect's card, or choose with the buttons.")


class Slides(Scene):
    """OK turns them. They hold nothing up: a tapped card goes straight to the scene behind."""

    game: LiveGame

    def __init__(self, game: LiveGame, slides: Sequence[Slide], then: Scene) -> None:
        self.game, self._slides, self._then, self._at = game, slides, then, 0

    def view(self) -> GameView:
        slide = self._slides[self._at]
        return GameView(self.game.setup.game, slide.name, slide)

    def actions(self) -> dict[Button, Action]:
        go_on = Label(GO_ON, say("Go on"))
        actions = {Button.OK: Action(go_on, partial(self._turn, 1), settles=True)}
        if self._at:
            previous = Label("previous", say("Previous"))
            actions[Button.LEFT] = Action(previous, partial(self._turn, -1))
        if self._at + 1 < len(self._slides):
            actions[Button.RIGHT] = Action(Label("skip", say("Skip")), lambda: self._then)
        if undo := self._then.actions().get(Button.UNDO):
            actions[Button.UNDO] = undo
        return actions

    def lines(self) -> Sequence[Line]:
        return tuple(of_slide(self._slides[self._at]))

    def on_piece(self, tagged: Tagged) -> Response:
        if self.game.position.over or just_played(self.game, tagged.piece):
            return None
        return leading_to(self._then, partial(self._then.on_piece, tagged))

    def on_time(self, seconds: float) -> Response:
        self.game.played += 0 if self.game.position.over else seconds
        return None

    @property
    def awaited(self) -> Awaited | None:
        return self._then.awaited

    @property
    def music(self) -> Path | None:
        return self._then.music

    @property
    def opens_menu(self) -> bool:
        return True

    def _turn(self, by: int) -> Response:
        if self._at + by == len(self._slides):
            return self._then
        self._at += by
        return None


class Pointing(Scene):
    """The notebook, with one suspect pointed at: by the buttons, a touch or the suspect's card."""

    game: LiveGame

    def __init__(
        self,
        game: LiveGame,
        deed: Callable[[SuspectNotes], Action | None],
        undo: Action,
        question: Text = "",
    ) -> None:
        self.game, self._deed, self._undo, self._question = game, deed, undo, question
        open_questions = (at for at, one in enumerate(self._suspects) if not one.crossed_off)
        self._cursor = next(open_questions, 0)

    @property
    def position(self) -> MysteryPosition:
        return cast(MysteryPosition, self.game.position)

    @property
    def _suspects(self) -> tuple[SuspectNotes, ...]:
        return notebook_of(self.position).suspects

    def view(self) -> GameView:
        opened = OpenNotebook(notebook_of(self.position), self._cursor, self._question)
        return GameView(self.game.setup.game, "question" if self._question else "notebook", opened)

    def actions(self) -> dict[Button, Action]:
        actions = {
            Button.LEFT: Action(Label("previous", say("Previous")), partial(self._move, -1)),
            Button.RIGHT: Action(Label("next", say("Next")), partial(self._move, 1)),
            Button.UNDO: self._undo,
        }
        deed = self._deed(self._suspects[self._cursor])
        return actions | ({Button.OK: deed} if deed else {})

    def on_pick(self, key: str) -> Response:
        """A touch only points, since a line is thin and naming the wrong suspect loses."""
        suspects = self.position.inquiry.case.suspects
        self._cursor = suspects.index(key) if key in suspects else self._cursor
        return None

    def on_time(self, seconds: float) -> Response:
        self.game.played += seconds
        return None

    def _move(self, by: int) -> None:
        self._cursor = (self._cursor + by) % len(self._suspects)


class NamingSuspect(Pointing):
    """A question that a suspect's card answers: the Accusation's, or the conference's."""

    def lines(self) -> Sequence[Line]:
        return line(self._question, shown=True), line(_HOW_TO_NAME, short="")

    def on_piece(self, tagged: Tagged) -> Response:
        ours = tagged.game == self.game.setup.game.id
        suspect = next((one for one in self._suspects if ours and one.id == tagged.piece), None)
        if suspect is None:
            return Note(self._question, _HOW_TO_NAME)
        if deed := self._deed(suspect):
            return deed.do()
        why = say("{card} has been cleared.", card=suspect.face.name)
        return Note(why, say("Choose another suspect."), Tone.REFUSED, "M8")

    @property
    def awaited(self) -> Awaited:
        return Awaited(playable(self.game.setup), of_kind(self.position.deck, Kind.NPC))

    @property
    def opens_menu(self) -> bool:
        return True


class Browsing(Pointing):
    """The notebook in the middle of a game. OK crosses off, and a tapped card is played."""

    def __init__(self, game: LiveGame, board: Callable[[], Scene]) -> None:
        super().__init__(game, self._crossing, Action(Label("back", say("Back")), board))
        self._board = board

    def on_piece(self, tagged: Tagged) -> Response:
        if tagged.piece in self.position.npcs:
            return self.on_pick(tagged.piece)
        board = self._board()
        return leading_to(board, partial(board.on_piece, tagged))

    def _crossing(self, suspect: SuspectNotes) -> Action | None:
        if suspect.settled:
            return None
        move = CrossOff(suspect.id)
        text = say("Rub out") if suspect.crossed_off else say("Cross off")
        return Action(Label(str(move), text), partial(self.game.apply, [move]), settles=True)
