"""Lets staff choose the sound output by hearing it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from mystery_engine.phrase import Text, say
from mystery_hardware.events import Button
from mystery_hardware.sound_cards import Socket
from mystery_table.table.choice import Choice
from mystery_table.table.device_state import Controls, saved
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.views import Label, Note, Notice, Tone

_SOCKETS = {
    Socket.USB: say("USB speaker"),
    Socket.ADD_ON: say("Sound card"),
    Socket.JACK: say("Headphone jack"),
    Socket.HDMI: say("The screen (HDMI)"),
}
_LOOK_EVERY = 1.0
# A good note comes with a chime, and the host reads it out.
_TRIAL = Note(say("This is how the table sounds."), tone=Tone.GOOD)


class SoundOutputs(Choice):
    """Lists the sound outputs, and follows what is plugged in."""

    def __init__(self, controls: Controls, then: Callable[[], Scene], back: Scene) -> None:
        self._controls, self._then, self._before = controls, then, back
        self._cards, self._waited = controls.sound_cards(), 0.0
        sockets = [card.socket for card in self._cards]
        answers = [
            self._answer(
                card.id,
                _SOCKETS[card.socket],
                detail=card.id if sockets.count(card.socket) > 1 else "",
                # The likeliest card is not saved by name, so a better one can be plugged in later.
                card=card.id if at else "",
            )
            for at, card in enumerate(self._cards)
        ]
        if controls.has_pins():
            answers.append(self._answer("buzzer", say("A wired piezo"), output="buzzer"))
        answers.append(Action(Label("skip", say("Skip")), then))
        none = say("No speaker was found. One can be plugged in at any time.")
        hint = say("Choose one, and listen.") if self._cards else none
        super().__init__(say("Where is the speaker?"), answers, back, hint=hint)

    def on_time(self, seconds: float) -> Response:
        self._waited += seconds
        if self._waited < _LOOK_EVERY:
            return None
        self._waited = 0
        if self._controls.sound_cards() == self._cards:
            return None
        return SoundOutputs(self._controls, self._then, self._before)

    def _answer(
        self, key: str, text: Text, detail: Text = "", output: str = "speaker", card: str = ""
    ) -> Action:
        return Action(Label(key, text, detail), partial(self._try, output, card))

    def _try(self, output: str, card: str) -> Response:
        listening = Listening(self._controls, self._then, self)
        self._controls.use(replace(self._controls.settings, sound=output, sound_card=card))
        return listening, _TRIAL


class Listening(Scene):
    def __init__(self, controls: Controls, then: Callable[[], Scene], back: Scene) -> None:
        self._controls, self._then, self._back, self.game = controls, then, back, back.game
        self._before = controls.settings

    def view(self) -> Notice:
        lines = (say("If not, turn the speaker up and try again, or choose another."),)
        return Notice(say("Did you hear that?"), lines, "owl")

    def actions(self) -> dict[Button, Action]:
        return {
            Button.LEFT: Action(Label("again", say("Once more")), lambda: _TRIAL),
            Button.OK: Action(
                Label("yes", say("Yes")), lambda: saved(self._controls, self._then())
            ),
            Button.UNDO: Action(Label("no", say("No")), self._leave),
        }

    def _leave(self) -> Scene:
        self._controls.use(self._before)
        return self._back
