"""Volume, mute, the voice and reduced motion."""

from functools import partial

from mystery_engine.phrase import Text, say
from mystery_table.cafe.sound_and_motion import MUTE, REDUCED_MOTION, TALK, VOLUME
from mystery_table.sound.host import Talk
from mystery_table.store.preferences import Preference, Preferences
from mystery_table.table.choice import Choice
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.views import Label, Note, Tone

_LEVELS = (20, 40, 70, 100)
_TALKS = {
    Talk.FULL: say("Voice: full"),
    Talk.BRIEF: say("Voice: brief"),
    Talk.OFF: say("Voice: off"),
}


def sound_and_motion(preferences: Preferences, back: Scene, cursor: int = 0) -> Scene:
    def flip(preference: Preference[bool], at: int) -> Scene:
        preferences.set(preference, not preferences.get(preference))
        return sound_and_motion(preferences, back, at)

    def louder() -> Response:
        level = next((level for level in _LEVELS if level > volume), _LEVELS[0])
        preferences.set(VOLUME, level)
        preferences.set(MUTE, False)
        # A good note has a sound, so the new level is heard at once.
        return sound_and_motion(preferences, back, 1), Note(_volume(level), tone=Tone.GOOD)

    def next_talk() -> Response:
        talks = list(Talk)
        chosen = talks[(talks.index(talk) + 1) % len(talks)]
        preferences.set(TALK, chosen.value)
        notes = {
            Talk.FULL: Note(say("I read the cards and cue the acting."), spoken=True),
            Talk.BRIEF: Note(say("I keep to turns, points and mistakes."), spoken=True),
            Talk.OFF: Note(say("Tunes and music still play.")),
        }
        return sound_and_motion(preferences, back, 3), notes[chosen]

    volume, talk = preferences.get(VOLUME), Talk(preferences.get(TALK))
    sound = say("Sound: off") if preferences.get(MUTE) else say("Sound: on")
    motion = say("Motion: reduced") if preferences.get(REDUCED_MOTION) else say("Motion: full")
    items = [
        Action(Label("mute", sound), partial(flip, MUTE, 0)),
        Action(Label("volume", _volume(volume)), louder),
        Action(Label("motion", motion), partial(flip, REDUCED_MOTION, 2)),
        Action(Label("voice", _TALKS[talk]), next_talk),
    ]
    return Choice(say("Sound and motion"), items, back, hint=say("OK changes it."), cursor=cursor)


def _volume(level: int) -> Text:
    return say("Volume: {level} of 100", level=level)
