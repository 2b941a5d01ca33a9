"""The table: events in, a screen and a cue out. It paints nothing and never waits."""

import logging
import math
from collections.abc import Callable
from typing import TypeAlias

from mystery_engine.game import Refusal
from mystery_engine.phrase import Text, say
from mystery_hardware.events import (
    Button,
    Crowded,
    DeviceEvent,
    FigureOnStand,
    Hold,
    PersonalTag,
    Press,
    ReaderStatus,
    Tap,
)
from mystery_table.cues import Cue, cue_for
from mystery_table.figure_stand import FigureStand
from mystery_table.live_game import LiveGame
from mystery_table.scenes.flow import Flow
from mystery_table.scenes.scene import SETTLE, Response, Scene
from mystery_table.store.errors import NotSaved
from mystery_table.views import Note, Pick, Screen, Tone

log = logging.getLogger(__name__)

Input: TypeAlias = DeviceEvent | Pick
NOTE_LASTS = 6.0


class Table:
    def __init__(self, flow: Flow, now: float) -> None:
        self._flow, self._now = flow, now
        self.data = flow.store.data
        self.scene = flow.first()
        self.stand = FigureStand()
        self.stand.follow(self.game.position if self.game else None)
        self._note: Note | None = None
        self._noted_at = now
        self._alert: Text | None = None
        self._pressed_at = dict.fromkeys(Button, -math.inf)

    @property
    def game(self) -> LiveGame | None:
        return self.scene.game

    @property
    def screen(self) -> Screen:
        labels = {button: action.label for button, action in self.scene.actions().items()}
        return Screen(
            self.scene.view(), labels, self._note, self._alert, has_menu=self.scene.opens_menu
        )

    def tick(self, now: float) -> Cue | None:
        passed, self._now = now - self._now, now
        if now - self._noted_at > NOTE_LASTS:
            self._note = None
        return self._obey(lambda: self.scene.on_time(passed))

    def handle(self, event: Input) -> Cue | None:
        if isinstance(event, (Tap, Press, Hold, Pick)):
            self._note = None
        return self._obey(lambda: self._respond(event))

    def _respond(self, event: Input) -> Response:
        match event:
            case Tap(uid):
                return self.scene.on_tag(uid, self._flow.store.tags.find(uid))
            case Press(button):
                return self._pressed(button)
            case Pick(key):
                return self.scene.on_pick(key)
            case Hold() if self.scene.opens_menu:
                return self._flow.menu(self.scene)
            case PersonalTag():
                return Note(
                    say("That is a phone or a bank card."), say("Nothing was read or kept.")
                )
            case Crowded():
                return Note(say("One piece at a time, please."), tone=Tone.REFUSED)
            case FigureOnStand(present):
                return self.stand.switched(present)
            case ReaderStatus(fault):
                self._reader_reports(fault)
        return None

    def _pressed(self, button: Button) -> Response:
        since, self._pressed_at[button] = self._now - self._pressed_at[button], self._now
        action = self.scene.actions().get(button)
        return None if action is None or (action.settles and since < SETTLE) else action.do()

    def _reader_reports(self, fault: str | None) -> None:
        self._alert = None
        if fault:
            log.warning("Reader: %s", fault)
            self._alert = say("The reader is not answering. Hold UNDO to choose pieces by hand.")

    def _obey(self, respond: Callable[[], Response]) -> Cue | None:
        game = self.game
        before = game.match if game else None
        scene, note = _parts(_answer_of(respond))
        self.scene = scene or self.scene
        reminder = self.stand.follow(self.game.position if self.game else None)
        if note := note or reminder:
            self._note, self._noted_at = note, self._now
        return cue_for(game.match if game and game.match is not before else None, note)


def _answer_of(respond: Callable[[], Response]) -> Response:
    try:
        return respond()
    except Refusal as refusal:
        return Note(refusal.why, refusal.instead, Tone.REFUSED, refusal.rule)
    except NotSaved as error:
        log.error("%s", error)
        instead = say("Nothing has changed. Try again, or tell the staff.")
        return Note(say("That was not saved."), instead, Tone.TROUBLE)


def _parts(response: Response) -> tuple[Scene | None, Note | None]:
    if isinstance(response, tuple):
        return response
    return (None, response) if isinstance(response, Note) else (response, None)
