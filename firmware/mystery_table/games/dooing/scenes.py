"""The scenes that The Dooing supplies to the table."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from mystery_engine.dooing.cards import deck_of
from mystery_engine.dooing.moves import (
    Accuse,
    Chase,
    LastRound,
    Monster,
    OpenAccusations,
    Trap,
)
from mystery_engine.dooing.seating import handing_on
from mystery_engine.game import Player, Position, Setup
from mystery_engine.match import Entry, Match, Step
from mystery_engine.moves import Leave, Move, Seat
from mystery_engine.phrase import say
from mystery_table.games.dooing.characters import Dealt
from mystery_table.games.dooing.joining import joining
from mystery_table.games.dooing.lines import lines
from mystery_table.games.dooing.moments import ending, opening
from mystery_table.games.dooing.playing import PlayingDooing
from mystery_table.games.dooing.show import Show
from mystery_table.play.live_game import LiveGame
from mystery_table.sound.line import Line
from mystery_table.sound.tunes import Cue
from mystery_table.table.choice import Choice
from mystery_table.table.finished import Finished
from mystery_table.table.game_scenes import Begin, GameScenes
from mystery_table.table.scene import Action, Navigator, Scene
from mystery_table.views import Label

_OF_MOVE: dict[type, Cue] = {
    Monster: Cue.CHASE,
    Trap: Cue.CHASE,
    Chase: Cue.RUN,
    Accuse: Cue.ACCUSED,
    OpenAccusations: Cue.CLOCK,
    LastRound: Cue.CLOCK,
}


class DooingScenes(GameScenes):
    def playing(self, game: LiveGame, navigator: Navigator) -> Scene:
        board = PlayingDooing(game, navigator)
        return Show(game, opening(game.match), board) if game.just_begun else board

    def deal(self, table: Setup, navigator: Navigator, begin: Begin, back: Scene) -> Scene:
        return Dealt(deck_of(table), [one.name for one in table.players], navigator, begin, back)

    def result(self, game: LiveGame, navigator: Navigator) -> Scene | None:
        if moments := ending(game.match) if game.just_moved else ():
            return Show(game, moments, Finished(game, navigator.store.games, navigator))
        return None

    def rematch(
        self, finished: LiveGame, players: Sequence[Player], navigator: Navigator, begin: Begin
    ) -> Scene:
        table = replace(finished.setup, players=tuple(players))
        if set(players) != set(finished.match.setup.players):
            return self.deal(table, navigator, begin, navigator.play(finished))
        answers = [
            Action(Label("same", say("Keep our characters")), partial(begin, players)),
            Action(
                Label("deal", say("Deal new characters")),
                lambda: self.deal(table, navigator, begin, scene),
            ),
        ]
        hint = say("{who} starts this time.", who=players[0].name)
        scene = Choice(say("Rematch"), answers, navigator.play(finished), hint=hint)
        return scene

    def lines(self, steps: Sequence[Step], match: Match) -> Iterable[Line]:
        return lines(steps, match)

    def actors(self, end: Position) -> Sequence[Seat]:
        return end.seated

    def corrections(self, game: LiveGame, navigator: Navigator, back: Scene) -> Iterator[Action]:
        if not game.position.over and len(game.setup.players) < game.setup.game.seats[-1]:
            label = Label("join", say("Somebody is joining"))
            yield Action(label, partial(joining, game, navigator, back))

    def entries_for(self, match: Match, correction: Move) -> list[Entry]:
        """The others take over the characters of a player who leaves."""
        if not isinstance(correction, Leave) or (after := match.position.after(correction)).over:
            return super().entries_for(match, correction)
        return [correction, *handing_on(after.setup, after.seated)]

    def cue(self, step: Step, wordless: bool) -> Cue:
        return _OF_MOVE.get(type(step.move), Cue.ACCEPTED)
