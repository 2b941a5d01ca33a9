"""A mystery at the table."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from mystery_engine.dooing.cards import Card, Kind
from mystery_engine.dooing.moves import Accuse, Location
from mystery_engine.dooing.mystery.moves import Vote
from mystery_engine.dooing.mystery.phases import Conference
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.dooing.phases import Accused, AfterTrap, Chasing, Turn
from mystery_engine.game import Reading
from mystery_engine.match import Entry
from mystery_engine.phrase import Text, say
from mystery_hardware.events import Button
from mystery_table.games.dooing.mystery import slides
from mystery_table.games.dooing.mystery.ending import solution_of
from mystery_table.games.dooing.mystery.lines import is_opening
from mystery_table.games.dooing.mystery.notebook import SuspectNotes, crossed_by_table
from mystery_table.games.dooing.mystery.scenes import Browsing, NamingSuspect, Slides
from mystery_table.games.dooing.playing import PlayingDooing
from mystery_table.play.live_game import LiveGame
from mystery_table.sound.line import Line, line
from mystery_table.table.playing import Question
from mystery_table.table.scene import Action, Navigator, Response, Scene, going_back
from mystery_table.table.undoing import undoing
from mystery_table.views import Label, Note


def playing_mystery(game: LiveGame, navigator: Navigator) -> Scene:
    """The opening until the first move, then the board, and at midnight the conference."""
    board = PlayingMystery(game, navigator)
    if isinstance(board.position.phase, Conference):
        return board.conference()
    if is_opening(game.match):
        return Slides(game, list(slides.opening(board.position, board.party.guided)), board)
    return board


class PlayingMystery(PlayingDooing):
    @property
    def position(self) -> MysteryPosition:
        return cast(MysteryPosition, self.game.position)

    def prompt(self) -> Text:
        position = self.position
        suspects = position.inquiry.case.suspects
        match position.phase:
            case Accused(accusation=card):
                letter = position.deck[card].letter
                return say("Tap Acquittal {letter}, or press OK.", letter=letter)
            case AfterTrap() if position.accusable:
                return say("Sure who did it? Accuse now. You may borrow the card.")
            case Turn() if len(suspects) - len(crossed_by_table(position)) == 1:
                return say("Catch the culprit: a Trap, a Bribe, then an Accusation.")
        return super().prompt()

    def lines(self) -> Sequence[Line]:
        if not is_opening(self.game.match):
            return super().lines()
        first = self.game.setup.name(self.position.inquiry.case.first)
        return line(say("{who} goes first.", who=first)), *super().lines()

    def banner(self) -> Text:
        return say("Last round!") if self.position.inquiry.rounds_left == 1 else ""

    def move_actions(self) -> dict[Button, Action]:
        actions = super().move_actions()
        if isinstance(self.position.phase, Accused):
            actions[Button.OK] = self.offer(self.position.offers()[0], say("No card"), settles=True)
        board = partial(PlayingMystery, self.game, self._navigator)
        notebook = Label("notebook", say("Notebook"))
        actions[Button.LEFT] = Action(notebook, partial(Browsing, self.game, board))
        # The notebook has Help's place. A wrong player can still be mended from the menu.
        if not (isinstance(self.position.phase, Chasing) or self._next_players_card):
            actions[Button.RIGHT] = self.helping()
        return actions

    def play(self, piece: str) -> Response:
        card = self.position.deck[piece]
        if card.kind is not Kind.LOCATION or isinstance(self.position.phase, Accused):
            return super().play(piece)
        # Either way may turn up a clue that cannot be unseen, so the table asks first.
        return self.settle(card, self.position.readings(piece))

    def settle(
        self, card: Card, readings: Sequence[Reading], first: Sequence[Entry] = ()
    ) -> Response:
        # Even one suspect in play is asked about, since a wrong Accusation cannot be unseen.
        if card.kind is Kind.ACCUSATION and len(readings[0]) == 1:
            return self._which(card, readings, first)
        return super().settle(card, readings, first)

    def _which(self, card: Card, readings: Sequence[Reading], first: Sequence[Entry]) -> Scene:
        if card.kind is Kind.ACCUSATION:
            return self._accusing(cast(Accuse, readings[0][-1]), (*first, *readings[0][:-1]))
        if card.kind is not Kind.LOCATION:
            return super()._which(card, readings, first)
        monster, search = readings
        hint: Text
        if self.position.inquiry.can_search(card.id):
            text, emblem = say("Search"), "search"
            hint = say("A search gives a clue. A Monster scores more, and starts a chase.")
            if self.position.inquiry.case.searches == 1:
                hint = say("Search once a round for a clue. A Monster starts a chase.")
        else:
            text, emblem = say("Location"), "location"
            hint = _why_no_search(self.position)
        answers = [
            self.answer([*first, *search], text, emblem),
            self.answer([*first, *monster], say("Monster"), "monster"),
        ]
        return Question(say("Place or Monster?"), answers, self, hint=hint, piece=card)

    def _accusing(self, accusation: Accuse, first: Sequence[Entry]) -> Scene:
        def accuse(suspect: SuspectNotes) -> Action | None:
            if suspect.id in self.position.inquiry.cleared:
                return None
            move = replace(accusation, npc=suspect.id)
            return replace(self.answer([*first, move], say("Accuse!")), settles=True)

        return NamingSuspect(self.game, accuse, going_back(self), say("Who is accused?"))

    def conference(self) -> Scene:
        def name(suspect: SuspectNotes) -> Action | None:
            if suspect.id in self.position.inquiry.cleared:
                return None
            sure = [
                self.answer([Vote(suspect.id)], say("Unmask!")),
                Action(Label("no", say("Not yet")), lambda: scene),
            ]
            title = say("Is it {suspect}?", suspect=suspect.face.name)
            hint = say("The gang has one answer. Is everybody agreed?")
            asking = partial(Question, title, sure, scene, hint=hint, piece=suspect.face.card)
            return Action(Label(str(Vote(suspect.id)), say("This one")), asking)

        undo = undoing(self.game, self._navigator)
        scene = NamingSuspect(self.game, name, undo, say("Midnight! Who did it?"))
        return scene

    def apply(self, entries: Sequence[Entry]) -> Response:
        before, count = self.position, len(self.game.match.steps)
        response = super().apply(entries)
        scene = response[0] if isinstance(response, tuple) else cast(Scene, response)
        position = self.position
        if solution := solution_of(position):
            return Slides(self.game, list(slides.ending(position, solution)), scene)
        steps = self.game.match.steps[count:]
        if news := [slide for step in steps for slide in slides.of_step(step)]:
            return Slides(
                self.game, [*news[:-1], replace(news[-1], footer=self._up_next(before))], scene
            )
        if isinstance(entries[-1], Location):
            return scene, Note(_why_no_search(before), say("It adds to the meter instead."))
        return response

    def _up_next(self, before: MysteryPosition) -> Text:
        position = self.position
        if position.turn is None or position.turn == before.turn or position.past_midnight:
            return ""
        return say("{who} is up", who=position.setup.name(position.turn))


def _why_no_search(position: MysteryPosition) -> Text:
    if position.inquiry.searches_left:
        return say("There is nothing more to find there.")
    return say("No more searches this round.")
