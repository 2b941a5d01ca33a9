"""What a mystery brings to the table's scenes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from mystery_engine.dooing.mystery.case import Secret
from mystery_engine.dooing.mystery.moves import Ask, Run, Spring
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.game import Player, Position, Setup
from mystery_engine.match import Match, Step
from mystery_engine.moves import Seat
from mystery_engine.phrase import say
from mystery_hardware.events import Button
from mystery_table.games.dooing.joining import joining
from mystery_table.games.dooing.mystery import ending, setting_up, weekly
from mystery_table.games.dooing.mystery.fresh import PLOTS_PLAYED, next_case
from mystery_table.games.dooing.mystery.maker import has_one_town
from mystery_table.games.dooing.mystery.opening import opening
from mystery_table.games.dooing.mystery.playing import PlayingMystery
from mystery_table.games.dooing.mystery.slide_scenes import Slides, Unmasking
from mystery_table.play.live_game import LiveGame
from mystery_table.sound.line import Line, line
from mystery_table.sound.tunes import Cue
from mystery_table.store.preferences import Preferences
from mystery_table.store.tags import Tagged
from mystery_table.table.finished import Finished
from mystery_table.table.game_scenes import Begin, GameScenes, StaffItem
from mystery_table.table.scene import Action, Navigator, Response, Scene
from mystery_table.table.setting_up import Plan
from mystery_table.views import Label, Note, Page

_CUES: dict[type, Cue] = {Spring: Cue.CHASE, Run: Cue.RUN, Ask: Cue.CLOCK}


class MysteryScenes(GameScenes):
    def choices(self, plan: Plan) -> Iterable[Action]:
        return setting_up.choices(plan)

    def deal(self, table: Setup, navigator: Navigator, begin: Begin, back: Scene) -> Scene:
        """A rematch comes here too if the deck has changed, and then `back` is its result."""
        last = back.game.position if back.game else None
        return begin(table.players, next_case(table, navigator, last))

    def rematch(
        self, finished: LiveGame, players: Sequence[Player], navigator: Navigator, begin: Begin
    ) -> Scene:
        """An earlier mystery's players had characters, and it named no plot."""
        players = [Player(one.name) for one in players]
        table = navigator.games[finished.setup.game.id].set_up(
            players, finished.setup.rules, finished.setup.pieces
        )
        return begin(players, next_case(table, navigator, finished.position))

    def playing(self, game: LiveGame, navigator: Navigator) -> Scene:
        position = cast(MysteryPosition, game.position)
        if position.named:
            return Unmasking(game, navigator, partial(_aftermath, game, navigator))
        board = PlayingMystery(game, navigator)
        if isinstance(next(game.match.recent_entries()), Secret):
            again = len(navigator.party_preferences.get(PLOTS_PLAYED)) > 1
            laid_out = again and has_one_town(position.deck)
            return Slides(game, [*opening(position, board.party.guided, laid_out)], board)
        return board

    def result(self, game: LiveGame, navigator: Navigator) -> Scene:
        """A case that is ended early gives its answer too."""
        if game.just_moved and cast(MysteryPosition, game.position).secret:
            return Unmasking(game, navigator, partial(_aftermath, game, navigator))
        return _Result(game, navigator.store.games, navigator)

    def lines(self, steps: Sequence[Step], match: Match) -> Iterable[Line]:
        """Each scene says its own."""
        return ()

    def actors(self, end: Position) -> Sequence[Seat]:
        return end.seated

    def corrections(self, game: LiveGame, navigator: Navigator, back: Scene) -> Iterable[Action]:
        if not game.position.over and len(game.setup.players) < game.setup.game.seats[-1]:
            label = Label("join", say("Somebody is joining"))
            yield Action(label, partial(joining, game, navigator, back, with_characters=False))

    def cue(self, step: Step, wordless: bool) -> Cue:
        return _CUES.get(type(step.move), Cue.ACCEPTED)

    def staff_items(self, preferences: Preferences) -> Iterable[StaffItem]:
        return [("weekly", weekly.TITLE, partial(weekly.setting_it, preferences))]

    def records(self, preferences: Preferences) -> Iterable[Label]:
        return weekly.best_results(preferences)


def _aftermath(game: LiveGame, navigator: Navigator) -> Scene:
    position = cast(MysteryPosition, game.position)
    result = _Result(game, navigator.store.games, navigator)
    return Slides(game, [*ending.aftermath(position, cast(Secret, position.secret))], result)


class _Result(Finished):
    def actions(self) -> dict[Button, Action]:
        actions = super().actions()
        if (onward := actions[Button.OK]).label.key == "rematch":
            actions[Button.OK] = replace(onward, label=Label("rematch", say("Next case")))
        if not self.game.last_gesture:
            del actions[Button.UNDO]
        return actions

    def lines(self) -> Sequence[Line]:
        position, usual = cast(MysteryPosition, self.game.position), super().lines()
        if self.page is not Page.SCORES or position.secret is None:
            return usual
        # The button says "Vote" already, and a caption would crowd the code out.
        return line(ending.praise(position), shown=True), *(
            replace(one, shown=True) for one in usual
        )

    def on_piece(self, tagged: Tagged) -> Response:
        return Note(say("The case is over."), say("Press OK for the next one."), spoken=True)
