"""The moments that have a sound, and how loud and lively the table is."""

from enum import Enum, auto

from mystery_engine.dominoes.moves import Draw
from mystery_engine.dominoes.phases import FigureTaken
from mystery_engine.dooing.moves import Accuse, Chase, LastRound, Monster, OpenAccusations, Trap
from mystery_engine.match import Match, Step, Undo
from mystery_engine.moves import BoxMove
from mystery_table.store.preferences import Preference, Preferences
from mystery_table.views import Note, Tone

# In percent.
VOLUME = Preference("volume", 70)
MUTE = Preference("mute", False)
REDUCED_MOTION = Preference("reduced-motion", False)


class Cue(Enum):
    ACCEPTED = auto()
    REFUSED = auto()
    CHASE = auto()
    WIN = auto()
    RUN = auto()
    ACCUSED = auto()
    CLOCK = auto()
    FIGURE = auto()
    UNDONE = auto()
    # For children who cannot read: a drawn tile, and a call of their own for each seat.
    DRAWN = auto()
    SEAT_1 = auto()
    SEAT_2 = auto()
    SEAT_3 = auto()
    SEAT_4 = auto()
    SEAT_5 = auto()


# Hertz and seconds; 0 Hz is a rest. They differ in shape as well as pitch, to suit a buzzer.
TUNES: dict[Cue, tuple[tuple[float, float], ...]] = {
    Cue.ACCEPTED: ((880, 0.05), (1320, 0.08)),
    Cue.REFUSED: ((330, 0.12), (220, 0.2)),
    Cue.CHASE: ((440, 0.08), (466, 0.08), (440, 0.08), (466, 0.08), (659, 0.2)),
    Cue.WIN: ((523, 0.12), (659, 0.12), (784, 0.12), (1047, 0.4)),
    Cue.RUN: ((659, 0.04), (784, 0.04), (932, 0.04), (1109, 0.08)),
    Cue.ACCUSED: ((622, 0.16), (523, 0.16), (0, 0.06), (740, 0.45)),
    Cue.CLOCK: ((988, 0.3), (784, 0.3), (988, 0.3), (784, 0.4)),
    Cue.FIGURE: ((784, 0.08), (784, 0.08), (659, 0.08), (784, 0.08), (1175, 0.3)),
    Cue.UNDONE: ((1320, 0.05), (880, 0.05), (660, 0.08)),
    Cue.DRAWN: ((587, 0.07),),
    Cue.SEAT_1: ((523, 0.45),),
    Cue.SEAT_2: ((1175, 0.16), (0, 0.05), (988, 0.26)),
    Cue.SEAT_3: ((698, 0.09), (0, 0.06), (698, 0.09), (0, 0.06), (698, 0.09)),
    Cue.SEAT_4: ((1568, 0.05), (1760, 0.05), (1568, 0.05), (1760, 0.05), (1568, 0.15)),
    Cue.SEAT_5: ((392, 0.12), (1047, 0.22), (392, 0.12)),
}

_OF_TONE = {Tone.GOOD: Cue.ACCEPTED, Tone.REFUSED: Cue.REFUSED, Tone.TROUBLE: Cue.REFUSED}
_OF_MOVE: dict[type, Cue] = {
    Monster: Cue.CHASE,
    Trap: Cue.CHASE,
    Chase: Cue.RUN,
    Accuse: Cue.ACCUSED,
    OpenAccusations: Cue.CLOCK,
    LastRound: Cue.CLOCK,
}
_CALLS = (Cue.SEAT_1, Cue.SEAT_2, Cue.SEAT_3, Cue.SEAT_4, Cue.SEAT_5)


def loudness(preferences: Preferences) -> float:
    """From 0 to 1."""
    return 0 if preferences.get(MUTE) else min(max(preferences.get(VOLUME), 0), 100) / 100


def cue_for(changed: Match | None, note: Note | None, wordless: bool = False) -> Cue | None:
    """`changed` is the match, if the event added to it."""
    if changed is None or (note and note.tone in (Tone.REFUSED, Tone.TROUBLE)):
        return _OF_TONE.get(note.tone) if note else None
    step = changed.last_step
    told = (entry for entry in changed.recent_entries() if not isinstance(entry, BoxMove))
    if step is None or isinstance(next(told, None), Undo):
        return Cue.UNDONE
    if changed.position.over:
        return Cue.WIN
    if any(isinstance(event, FigureTaken) for event in step.after.happened):
        return Cue.FIGURE
    return _call(step) if wordless else _OF_MOVE.get(type(step.move), Cue.ACCEPTED)


def _call(step: Step) -> Cue:
    if isinstance(step.move, Draw):
        return Cue.DRAWN
    return _CALLS[step.after.turn - 1] if step.after.turn else Cue.ACCEPTED
