"""A mystery at the table. A turn is built tap by tap, and can be cancelled until its answer."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self, cast

from mystery_engine.dooing.cards import Card, Kind
from mystery_engine.dooing.mystery.moves import Ask, Hint, Run, Spring, Unmask
from mystery_engine.dooing.mystery.position import RUNNERS, MysteryPosition
from mystery_engine.game import legal_readings
from mystery_engine.moves import Move
from mystery_engine.phrase import Text, say
from mystery_hardware.events import Button
from mystery_table.games.dooing.acting import words_on
from mystery_table.games.dooing.lines import TO_ACT
from mystery_table.games.dooing.mystery import opening, prompts, slides
from mystery_table.games.dooing.mystery.hints import hints
from mystery_table.games.dooing.mystery.naming_scene import NamingTheAnswer
from mystery_table.games.dooing.mystery.notebook import clock, is_easy, marked, town_of
from mystery_table.games.dooing.mystery.notebook_scene import Notebook
from mystery_table.games.dooing.mystery.slide_scenes import Slides
from mystery_table.games.dooing.mystery.story import story_of
from mystery_table.games.dooing.mystery.turn_scene import AboutToPlay
from mystery_table.games.dooing.mystery.views import RunView, TownView
from mystery_table.play.live_game import LiveGame
from mystery_table.sound.clips import chase_music
from mystery_table.sound.line import Line, line
from mystery_table.store.tags import Tagged
from mystery_table.table.playing import Playing
from mystery_table.table.scene import Action, Awaited, Navigator, Response, Scene, leading_to
from mystery_table.views import Board, Label, Note, Tone

_PILES = (Kind.BRIBE, Kind.TRAP, Kind.CHASE)
_SPENT = Note(say("What has been heard cannot be unheard."), say("Hold UNDO for the menu."))


class PlayingMystery(Playing):
    # These are the cards that have been tapped so far in this turn.
    _bribe = _witness = _chase = ""

    def __init__(self, game: LiveGame, navigator: Navigator) -> None:
        super().__init__(game, navigator)
        self.position = cast(MysteryPosition, game.position)
        self._story = story_of(self.position)
        self._stage: TownView | RunView = town_of(self.position)
        self._advice = prompts.advice(self.position)

    @property
    def music(self) -> Path | None:
        runners = self.position.runners
        return chase_music(2 * (RUNNERS - runners) + 2) if runners else None

    @property
    def awaited(self) -> Awaited:
        game, pieces = super().awaited
        town, cards = self.position.case.face_up, cast(Sequence[Card], pieces)
        return Awaited(game, [one for one in cards if one.id in town or one.kind in _PILES])

    def view(self) -> Board:
        return replace(super().view(), stage=self._stage)

    def banner(self) -> Text:
        return clock(self.position)

    def prompt(self) -> Text:
        if self._chase:
            return say("Act it out! Then tap what you want to check.")
        if self._witness:
            return prompts.what_about(self.position, self._witness)
        if self._bribe:
            return say("Act it out! Then tap who gets the Bribe.")
        return self._advice

    def lines(self) -> Sequence[Line]:
        prompt = line(self.prompt(), short="", shown=True, topic=str(self.prompt()))
        if card := self._acted:
            words, name = words_on(self.position.deck[card]), self.position.deck[card].name
            cue = line(words.cue or words.line, shown=True, rest=TO_ACT)
            return line(say("{who}!", who=name), shown=True), cue, replace(prompt, lesson=True)
        if self._witness:
            return (replace(prompt, lesson=not is_easy(self.position), topic="what about"),)
        coached = (self.party.guided or is_easy(self.position)) and self.position.turns_left
        return *prompts.calls(self.position), *[replace(prompt, times=2)] * bool(coached)

    @property
    def _acted(self) -> str:
        """Returns the card that is being acted out, if there is one."""
        return self._chase or ("" if self._witness else self._bribe)

    def actions(self) -> dict[Button, Action]:
        actions = super().actions()
        if self._bribe or self._witness or self._chase:
            actions[Button.UNDO] = Action(Label("cancel", say("Cancel")), self._afresh)
        elif self.position.turns and not self.game.last_gesture:
            actions[Button.UNDO] = Action(Label("undo", say("Undo")), lambda: _SPENT)
        return actions

    def move_actions(self) -> dict[Button, Action]:
        naming = partial(NamingTheAnswer, self.game, self.position, self._unmask, self)
        notebook = partial(Notebook, self.game, self._brought_up_to_date)
        actions = {
            Button.LEFT: Action(Label("notebook", say("Notebook")), notebook),
            Button.RIGHT: Action(Label("help", say("Help")), self._help, settles=True),
            Button.OK: Action(Label("unmask", say("Unmask")), naming, settles=True),
        }
        if self._bribe or self._witness or self._chase:
            # A player who has just acted a card out reaches for OK.
            del actions[Button.OK]
        return actions

    def on_piece(self, tagged: Tagged) -> Response:
        """A card is never spent, so the same one may be tapped in every turn."""
        if stray := self.stray(tagged):
            return stray
        self.game.saw(tagged)
        if self._hear_from_box() is self:
            return self.play(tagged.piece)
        scene = self._brought_up_to_date()
        return leading_to(scene, partial(scene.play, tagged.piece))

    def on_pick(self, key: str) -> Response:
        return self.play(key) if key in self.position.deck else None

    def play(self, piece: str) -> Response:
        position, kind = self.position, self.position.deck[piece].kind
        if piece in (self._bribe, self._witness, self._chase):
            return None
        if kind is Kind.CHASE:
            position.check_begins_a_turn(piece)
            return self._with(chase=piece)
        if self._chase and piece in position.case.face_up:
            return self._about_to(Run(position.up, self._chase, piece))
        if self._witness and piece in position.case.face_up:
            return self._about_to(Ask(position.up, self._witness, piece, self._bribe))
        if kind is Kind.TRAP:
            return self._about_to(Spring(position.up, piece))
        if kind is Kind.BRIBE or piece in position.case.suspects:
            position.check_begins_a_turn(piece)
            if kind is Kind.BRIBE:
                return self._with(bribe=piece, witness=self._witness)
            return self._with(bribe=self._bribe, witness=piece)
        if piece not in position.case.face_up:
            return Note(say("This mystery does not use that card."), self.prompt(), Tone.REFUSED)
        first = (
            say("A run starts with a Chase card.")
            if position.runners
            else say("A question starts with a suspect.")
        )
        return Note(first, self.prompt(), Tone.REFUSED)

    def _with(self, bribe: str = "", witness: str = "", chase: str = "") -> Self:
        scene = copy(self)
        scene._bribe, scene._witness, scene._chase = bribe, witness, chase
        scene._stage = scene._acting() if scene._acted else town_of(self.position, witness)
        return scene

    def _acting(self) -> RunView:
        """Every card stays in its place, since a runner learns about a thing's neighbours too."""
        pictures, case = marked(self.position), self.position.case
        choices = tuple(pictures[card] for card in (case.chased if self._chase else case.suspects))
        return RunView(self.position.deck[self._acted], choices)

    def _afresh(self) -> "PlayingMystery":
        return PlayingMystery(self.game, self._navigator)

    def _brought_up_to_date(self) -> "PlayingMystery":
        """Keeps the cards that have been tapped in this turn."""
        return self._afresh()._with(self._bribe, self._witness, self._chase)

    def _about_to(self, move: Ask | Spring | Run) -> Scene:
        [moves] = legal_readings(self.position, [self.position.reading_of(move)])
        return AboutToPlay(self.game, self._story, move, partial(self._take_turn, moves), self)

    def _take_turn(self, moves: Sequence[Move]) -> Scene:
        self.game.apply(moves)
        board, last = self._afresh(), getattr(moves[-1], "about", "") or moves[-1].pieces[0]
        news = [*slides.of_turn(self.position, board.position)]
        # A suspect who was asked about may well be the next witness.
        resting = "" if last in self.position.case.suspects else last
        if not news:
            return board
        if len(board.position.seated) > 1 and board.position.turns_left:
            up = say("{who} is up", who=self.game.setup.name(board.position.up))
            news = [replace(slide, footer=up) for slide in news]
        notebook = {Button.LEFT: board.move_actions()[Button.LEFT]}
        return Slides(self.game, news, board, extra=notebook, resting=resting)

    def _unmask(self, move: Unmask) -> Response:
        self.game.apply([move])
        return self._navigator.play(self.game)

    def _help(self) -> Scene:
        """Tonight's rule costs nothing, and a hint is one more press on another button."""
        extra = {Button.LEFT: self._hinting(), Button.RIGHT: self.helping()}
        extra[Button.RIGHT] = replace(
            extra[Button.RIGHT], label=Label("rules", say("Rules")), settles=True
        )
        told = *opening.rules(self.position), *opening.how_to_play(self.position)
        return Slides(self.game, told, self, extra=extra)

    def _hinting(self) -> Action:
        given = self.position.hints.count(len(self.position.turns))

        def hint() -> Response:
            ladder = [*hints(self.position)]
            if given >= len(ladder):
                return Slides(self.game, ladder, self), Note(
                    say("There are no more hints for this turn.")
                )
            self.game.apply([Hint()])
            board = self._afresh()
            more = {Button.LEFT: board._hinting()} if given + 1 < len(ladder) else {}
            return Slides(self.game, ladder[: given + 1], board, at=given, extra=more)

        return Action(Label(str(Hint()), say("More") if given else say("Hint")), hint, settles=True)
