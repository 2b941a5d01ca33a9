"""The result, and what the party does next."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from datetime import datetime
from enum import Enum, auto
from functools import partial

from mystery_engine.moves import Seat
from mystery_engine.phrase import Text, say
from mystery_hardware.events import Button
from mystery_table.cafe.access import guest_link
from mystery_table.computer import date
from mystery_table.play.award import best_performer
from mystery_table.play.live_game import LiveGame
from mystery_table.play.party import party_of
from mystery_table.play.playable import code_of
from mystery_table.play.tally import match_winners
from mystery_table.sound.line import Line, line
from mystery_table.store.games import Games
from mystery_table.store.tags import Tagged
from mystery_table.table.choice import Choice
from mystery_table.table.date_entry import DAY, ask_date
from mystery_table.table.game_scenes import scenes_of
from mystery_table.table.playing import just_played
from mystery_table.table.scene import Action, Navigator, Response, Scene, going_back
from mystery_table.table.undoing import undoing
from mystery_table.views import Label, Note, Notice, Page, Result
from mystery_table.words.game_words import words_of


class _Extra(Enum):
    """The pages that only some games have."""

    VOTE = auto()
    LINK = auto()


_PAGES: dict[Page | _Extra, Text] = {
    Page.SCORES: say("Scores"),
    _Extra.VOTE: say("Vote"),
    Page.EPISODE: say("Episode"),
    Page.CHART: say("Chart"),
    Page.TAKE_HOME: say("Take home"),
    _Extra.LINK: say("Link"),
}
_ASKING = say("Who gave the best performance?")


class ResultPages(Scene):
    """Shows the pages of a result. RIGHT turns them in a loop."""

    def __init__(self, finished: LiveGame, games: Games, navigator: Navigator) -> None:
        self._finished, self._navigator = finished, navigator
        preferences, uuid = navigator.store.preferences, finished.uuid
        self._party = party = party_of(uuid, preferences)
        self.wordless = party.pictures_only
        ended_at = games.load(finished.id).ended_at
        self._result = Result(
            finished.match,
            finished.wins,
            uuid,
            ended_at if ended_at and date.is_trusted(ended_at) else "",
            round(finished.played),
            emblems=party.emblems,
            pictures_only=party.pictures_only,
            champions=match_winners(finished.wins, finished.position),
            match_corrected=finished.match_corrected,
        )
        self._link = "" if self.wordless else guest_link(preferences, uuid) or ""
        self._actors = scenes_of(finished.setup.game).actors(finished.position)
        self._best = preferences.get(best_performer(uuid))
        if self._link and (code := code_of(finished.position)):
            self._link += f"#{code}"
        scored = words_of(finished.setup.game).counted is not None
        has = {
            _Extra.VOTE: len(self._actors) > 1,
            _Extra.LINK: bool(self._link),
            Page.CHART: scored,
        }
        self._pages = [page for page in _PAGES if has.get(page, True)]
        self._titles = _PAGES if scored else _PAGES | {Page.SCORES: say("Result")}

    @property
    def page(self) -> object:
        return self._pages[0]

    def view(self) -> Result | Notice:
        if self._pages[0] is _Extra.LINK:
            keep = say("Scan this to keep the game's own page.")
            return Notice(say("Your episode"), (keep,), qr=self._link)
        if self._needs_a_date:
            how = say("To log the game in the BG Stats app, first tell the table the date.")
            return Notice(say("Take it home"), (how,), "owl")
        if self._pages[0] is not _Extra.VOTE:
            return self._result
        if self._best is None:
            how = say("Count to three, and all point at once. Then press OK.")
            return Notice(say("Best performance"), (_ASKING, how), "crest-2")
        won = say("The award goes to {who}!", who=self._finished.setup.name(self._best))
        lines = won, say("Take a bow.")
        return Notice(say("Best performance"), lines, self._party.emblem(self._best))

    def lines(self) -> Sequence[Line]:
        if isinstance(view := self.view(), Notice):
            return [line(text, shown=True) for text in view.lines]
        if self._pages[1] is _Extra.VOTE and self._best is None:
            return [
                line(say("Press RIGHT to vote for the best performance."), short="", extra=True)
            ]
        return ()

    def actions(self) -> dict[Button, Action]:
        actions = {
            Button.RIGHT: Action(Label("next", self._titles[self._pages[1]]), self._turn_page)
        }
        if self._pages[0] is _Extra.VOTE and self._best is None:
            actions[Button.OK] = Action(Label("vote", say("Vote")), self._vote, settles=True)
        if self._needs_a_date:
            ask = partial(ask_date, DAY, self._dated, self)
            actions[Button.OK] = Action(Label("date", say("Date")), ask, settles=True)
        return actions

    @property
    def _needs_a_date(self) -> bool:
        return self._pages[0] is Page.TAKE_HOME and not self._result.ended_at

    def _dated(self, day: datetime) -> Scene:
        """A guest's word dates only their own log. Noon is the same day in nearly every zone."""
        self._result = replace(self._result, ended_at=f"{day:%Y-%m-%d} 12:00:00")
        return self

    def _turn_page(self) -> Scene:
        """Makes a new scene, so that the host stops talking about the page before."""
        turned = copy(self)
        turned._pages = [*self._pages[1:], self._pages[0]]
        if isinstance(page := turned._pages[0], Page):
            turned._result = replace(self._result, page=page)
        return turned

    def _vote(self) -> Scene:
        def award(seat: Seat) -> Scene:
            self._navigator.store.preferences.set(best_performer(self._finished.uuid), seat)
            self._best = seat
            return self

        name, emblem = self._finished.setup.name, self._party.emblem
        actors = [
            Action(Label(str(seat), name(seat), emblem=emblem(seat)), partial(award, seat))
            for seat in self._actors
        ]
        return Choice(say("Best performance"), actors, self, hint=say("It changes no score."))


class Finished(ResultPages):
    game: LiveGame

    def __init__(self, game: LiveGame, games: Games, navigator: Navigator) -> None:
        super().__init__(game, games, navigator)
        self.game = game

    def actions(self) -> dict[Button, Action]:
        rematch = partial(self._navigator.rematch, self.game)
        done = partial(self._navigator.put_away, self.game)
        return {
            Button.LEFT: Action(Label("done", say("Done")), done, settles=True),
            Button.OK: Action(Label("rematch", say("Rematch")), rematch, settles=True),
            Button.UNDO: undoing(self.game, self._navigator),
        } | super().actions()

    @property
    def opens_menu(self) -> bool:
        return True

    def on_piece(self, tagged: Tagged) -> Response:
        if just_played(self.game, tagged.piece):
            return None
        instead = say("OK is a rematch. Too soon? Press UNDO, or hold it to correct a count.")
        return Note(say("The game is over."), instead, spoken=True)


class LastResult(ResultPages):
    """Shows a game that has left the table, for a party that pressed on too soon."""

    def __init__(self, finished: LiveGame, navigator: Navigator, back: Scene) -> None:
        super().__init__(finished, navigator.store.games, navigator)
        self.game, self._back = back.game, back

    def actions(self) -> dict[Button, Action]:
        return super().actions() | {Button.UNDO: going_back(self._back)}
