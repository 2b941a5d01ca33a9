"""What a mystery adds to the printed game's phases, endings and events."""

from dataclasses import dataclass
from enum import Enum, auto

from mystery_engine.dooing.phases import OwnPhase


class Conference(OwnPhase):
    """At midnight the gang must name a suspect. `seat` speaks for it."""

    __slots__ = ()


class Ending(Enum):
    # The case was solved by an Accusation.
    CAUGHT = auto()
    # It was solved at the conference.
    NAMED = auto()
    ESCAPED = auto()
    CALLED_OFF = auto()


@dataclass(frozen=True, slots=True)
class RoundBegan:
    """The clock has moved on. `left` counts this round."""

    left: int
