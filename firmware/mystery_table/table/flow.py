"""Leads from one scene to another. This is the only place that knows them all."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from mystery_engine.game import Malformed, Setup
from mystery_engine.moves import Move
from mystery_engine.phrase import Translator, say
from mystery_table.cafe.hotspot import offered_to_guests
from mystery_table.cafe.languages import LANGUAGE, translator_in
from mystery_table.cafe.sound_and_motion import MUTE, TALK, VOLUME
from mystery_table.play.live_game import LiveGame
from mystery_table.play.party_preferences import PartyPreferences
from mystery_table.play.playable import Catalog, Playable
from mystery_table.store.errors import NotSaved, StoreError
from mystery_table.store.games import Origin, State
from mystery_table.store.preferences import Preference, Preferences
from mystery_table.store.store import Store
from mystery_table.store.tags import Tagged
from mystery_table.store.usage import Usage
from mystery_table.table.attract import Attracting, offer_to_resume
from mystery_table.table.device_state import DeviceState
from mystery_table.table.finished import Finished, LastResult
from mystery_table.table.game_scenes import scenes_of
from mystery_table.table.home import Home
from mystery_table.table.menu import menu
from mystery_table.table.pausing import NOT_PLAYED
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.table.setting_up import rematch, set_up
from mystery_table.table.staff.menu import Staff
from mystery_table.views import Label, Note, Tone

log = logging.getLogger(__name__)

SET_ASIDE = Note(
    say("The last game could not be picked up."),
    say("It has been put aside. You can start a new one."),
    Tone.TROUBLE,
)
# This is the id of the party's last finished game. Only the party sets it.
_LAST_RESULT = Preference[int | None]("last-result", None)
_SOUND: tuple[Preference[Any], ...] = (VOLUME, MUTE, TALK)


class Flow:
    def __init__(self, store: Store, origin: Origin, dice: Random, games: Catalog) -> None:
        self.store, self.origin, self.dice, self.games = store, origin, dice, games
        # These house rules come from `demo --rule`, and override the staff's.
        self.asked_rules: dict[str, str] = {}
        self.devices = DeviceState()
        self.usage = Usage(store.database, origin)
        self.staff_area = Staff(store, origin, games, self.devices, self.back_to_play)
        self.translator, self.language = Translator(), LANGUAGE.default
        # These are kept in memory too, because the disk may be refusing writes.
        self._set_aside: set[int] = set()
        self.party_preferences = PartyPreferences(store.database, origin)
        if store.games.latest_in(origin, State.OPEN):
            self.party_preferences.resume()
        else:
            # The table was switched off with no game on it, so its party has gone.
            self.party_preferences.end()
        self._staffs_sound = [*map(store.preferences.get, _SOUND)]
        self.refresh()

    @property
    def preferences(self) -> Preferences:
        """Returns the preferences that apply now. Staff get the table's own in their menu."""
        is_staff = self.staff_area.patience is not None
        return self.store.preferences if is_staff else self.party_preferences

    def refresh(self) -> None:
        """Follows what staff have changed, here or from another process."""
        self.staff_area.lock.refresh()
        if (sound := [*map(self.store.preferences.get, _SOUND)]) != self._staffs_sound:
            # Staff can always quieten a table, whatever its party has chosen.
            self._staffs_sound = sound
            self.party_preferences.forget(*_SOUND)
        # Pictures that cannot be read are reported by whatever tries to show them.
        with suppress(Malformed, OSError):
            language = self.preferences.get(LANGUAGE)
            translator = translator_in(language, self.store.data)
            # A new translator repaints the screen, so it is taken only if it differs.
            if (language, translator.terms) != (self.language, self.translator.terms):
                self.translator, self.language = translator, language

    def first(self) -> Response:
        """Resumes the game that was on the table, or else offers the choice of games."""
        known = len(self._set_aside)
        if game := self._saved(State.OPEN):
            return self.play(game)
        scene = self._parked() or self.staff_area.first(self.home())
        return (scene, SET_ASIDE) if len(self._set_aside) > known else scene

    def home(self) -> Scene:
        return Home(self)

    def attract(self) -> Scene:
        return Attracting(
            self.usage,
            self.games,
            self.store.preferences,
            partial(offered_to_guests, self.store.preferences),
            self._wake,
        )

    def set_up(self, game: Playable) -> Scene:
        return set_up(game, self)

    def begin(
        self, setup: Setup, rematch_of: int | None = None, settled: Sequence[Move] = ()
    ) -> LiveGame:
        # Older parked games are closed, or a later party would be offered them.
        while parked := self.store.games.latest_in(self.origin, State.PARKED):
            self.store.games.set_state(parked.id, State.CLOSED)
        game = LiveGame.begin(self.store.games, setup, self.origin, rematch_of, settled)
        self.party_preferences.forget_parked()
        if rematch_of:
            self._remember_result(rematch_of)
        return game

    def play(self, game: LiveGame) -> Scene:
        if game.position.over:
            own = scenes_of(game.setup.game).result(game, self)
            return own or Finished(game, self.store.games, self)
        return scenes_of(game.setup.game).playing(game, self)

    def rematch(self, game: LiveGame) -> Scene:
        return rematch(game, self)

    def put_away(self, game: LiveGame) -> Scene:
        if game.position.over:
            self._remember_result(game.id)
        return self._close(game)

    def clear(self, game: LiveGame | None) -> Scene:
        """Clears the table of a party that has gone. An unfinished game or match is parked."""
        # The set-up of a rematch has no game of its own, but the last one is still open.
        game = game or self._saved(State.OPEN)
        if unfinished := game is not None and (not game.position.over or game.is_between_games):
            self.party_preferences.park()
        else:
            self.party_preferences.end()
        if game:
            with suppress(NotSaved):
                self.store.games.set_state(game.id, State.PARKED if unfinished else State.CLOSED)
        return self.attract()

    def set_aside(self, game_id: int) -> None:
        """The game stays in the store, for a bug report, and is never resumed."""
        self._set_aside.add(game_id)
        with suppress(NotSaved):
            self.store.games.set_state(game_id, State.SET_ASIDE)

    def last_result(self, back: Scene) -> Action | None:
        games = self.store.games
        if (game_id := self.party_preferences.get(_LAST_RESULT)) is None:
            return None

        def show() -> Scene:
            saved = games.load(game_id)
            return LastResult(LiveGame(games, saved, self.games[saved.game]), self, back)

        return Action(Label("last-result", say("Last result")), show)

    def menu(self, back: Scene) -> Scene:
        return menu(back, self)

    def staff(self, back: Scene) -> Scene:
        return self.staff_area.gate(back)

    def back_to_play(self, scene: Scene) -> Scene:
        """Makes the board afresh, since staff may have changed the game by marking a piece."""
        if scene.game:
            return self.play(scene.game)
        return self._parked() or self.home()

    def _remember_result(self, game_id: int) -> None:
        with suppress(NotSaved):
            self.party_preferences.set(_LAST_RESULT, game_id)

    def _close(self, game: LiveGame) -> Scene:
        self.store.games.set_state(game.id, State.CLOSED)
        self.party_preferences.forget_parked()
        return self.home()

    def _wake(self, tagged: Tagged | None) -> Response:
        if question := self._parked(tapped=tagged is not None):
            return question
        return self.home().on_piece(tagged) if tagged else self.staff_area.first(self.home())

    def _parked(self, *, tapped: bool = False) -> Scene | None:
        # A game is still open if the disk refused to have it parked.
        if (game := self._saved(State.PARKED) or self._saved(State.OPEN)) is None:
            return None

        def resume() -> Response:
            self.store.games.set_state(game.id, State.OPEN)
            self.party_preferences.resume()
            detail = NOT_PLAYED if tapped and not game.position.over else ""
            return self.play(game), Note(say("Welcome back!"), detail, Tone.GOOD)

        return offer_to_resume(game, resume, partial(self._close, game), self.attract())

    def _saved(self, state: State) -> LiveGame | None:
        saved = self.store.games.latest_in(self.origin, state)
        if saved is None or saved.id in self._set_aside:
            return None
        try:
            game = LiveGame(self.store.games, saved, self.games[saved.game])
            self.play(game).view()
        except StoreError:
            raise
        except Exception:
            # Whatever the cause, it would be the same after a restart, and after every restart.
            log.exception("Game %s cannot be replayed and is set aside", saved.id)
            self.set_aside(saved.id)
            return None
        return game
