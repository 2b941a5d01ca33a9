"""The end of a game of dominoes: how the match stands, and the hands laid open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import cast

from mystery_engine.dominoes.position import DominoesPosition
from mystery_engine.match import Match
from mystery_engine.phrase import say, say_n
from mystery_hardware.events import Button
from mystery_table.games.dominoes.looking_back import moments, turning_move
from mystery_table.games.dominoes.picture_lessons import before_play, picture_of
from mystery_table.games.dominoes.stages import OpenHands
from mystery_table.play.live_game import LiveGame
from mystery_table.play.party import Party, party_of
from mystery_table.play.tally import match_winners
from mystery_table.sound.line import Line, line
from mystery_table.store.tags import Tagged
from mystery_table.table.finished import Finished
from mystery_table.table.scene import Action, Navigator, Response, Scene, going_back, leading_to
from mystery_table.views import Board, GameView, Label, Note, Notice, Page, Tone
from mystery_table.words.narration import match_won_by


class FinishedDominoes(Finished):
    def __init__(self, game: LiveGame, navigator: Navigator) -> None:
        super().__init__(game, navigator.store.games, navigator)
        self._champions = self._result.champions
        self._can_look_back = bool(moments(game.match))

    def lines(self) -> Sequence[Line]:
        if self._pages[0] is not Page.SCORES:
            return super().lines()
        name, wins = self.game.setup.name, self.game.wins
        if self._champions:
            tally = [line(match_won_by(self._champions, self.game.setup), shown=True)]
        else:
            tally = [
                line(
                    say_n("{who} has won {n} game.", "{who} has won {n} games.", n, who=name(seat))
                )
                for seat, n in enumerate(wins, 1)
                if n and sum(wins) > 1
            ]
            whole = say("Three wins take the match. Press OK for the next game.")
            tally.append(line(whole, short=say("Press OK for the next game."), lesson=True))
        return (*tally, *super().lines())

    def actions(self) -> dict[Button, Action]:
        actions = super().actions()
        text = say("New match") if self._champions else say("Next game")
        if actions[Button.OK].label.key == "rematch":
            actions[Button.OK] = replace(actions[Button.OK], label=Label("rematch", text))
        if self._can_look_back and self._pages[0] is Page.SCORES:
            onward = actions[Button.RIGHT]
            party = party_of(self.game.uuid, self._navigator.store.preferences)
            more = replace(onward, settles=True)
            looking = partial(LookingBack, self.game, party, self, more)
            actions[Button.RIGHT] = Action(Label("hands", say("Show hands")), looking)
        return actions


class LookingBack(Scene):
    """Steps through a finished game, starting at the move that turned it."""

    game: LiveGame

    def __init__(self, game: LiveGame, party: Party, back: Scene, onward: Action) -> None:
        self.game, self._party, self._back, self._onward = game, party, back, onward
        self._moments = moments(game.match)
        self._turning = turning_move(self._moments, game.position.winners)
        self._show(self._turning)

    def _show(self, at: int) -> None:
        self._at = at % len(self._moments)
        moment, match = self._moments[self._at], self.game.match
        moves = (step.move for step in match.steps[: moment.at])
        ends = cast(DominoesPosition, moment.step.before).open_pictures
        self._board = Board(
            reduce(Match.then, moves, Match(match.opening)),
            moment.told,
            self._party.emblems,
            coaching=say("This move turned the game!") if self._at == self._turning else "",
            banner=say("{done} of {total}", done=self._at + 1, total=len(self._moments)),
            pictures_only=self._party.pictures_only,
            up=moment.seat,
            stage=OpenHands(moment.hands, ends, moment.tile),
        )

    def view(self) -> Board:
        return self._board

    def lines(self) -> Sequence[Line]:
        return [
            line(text, shown=True) for text in (self._board.coaching, self._board.prompt) if text
        ]

    def actions(self) -> dict[Button, Action]:
        return {
            Button.LEFT: Action(
                Label("earlier", say("Earlier")), partial(self._show, self._at - 1)
            ),
            Button.RIGHT: Action(Label("later", say("Later")), partial(self._show, self._at + 1)),
            Button.OK: self._onward,
            Button.UNDO: going_back(self._back),
        }


@dataclass
class Mixing(Scene):
    """Confirms a rematch, because a late press of OK that meant "draw" must not start one."""

    finished: LiveGame
    begin: Callable[[], Scene]
    back: Scene
    party: Party

    def __post_init__(self) -> None:
        self.game, self.wordless = self.finished, self.party.pictures_only

    def view(self) -> Notice | GameView:
        if self.wordless:
            return picture_of(before_play(self.finished)[-1], self.finished, self.party)
        return self._notice

    @property
    def _notice(self) -> Notice:
        game, lines = self.finished, [say("Turn all the tiles face down, and mix them.")]
        if not cast(DominoesPosition, game.position).hands:
            lines = [say("Mix the tiles face down and take five each."), say("Open with a double.")]
        if cast(DominoesPosition, game.position).figure:
            lines.append(say("Put the figure back."))
        title = say("New match") if match_winners(game.wins, game.position) else say("Next game")
        return Notice(title, tuple(lines), "figure")

    def lines(self) -> Sequence[Line]:
        return [
            *(line(text, shown=True) for text in self._notice.lines),
            line(say("Then press OK.")),
        ]

    def actions(self) -> dict[Button, Action]:
        start = Action(Label("start", say("Start")), self.begin, settles=True)
        return {Button.OK: start, Button.UNDO: going_back(self.back)}

    def on_piece(self, tagged: Tagged) -> Response:
        if tagged.game != self.finished.setup.game.id:
            return Note(say("That piece is not in this game."), tone=Tone.REFUSED)
        if cast(DominoesPosition, self.finished.position).hands:
            # A tap cannot start this game, since nobody has been told whose tiles to tap first.
            return Note(say("Mix them all first."), say("Then press OK."), spoken=True)
        # This refuses a tile that cannot open, while the players can still go back.
        self.finished.match.opening.readings(tagged.piece)
        board = self.begin()
        return leading_to(board, partial(board.on_piece, tagged))
