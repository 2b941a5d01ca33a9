"""How the scenes lead to one another. The only place that knows them all."""

import logging
from collections.abc import Callable
from random import Random

from mystery_engine.game import Game, Malformed, Refusal, Setup
from mystery_table.decks.installed import installed_deck
from mystery_table.languages import voice_for
from mystery_table.live_game import LiveGame
from mystery_table.scenes.dominoes import PlayingDominoes
from mystery_table.scenes.dooing import PlayingDooing
from mystery_table.scenes.finished import Finished
from mystery_table.scenes.home import Home
from mystery_table.scenes.menu import menu
from mystery_table.scenes.scene import Scene, Ways
from mystery_table.scenes.setting_up import SettingUp
from mystery_table.store.games import Origin, State
from mystery_table.store.store import Store

log = logging.getLogger(__name__)

_PLAYING: dict[str, Callable[[LiveGame, Ways], Scene]] = {
    "dominoes": PlayingDominoes,
    "dooing": PlayingDooing,
}


class Flow:
    def __init__(self, store: Store, origin: Origin, dice: Random) -> None:
        self.store, self.origin, self.dice = store, origin, dice
        self.voice = voice_for(store)

    def first(self) -> Scene:
        """The game that was on the table, exactly where it stood, or else the choice of games."""
        games = self.store.games
        if (saved := games.latest_in(self.origin, State.OPEN)) is None:
            return self.home()
        try:
            return self.play(LiveGame(games, saved))
        except (Malformed, Refusal):
            log.exception("Game %s cannot be replayed and is set aside", saved.id)
            games.set_state(saved.id, State.SET_ASIDE)
            return self.home()

    def home(self) -> Scene:
        return Home(self)

    def set_up(self, game: Game) -> Scene:
        deck = installed_deck(self.store.data)
        return SettingUp(game, deck, self.dice, self._begin).how_many(self.home())

    def play(self, game: LiveGame) -> Scene:
        if game.position.over:
            return Finished(game, self.store.games, self)
        return _PLAYING[game.setup.game.id](game, self)

    def rematch(self, game: LiveGame) -> Scene:
        """The same players, with the characters that lie in front of them."""
        return self._begin(game.setup, game.id)

    def put_away(self, game: LiveGame) -> Scene:
        self.store.games.set_state(game.id, State.CLOSED)
        return self.home()

    def menu(self, back: Scene) -> Scene:
        return menu(back, self)

    def staff(self, back: Scene) -> Scene:
        return back

    def _begin(self, setup: Setup, rematch_of: int | None = None) -> Scene:
        return self.play(LiveGame.begin(self.store.games, setup, self.origin, rematch_of))
