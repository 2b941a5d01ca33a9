"""The home screen, where a game is chosen."""

from functools import partial

from mystery_engine.phrase import say
from mystery_hardware.events import Button
from mystery_table.play.playable import Playable
from mystery_table.table.choice import Choice
from mystery_table.table.help import how_to_play
from mystery_table.table.language import other_languages
from mystery_table.table.scene import Action, Navigator
from mystery_table.views import Label


class Home(Choice):
    def __init__(self, navigator: Navigator) -> None:
        games = [
            Action(_label(game), partial(navigator.set_up, game))
            for game in navigator.games.values()
        ]
        learn = Label("how-to-play", say("How to play"), emblem="lantern")
        super().__init__(
            say("What shall we play?"),
            [
                *games,
                Action(learn, lambda: how_to_play(self, navigator)),
                *other_languages(navigator, navigator.home),
            ],
            None,
            hint=say("Choose a game, or tap any of its pieces."),
            on_piece=lambda tagged: navigator.set_up(navigator.games[tagged.game]),
        )
        self._last_result = navigator.last_result(self)

    def actions(self) -> dict[Button, Action]:
        return super().actions() | ({Button.UNDO: self._last_result} if self._last_result else {})

    @property
    def opens_menu(self) -> bool:
        return True


def _label(game: Playable) -> Label:
    least = min(mode.people[0] for mode in game.ways_to_play)
    seats = say("{least} to {most} players", least=least, most=game.seats[-1])
    return Label(game.id, game.title, seats, game.words.emblem)
