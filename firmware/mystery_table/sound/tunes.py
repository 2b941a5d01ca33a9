"""The moments that have a tune."""

from collections.abc import Callable
from enum import Enum, auto

from mystery_engine.match import Step
from mystery_table.views import Outcome, Tone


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
    # These help children who cannot read. One marks a drawn tile, and each seat has its own.
    DRAWN = auto()
    SEAT_1 = auto()
    SEAT_2 = auto()
    SEAT_3 = auto()
    SEAT_4 = auto()
    SEAT_5 = auto()


# Notes are hertz and seconds, and 0 Hz is a rest. Tunes differ in rhythm too, to suit a buzzer.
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


def cue_for(outcome: Outcome, of_step: Callable[[Step], Cue]) -> Cue | None:
    """`of_step` is the game's own choice for a move."""
    match, note = outcome.match, outcome.note
    if match is None or (note and note.tone in (Tone.REFUSED, Tone.TROUBLE)):
        return _OF_TONE.get(note.tone) if note else None
    if outcome.took_back or match.last_step is None:
        return Cue.UNDONE
    return Cue.WIN if match.position.over else of_step(match.last_step)
