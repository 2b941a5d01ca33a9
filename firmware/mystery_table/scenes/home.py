"""Choosing a game."""

from functools import partial

from mystery_engine.catalog import CATALOG
from mystery_engine.game import Game
from mystery_engine.phrase import say
from mystery_table.scenes.choice import Choice
from mystery_table.scenes.help import how_to_play
from mystery_table.scenes.scene import Action, Ways
from mystery_table.views import Label

_EMBLEMS = {"dooing": "van", "dominoes": "figure"}


class Home(Choice):
    def __init__(self, ways: Ways) -> None:
        games = [Action(_label(game), partial(ways.set_up, game)) for game in CATALOG.values()]
        learn = Label("how-to-play", say("How to play"), emblem="lantern")
        super().__init__(
            say("What shall we play?"),
            [*games, Action(learn, lambda: how_to_play(self))],
            None,
            hint=say("Choose a game, or tap any of its pieces."),
            on_piece=lambda tagged: ways.set_up(CATALOG[tagged.game]),
        )

    @property
    def opens_menu(self) -> bool:
        return True


def _label(game: Game) -> Label:
    seats = say("{least} to {most} players", least=game.seats[0], most=game.seats[-1])
    return Label(game.id, game.title, seats, _EMBLEMS.get(game.id, ""))
