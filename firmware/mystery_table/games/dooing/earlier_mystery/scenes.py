"""Finishing an earlier mystery at the table."""

from collections.abc import Iterable, Sequence
from typing import cast

from mystery_engine.dooing.cards import Kind
from mystery_engine.dooing.earlier_mystery.moves import Vote
from mystery_engine.dooing.earlier_mystery.position import MysteryPosition
from mystery_engine.game import Position
from mystery_engine.match import Entry, Match, Step
from mystery_engine.moves import Seat
from mystery_engine.phrase import Text, say, say_n
from mystery_hardware.events import Button
from mystery_table.games.dooing.earlier_mystery.facts import fact_of
from mystery_table.games.dooing.earlier_mystery.words import HOW_TO_REASON, solution
from mystery_table.games.dooing.playing import PlayingDooing
from mystery_table.games.dooing.scenes import DooingScenes
from mystery_table.play.live_game import LiveGame
from mystery_table.sound.line import Line
from mystery_table.table.choice import Choice
from mystery_table.table.finished import Finished
from mystery_table.table.help import pages_of
from mystery_table.table.pages import Pages, Walkthrough
from mystery_table.table.playing import Question
from mystery_table.table.scene import Action, Navigator, Response, Scene
from mystery_table.views import Label, Notice


class EarlierScenes(DooingScenes):
    """A rematch is of today's mystery, so the table never asks these scenes to start one."""

    def playing(self, game: LiveGame, navigator: Navigator) -> Scene:
        return _Playing(game, navigator)

    def result(self, game: LiveGame, navigator: Navigator) -> Scene | None:
        if told := solution(cast(MysteryPosition, game.position)) if game.just_moved else ():
            page = Notice(say("Off with the mask!"), told, "monster")
            return Walkthrough([page], Finished(game, navigator.store.games, navigator))
        return None

    def lines(self, steps: Sequence[Step], match: Match) -> Iterable[Line]:
        past_midnight = cast(MysteryPosition, match.position).past_midnight
        return () if past_midnight else super().lines(steps, match)

    def actors(self, end: Position) -> Sequence[Seat]:
        return cast(MysteryPosition, end).people


class _Playing(PlayingDooing):
    @property
    def position(self) -> MysteryPosition:
        return cast(MysteryPosition, self.game.position)

    def prompt(self) -> Text:
        return self.position.advice() if self.position.past_midnight else super().prompt()

    def banner(self) -> Text:
        if self.position.past_midnight:
            return say("Midnight!")
        return say_n("{n} round left", "{n} rounds left", self.position.inquiry.rounds_left)

    def move_actions(self) -> dict[Button, Action]:
        notebook = {Button.LEFT: Action(Label("notebook", say("Notebook")), self._notebook)}
        if not self.position.past_midnight:
            return super().move_actions() | notebook
        return {Button.RIGHT: Action(Label("unmask", say("Unmask")), self._conference), **notebook}

    def play(self, piece: str) -> Response:
        card = self.position.deck[piece]
        if self.position.past_midnight:
            return self._conference()
        if card.kind is Kind.LOCATION and len(readings := self.position.readings(piece)) > 1:
            monster, search = readings
            answers = [
                self.answer(search, say("Search"), "search"),
                self.answer(monster, say("Monster"), "monster"),
            ]
            return Question(say("Place or Monster?"), answers, self, piece=card)
        return super().play(piece)

    def apply(self, entries: Sequence[Entry]) -> Response:
        had, response = len(self.position.inquiry.found), super().apply(entries)
        if self.position.over or not (news := self._facts()[had:]):
            return response
        return Walkthrough(news, self._navigator.play(self.game))

    def _facts(self) -> list[Notice]:
        facts = (fact_of(clue, self.position.deck) for clue in self.position.inquiry.found)
        return [Notice(say("A clue"), (fact,), "notebook") for fact in facts]

    def _notebook(self) -> Scene:
        return Pages([*self._facts(), *pages_of([HOW_TO_REASON])], self)

    def _conference(self) -> Scene:
        votes = (cast(Vote, move) for move in self.position.offers())
        answers = [self.answer([vote], self.position.deck[vote.suspect].name) for vote in votes]
        return Choice(say("Midnight! Who did it?"), answers, self, hint=say("You have one try."))
