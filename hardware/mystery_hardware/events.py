"""The events that the devices report. Device threads only ever hand these to a `Listener`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeAlias


class DeviceError(Exception):
    """A device cannot be used. The message names the likely cause and its remedy."""


class Button(Enum):
    LEFT = "left"
    RIGHT = "right"
    OK = "ok"
    UNDO = "undo"


@dataclass(frozen=True)
class Press:
    button: Button


@dataclass(frozen=True)
class Hold:
    """A long press. It is reported in place of the press, never as well as it."""

    button: Button


@dataclass(frozen=True)
class Typed:
    """A character from a real keyboard. It may be part of a password, so it is never printed."""

    character: str = field(repr=False)


@dataclass(frozen=True)
class Tap:
    """A tag arrived. `uid` is whole, in upper-case hex."""

    uid: str


@dataclass(frozen=True)
class Shown:
    """A piece was held up to a camera. `code` is the digits that are printed on its face."""

    code: str


class Advice(Enum):
    """Says why a camera cannot count what it sees."""

    MORE_LIGHT = auto()
    LESS_GLARE = auto()
    CLOSER = auto()
    FURTHER = auto()
    TO_THE_MIDDLE = auto()
    FACE_ON = auto()
    HOLD_STILL = auto()
    ONE_AT_A_TIME = auto()


@dataclass(frozen=True)
class Advised:
    """A camera has had the same trouble for a while. Nobody need have done anything."""

    advice: Advice


@dataclass(frozen=True)
class PersonalTag:
    """A phone or a bank card arrived. Its UID is private, so the event does not carry it."""


@dataclass(frozen=True)
class Crowded:
    """Several tags arrived together, so none of them counts."""


@dataclass(frozen=True)
class ReaderStatus:
    """The reader stopped working or, if `fault` is None, works again."""

    # These are a few words for the table's screen, and the details for a terminal or a log.
    fault: str | None
    remedy: str = field(default="", compare=False)


@dataclass(frozen=True)
class FigureOnStand:
    """The stand's switch is reported once at the start, and then at each change."""

    present: bool


DeviceEvent: TypeAlias = (
    Press
    | Hold
    | Typed
    | Tap
    | Shown
    | Advised
    | PersonalTag
    | Crowded
    | ReaderStatus
    | FigureOnStand
)
Listener: TypeAlias = Callable[[DeviceEvent], None]
