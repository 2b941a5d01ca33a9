"""The table turns events into a screen and an outcome. It paints nothing and never waits."""

import logging
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from mystery_engine.game import Refusal
from mystery_engine.match import Step
from mystery_engine.phrase import Series, Text, say
from mystery_hardware.events import (
    Advised,
    Button,
    Crowded,
    DeviceEvent,
    FigureOnStand,
    Hold,
    PersonalTag,
    Press,
    ReaderStatus,
    Shown,
    Tap,
    Typed,
)
from mystery_table.cafe.sound_and_motion import REDUCED_MOTION, TALK, loudness
from mystery_table.cafe.usage_log import UsageLog
from mystery_table.play.live_game import BURST_GAP, LiveGame
from mystery_table.play.missing_pieces import reported, settle
from mystery_table.play.playable import playable
from mystery_table.sound.host import Host, Talk, seconds_for
from mystery_table.sound.tunes import Cue, cue_for
from mystery_table.store.errors import NotSaved
from mystery_table.store.status import Status
from mystery_table.table.attract import Attracting
from mystery_table.table.converting import after_converting
from mystery_table.table.figure_stand import FigureStand
from mystery_table.table.first_boot.reader import TryingReader
from mystery_table.table.flow import SET_ASIDE, Flow
from mystery_table.table.game_scenes import scenes_of
from mystery_table.table.home import Home
from mystery_table.table.hosting import Hosting
from mystery_table.table.idleness import DIM, scene_after_idle
from mystery_table.table.scene import SETTLE, Response, Scene
from mystery_table.table.showing import ADVICE, show
from mystery_table.table.staff.hardware_test import HardwareTest
from mystery_table.table.staff.upgrade import after_a_restart
from mystery_table.table.undoing import MANY_PRESSES
from mystery_table.views import Note, Outcome, Pick, Screen, Tone, TurnPage
from mystery_table.words.reader_faults import FAULTS

log = logging.getLogger(__name__)

Input: TypeAlias = DeviceEvent | Pick | TurnPage
NOTE_LASTS = 6.0
# People look up from their cards some time after a refusal has sounded.
REFUSAL_LASTS = 15.0
# A note has the screen to itself this long, before a caption may take its place.
NOTE_FIRST = 2.5
# A chase that nobody plays on falls silent after this long.
MUSIC_LASTS = 60.0
# The table looks for other processes' changes, and saves its figures, this many seconds apart.
REFRESH, SAVE_FIGURES = 2.0, 60.0
# A game that fails this often in a row with nobody touching it would go on failing for ever.
STUMBLES = 3


class Table:
    def __init__(self, flow: Flow, now: float, message: Note | None = None) -> None:
        """`message` reports any trouble with the data. It stays until somebody uses the table."""
        self.flow, self._now = flow, now
        self.data = flow.store.data
        scene, note = _parts(flow.first())
        scene = after_a_restart(flow.devices.upgrades, scene or flow.home())
        self.scene = after_converting(flow, scene)
        self.stand = FigureStand()
        self.stand.follow(self.game.position if self.game else None)
        self._staff, self._log = flow.staff_area, UsageLog(flow.usage)
        self._note, self._note_ends = message or note, math.inf
        self._pressed_at = dict.fromkeys(Button, -math.inf)
        self._used_at = self._saved_at = now
        self._stumbles, self._last_change = 0, Outcome()
        self._hosting, self._noted_at = Hosting(), now
        self._refresh()

    @property
    def game(self) -> LiveGame | None:
        return self.scene.game

    @property
    def host(self) -> Host:
        return self._hosting.host

    @property
    def music(self) -> Path | None:
        return self.scene.music if self._now - self._used_at < MUSIC_LASTS else None

    @property
    def dim(self) -> bool:
        return self._now - self._used_at >= DIM

    @property
    def lit(self) -> bool:
        """Returns whether the stand's light is on."""
        return self.stand.lit or isinstance(self.scene, HardwareTest)

    @property
    def screen(self) -> Screen:
        scene = self.scene
        labels = {button: action.label for button, action in scene.actions().items()}
        caption = self.host.caption(self._now)
        return Screen(
            scene.view(),
            labels,
            self._note,
            self._alert(),
            self._calm,
            self.dim,
            scene.opens_menu,
            self._last_change,
            "" if self._note and self._now < self._noted_at + NOTE_FIRST else caption,
        )

    @property
    def status(self) -> Status:
        origin, fault = self.flow.origin, self.flow.devices.reader_fault
        if game := self.game:
            clock, playing = playable(game.setup).clock, not game.position.over
            minutes = int(game.played // 60) if clock and clock.runs_in(game.setup) else 0
            return Status(origin, playing, game.id, game.setup.game.id, fault, minutes=minutes)
        idle = isinstance(self.scene, (Home, Attracting)) or self._staff.patience is not None
        return Status(origin, reader_fault=fault, setting_up=not idle)

    def tick(self, now: float) -> Outcome:
        passed, self._now = now - self._now, now
        if now > self._note_ends:
            self._note = None
        with suppress(NotSaved):
            self._staff.lock.on_time(passed)
        if now - self._refreshed_at >= REFRESH:
            self._refresh()
            if now - self._saved_at >= SAVE_FIGURES and now - self._used_at >= REFRESH:
                self.save_figures()
        scene, idle = self.scene, now - self._used_at
        scene.host_is_speaking = self.host.is_speaking(now)
        outcome = self._apply(
            lambda: scene_after_idle(scene, idle, self.flow) or scene.on_time(passed)
        )
        if self.scene is not scene:
            # A press that was on its way was meant for the screen that has just gone.
            self._pressed_at[Button.OK] = now
            self._refresh()
        return self._hosted(outcome, gesture=False)

    def handle(self, event: Input) -> Outcome:
        was_dim = self.dim
        if isinstance(event, (Tap, Shown, Press, Hold, Pick)):
            self._note = None
        if not isinstance(event, (ReaderStatus, Advised)):
            self.wake()
        if was_dim and isinstance(event, (Press, Pick)) and not isinstance(self.scene, Attracting):
            # A press that wakes the screen is ignored, even UNDO.
            return self._apply(lambda: Note(say("Awake again!"), say("That press did not count.")))
        outcome = self._apply(lambda: self._respond(event))
        if not outcome.entries:
            # It was no move, so it may have been a change of language or volume.
            self._refresh()
        gesture = isinstance(event, (Tap, Shown, Press, Hold, Pick, Crowded))
        return self._hosted(outcome, gesture)

    def cue(self, outcome: Outcome) -> Cue | None:
        def of_step(step: Step) -> Cue:
            return scenes_of(step.after.setup.game).cue(step, self.scene.wordless)

        return cue_for(outcome, of_step)

    def wake(self) -> None:
        self._used_at, self._stumbles = self._now, 0
        if self.game:
            self.game.touched()

    def touched_elsewhere(self) -> None:
        """Handles a touch that hit no button or item."""
        self.wake()
        if isinstance(self.scene, Attracting):
            self._apply(self.scene.wake)

    def recover(self) -> None:
        """Goes back to the saved game after an unexpected error. Raises if that cannot help."""
        self._stumbles += 1
        if self._stumbles > 2 * STUMBLES:
            raise RuntimeError("the table keeps failing, even with no game on it")
        detail = say("Nothing is lost. Check the screen, then carry on.")
        note = Note(say("Oops! The table tripped."), detail, Tone.TROUBLE)
        if self._stumbles >= STUMBLES and self.game:
            self.flow.set_aside(self.game.id)
            note = SET_ASIDE
        self._staff.patience = None
        scene, other = _parts(self.flow.first())
        self.scene = scene or self.flow.home()
        self._note, self._note_ends = other or note, math.inf

    def save_figures(self) -> None:
        self._saved_at = self._now
        self._log.save()

    def _refresh(self) -> None:
        preferences, self._refreshed_at = self.flow.preferences, self._now
        self.flow.refresh()
        self._has_reports = bool(reported(self.flow.store))
        self.volume, self._calm = loudness(preferences), preferences.get(REDUCED_MOTION)
        self._hosting.talk = Talk(preferences.get(TALK))

    def _hosted(self, outcome: Outcome, gesture: bool) -> Outcome:
        staff, translator = self._staff.patience is not None, self.flow.translator
        outcome = self._hosting.follow(
            outcome, self.scene, translator, self._now, gesture=gesture, staff=staff
        )
        if outcome.note and outcome.said:
            # It stays for as long as it takes to read it out.
            words = translator(Series((outcome.note.text, outcome.note.detail), " "))
            self._note_ends = max(self._note_ends, self._now + seconds_for(words))
        return outcome

    def _alert(self) -> Text | None:
        if fault := self.flow.devices.reader_fault:
            if self._staff.patience is not None:
                return (
                    None
                    if isinstance(self.scene, (HardwareTest, TryingReader))
                    else FAULTS.get(fault, fault)
                )
            return say("The reader is not answering. Hold UNDO to choose pieces by hand.")
        if self._staff.lock.notice and self.scene.opens_menu and not self.game:
            return say("A new staff PIN was set. Not by staff? Reset it.")
        if self._has_reports and isinstance(self.scene, Attracting):
            return say("Staff: guests could not find a piece.")
        return None

    def _respond(self, event: Input) -> Response:
        match event:
            case Tap(uid):
                return self._tapped(uid)
            case Shown(code):
                return show(
                    code, self.scene, self.flow, has_camera=not self.flow.devices.needs_tags
                )
            case Advised(advice) if self.game and not self._note:
                return Note(ADVICE[advice])
            case Press(button):
                return self._pressed(button)
            case Pick(key):
                return self.scene.on_pick(key)
            case Typed(character):
                return self.scene.on_typed(character)
            case TurnPage(page):
                return self.scene.on_page(page)
            case Hold() if self.scene.opens_menu:
                self.save_figures()
                return self.flow.menu(self.scene)
            case PersonalTag():
                return Note(
                    say("That is a phone or a bank card."), say("Nothing was read or kept.")
                )
            case Crowded():
                return Note(say("One piece at a time, please."), tone=Tone.REFUSED)
            case FigureOnStand(present):
                remark = self.stand.switched(present)
                self.flow.devices.figure_on_stand = self.stand.present
                return remark if self._staff.patience is None else None
            case ReaderStatus(fault, remedy):
                self.flow.devices.reader_fault = fault
                if fault:
                    log.warning("Reader: %s", remedy or fault)
        return None

    def _tapped(self, uid: str) -> Response:
        tags = self.flow.store.tags
        if self.scene.opens_menu and tags.is_staff_card(uid):
            self.save_figures()
            return self._staff.menu(self.scene)
        if tagged := tags.tapped(uid):
            settle(tagged, self.flow.store)
        try:
            return self.scene.on_tag(uid, tagged)
        finally:
            # This is checked afterwards, so that a piece counts as seen when it is tagged.
            if piece := tags.find(uid):
                self._log.saw(uid)
                if piece != tagged:
                    with suppress(NotSaved):
                        settle(piece, self.flow.store)

    def _pressed(self, button: Button) -> Response:
        since, self._pressed_at[button] = self._now - self._pressed_at[button], self._now
        if isinstance(self.scene, Attracting):
            return self.scene.wake()
        game, hasty = self.game, since < BURST_GAP and button is not Button.UNDO
        if hasty and game and game.position.over and game.burst:
            # Another press would start a rematch, from which UNDO cannot reach the burst.
            return MANY_PRESSES
        action = self.scene.actions().get(button)
        return None if action is None or (action.settles and since < SETTLE) else action.do()

    def _apply(self, respond: Callable[[], Response]) -> Outcome:
        """Goes where a response leads, and gathers what was committed on the way."""
        before = self.game
        was_spoiled = before and before.match.spoiled
        scene, note = _parts(_answer_of(respond))
        if before and before.match.spoiled and not was_spoiled:
            note = _with_mark(note)
        self.scene = scene or self.scene
        if self.scene.opens_menu:
            self._staff.patience = None
        reminder = self.stand.follow(self.game.position if self.game else None)
        if note := note or reminder:
            lasts = REFUSAL_LASTS if note.tone is Tone.REFUSED else NOTE_LASTS
            self._note, self._note_ends = note, self._now + lasts
            self._noted_at = self._now
        outcome = Outcome(note=note)
        # One tap can both begin a rematch and open it.
        for game in filter(None, (before, self.game)):
            outcome = outcome.then(game.take_outcome())
        if before:
            self._log.count(before.setup.game.id, outcome)
        if outcome.entries or not self.game:
            self._last_change = outcome
        return outcome


def _answer_of(respond: Callable[[], Response]) -> Response:
    try:
        return respond()
    except Refusal as refusal:
        return Note(refusal.why, refusal.instead, Tone.REFUSED, refusal.rule)
    except NotSaved as error:
        log.error("%s", error)
        instead = say("Nothing has changed. Try again, or tell the staff.")
        return Note(say("That was not saved."), instead, Tone.TROUBLE)


def _with_mark(note: Note | None) -> Note:
    marked = say("A secret was seen, so the result will be marked.")
    if note is None:
        return Note(marked, spoken=True)
    # A refusal's advice may be long, and the board gives it again.
    keeps = note.detail and note.tone is not Tone.REFUSED
    return replace(note, detail=Series((note.detail, marked), " ") if keeps else marked)


def _parts(response: Response) -> tuple[Scene | None, Note | None]:
    if isinstance(response, tuple):
        return response
    return (None, response) if isinstance(response, Note) else (response, None)
