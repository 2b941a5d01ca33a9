"""What dominoes brings to the table's scenes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import cast

from mystery_engine.dominoes.moves import Draw, Pass
from mystery_engine.dominoes.phases import FigureTaken
from mystery_engine.dominoes.position import DominoesPosition
from mystery_engine.game import Player
from mystery_engine.match import Entry, Late, Match, Step, Undo
from mystery_engine.moves import Adjust, Finish
from mystery_engine.phrase import say
from mystery_hardware.events import Button
from mystery_table.games.dominoes.playing import PlayingDominoes
from mystery_table.play.live_game import LiveGame
from mystery_table.sound.tunes import Cue
from mystery_table.store.tags import Tagged
from mystery_table.table.game_scenes import Begin, GameScenes
from mystery_table.table.scene import Action, Navigator, Response, Scene, going_back, leading_to
from mystery_table.views import Label, Note, Notice, Tone

_CALLS = (Cue.SEAT_1, Cue.SEAT_2, Cue.SEAT_3, Cue.SEAT_4, Cue.SEAT_5)


class DominoesScenes(GameScenes):
    has_pictures_only = True

    def playing(self, game: LiveGame, navigator: Navigator) -> Scene:
        return PlayingDominoes(game, navigator)

    def rematch(
        self, finished: LiveGame, players: Sequence[Player], navigator: Navigator, begin: Begin
    ) -> Scene:
        return Mixing(finished, partial(begin, players), navigator.play(finished))

    def cue(self, step: Step, wordless: bool) -> Cue:
        if any(isinstance(event, FigureTaken) for event in step.after.happened):
            return Cue.FIGURE
        if wordless and isinstance(step.move, Draw):
            return Cue.DRAWN
        return _CALLS[step.after.turn - 1] if wordless and step.after.turn else Cue.ACCEPTED

    def recount(self, match: Match, move: Adjust) -> list[Entry]:
        position = cast(DominoesPosition, match.position)
        if position.over and isinstance(next(match.undoable()), Pass):
            # The correction may put a tile into the pile, after which nobody could have passed.
            return [Undo(), move, Finish()]
        if position.tiles[move.seat - 1] == -move.by:
            # Only a move can empty a hand, so the correction goes in before the last one.
            return [Late(move, 1)]
        return super().recount(match, move)


@dataclass
class Mixing(Scene):
    """OK means "draw" until a game of dominoes ends, so one press must not be the last of it."""

    finished: LiveGame
    begin: Callable[[], Scene]
    back: Scene

    def __post_init__(self) -> None:
        self.game = self.finished

    def view(self) -> Notice:
        lines = (say("Mix the tiles face down and take five each."), say("Open with a double."))
        return Notice(say("Rematch"), lines, "figure")

    def actions(self) -> dict[Button, Action]:
        start = Action(Label("start", say("Start")), self.begin, settles=True)
        return {Button.OK: start, Button.UNDO: going_back(self.back)}

    def on_piece(self, tagged: Tagged) -> Response:
        if tagged.game != self.finished.setup.game.id:
            return Note(say("That piece is not in this game."), tone=Tone.REFUSED)
        # Refuses a tile that cannot open, while the way back is still there.
        self.finished.match.opening.readings(tagged.piece)
        board = self.begin()
        return leading_to(board, partial(board.on_piece, tagged))
