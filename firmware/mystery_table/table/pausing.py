"""A game whose players are away: its clock is stopped, and no tap counts."""

from collections.abc import Sequence
from functools import partial

from mystery_engine.phrase import Text, say, say_n
from mystery_hardware.events import Button
from mystery_table.play.live_game import LiveGame
from mystery_table.sound.line import Line, line
from mystery_table.store.tags import Tagged
from mystery_table.table.choice import Choice
from mystery_table.table.scene import Action, Navigator, Response, Scene
from mystery_table.views import Label, Note, Notice, Tone

NOT_PLAYED = say("The piece that woke the table was not played.")


class Paused(Scene):
    """It shows no names, because whoever wakes it may be a stranger."""

    game: LiveGame

    def __init__(self, game: LiveGame, back: Scene, navigator: Navigator, *, asked: bool) -> None:
        """`asked` is True if the players paused, and False if the table found them gone."""
        self.game, self._back, self._navigator, self.asked = game, back, navigator, asked
        self.wordless, self._tapped = back.wordless, False
        stopped = say("The clock is stopped, and taps do not count.")
        self._view = Notice(say("Paused"), (without_names(game), stopped), "pause")

    def view(self) -> Notice:
        return self._view

    def lines(self) -> Sequence[Line]:
        return [line(say("Paused. Press OK to carry on."), shown=True)] if self.asked else ()

    def actions(self) -> dict[Button, Action]:
        clear = partial(asking_to_put_away, self.game, self._navigator, self, self)
        return {
            Button.LEFT: Action(Label("clear", say("New game")), clear),
            Button.OK: Action(Label("resume", say("Carry on")), self._resume, settles=True),
        }

    @property
    def opens_menu(self) -> bool:
        return True

    def on_piece(self, tagged: Tagged) -> Response:
        self._tapped = not self.game.position.over
        instead = say("If this is your game, press OK and tap it again.")
        return Note(say("That tap did not count."), instead, Tone.REFUSED)

    def _resume(self) -> Response:
        return self._back, Note(say("Welcome back!"), NOT_PLAYED if self._tapped else "", Tone.GOOD)


def without_names(game: LiveGame) -> Text:
    """Describes a game well enough for its players to know it."""
    progress = say_n("{n} move", "{n} moves", len(game.match.steps))
    if game.is_between_games:
        progress = say("wins {tally}", tally="\N{EN DASH}".join(map(str, game.wins)))
    players = say_n("{n} player", "{n} players", len(game.setup.players))
    title = game.setup.game.title
    return say("{game}: {players}, {moves}", game=title, players=players, moves=progress)


def asking_to_put_away(game: LiveGame, navigator: Navigator, board: Scene, back: Scene) -> Scene:
    """UNDO cannot take this back, so a game or a match under way asks first."""

    def put_away() -> Scene:
        home = navigator.put_away(game)
        if not isinstance(board, Paused):
            return home
        # Whoever clears a paused game is taken for a new party.
        navigator.party_preferences.end()
        return navigator.home()

    begun = game.match.last_step or any(game.earlier_wins)
    if not (game.is_between_games if game.position.over else begun):
        return put_away()
    answers = [
        Action(Label("keep", say("No, keep playing")), lambda: board),
        Action(Label("put-away", say("Yes, put it away")), put_away),
    ]
    return Choice(say("Put it away?"), answers, back, hint=say("It cannot be picked up again."))
