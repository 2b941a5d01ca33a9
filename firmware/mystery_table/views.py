"""What is on the screen, as values. Scenes make them and painters draw them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from mystery_engine.game import Piece
from mystery_engine.match import Match
from mystery_engine.phrase import Text
from mystery_hardware.events import Button


class Tone(Enum):
    GOOD = auto()
    # Worth saying, but nobody did anything wrong: it makes no sound.
    QUIET = auto()
    REFUSED = auto()
    TROUBLE = auto()


@dataclass(frozen=True)
class Note:
    """A remark over whatever is on the screen. It blocks nothing and goes by itself."""

    text: Text
    detail: Text = ""
    tone: Tone = Tone.QUIET
    rule: str = ""


@dataclass(frozen=True)
class Label:
    """A choice or a button. `key` names it in every language; for a move it is the record line."""

    key: str
    text: Text
    detail: Text = ""
    emblem: str = ""


@dataclass(frozen=True)
class Menu:
    title: Text
    items: tuple[Label, ...]
    cursor: int
    hint: Text = ""
    piece: Piece | None = None


@dataclass(frozen=True)
class Notice:
    """Something to read, or a piece to find and tap."""

    title: Text
    lines: tuple[Text, ...] = ()
    emblem: str = ""
    piece: Piece | None = None
    # Done, and out of how many.
    progress: tuple[int, int] | None = None


@dataclass(frozen=True)
class Board:
    """A game in play."""

    match: Match
    prompt: Text


@dataclass(frozen=True)
class Result:
    match: Match
    # Games won by each seat since the first of these rematches.
    tally: tuple[int, ...]
    uuid: str
    ended_at: str
    seconds: int


View: TypeAlias = Menu | Notice | Board | Result


@dataclass(frozen=True)
class Screen:
    view: View
    buttons: Mapping[Button, Label]
    note: Note | None = None
    # A fault that lasts, such as a reader that does not answer.
    alert: Text | None = None


@dataclass(frozen=True)
class Pick:
    """A touch on one of a menu's items."""

    key: str
