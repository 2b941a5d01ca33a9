"""The moments that have a sound."""

from enum import Enum, auto

from mystery_engine.dooing.moves import Monster, Trap
from mystery_engine.match import Match
from mystery_table.views import Note, Tone


class Cue(Enum):
    ACCEPTED = auto()
    REFUSED = auto()
    CHASE = auto()
    WIN = auto()


# Hertz and seconds.
TUNES = {
    Cue.ACCEPTED: ((880, 0.05), (1320, 0.08)),
    Cue.REFUSED: ((330, 0.12), (220, 0.2)),
    Cue.CHASE: ((440, 0.08), (466, 0.08), (440, 0.08), (466, 0.08), (659, 0.2)),
    Cue.WIN: ((523, 0.12), (659, 0.12), (784, 0.12), (1047, 0.4)),
}

_OF_TONE = {Tone.GOOD: Cue.ACCEPTED, Tone.REFUSED: Cue.REFUSED, Tone.TROUBLE: Cue.REFUSED}


def cue_for(changed: Match | None, note: Note | None) -> Cue | None:
    """`changed` is the match, if the event added to it."""
    if changed is None:
        return _OF_TONE.get(note.tone) if note else None
    if changed.position.over:
        return Cue.WIN
    step = changed.last_step
    return Cue.CHASE if step and isinstance(step.move, (Monster, Trap)) else Cue.ACCEPTED
