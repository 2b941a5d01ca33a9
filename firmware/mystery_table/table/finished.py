"""The result, and what the party does next."""

from dataclasses import replace
from functools import partial

from mystery_engine.phrase import say
from mystery_hardware.events import Button
from mystery_table.play.live_game import LiveGame
from mystery_table.play.party import party_of
from mystery_table.store.games import Games
from mystery_table.store.tags import Tagged
from mystery_table.table.playing import just_played
from mystery_table.table.scene import Action, Navigator, Response, Scene
from mystery_table.table.undoing import undoing
from mystery_table.views import Label, Note, Page, Result

_PAGES = {
    Page.SCORES: say("Scores"),
    Page.EPISODE: say("Episode"),
    Page.CHART: say("Chart"),
    Page.TAKE_HOME: say("Take home"),
}


class Finished(Scene):
    game: LiveGame

    def __init__(self, game: LiveGame, games: Games, navigator: Navigator) -> None:
        self.game, self._navigator = game, navigator
        ended_at = games.load(game.id).ended_at or ""
        party = party_of(game.uuid, navigator.store.preferences)
        self.wordless = party.pictures_only
        self._result = Result(
            game.match,
            game.wins,
            game.uuid,
            ended_at,
            round(game.played),
            emblems=party.emblems,
            pictures_only=party.pictures_only,
        )

    def view(self) -> Result:
        return self._result

    def actions(self) -> dict[Button, Action]:
        rematch = partial(self._navigator.rematch, self.game)
        done = partial(self._navigator.put_away, self.game)
        return {
            Button.LEFT: Action(Label("done", say("Done")), done, settles=True),
            Button.RIGHT: Action(Label("next", _PAGES[self._next_page]), self._turn_page),
            Button.OK: Action(Label("rematch", say("Rematch")), rematch, settles=True),
            Button.UNDO: undoing(self.game, self._navigator),
        }

    @property
    def opens_menu(self) -> bool:
        return True

    def on_piece(self, tagged: Tagged) -> Response:
        if just_played(self.game, tagged.piece):
            return None
        instead = say("OK is a rematch. Too soon? Press UNDO, or hold it to correct a count.")
        return Note(say("The game is over."), instead)

    @property
    def _next_page(self) -> Page:
        pages = list(_PAGES)
        return pages[(pages.index(self._result.page) + 1) % len(pages)]

    def _turn_page(self) -> None:
        self._result = replace(self._result, page=self._next_page)
