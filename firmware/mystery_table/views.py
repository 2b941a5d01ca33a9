"""What is on the screen, as values. Scenes make them and painters draw them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeAlias

from mystery_engine.game import Game, Piece
from mystery_engine.match import Entry, Late, Match, Step
from mystery_engine.moves import Move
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
    # The host reads out every note but a quiet one, unless this is set.
    spoken: bool = False


@dataclass(frozen=True)
class Outcome:
    """What one gesture did. Sound, animation and usage all read this, and compare no states."""

    # The entries that were committed, in order.
    entries: tuple[Entry, ...] = ()
    # What each new move among them did, and what each undo among them took back.
    steps: tuple[Step, ...] = ()
    undone: tuple[Move | Late, ...] = ()
    # How the game then stood. None if nothing was committed.
    match: Match | None = None
    note: Note | None = None
    # What the host says of it, and whether that cuts off what it was saying.
    said: tuple[Text, ...] = ()
    hushed: bool = False
    # Whether it was UNDO, as opposed to a mend that takes a move back in order to change it.
    took_back: bool = False

    def then(self, later: "Outcome") -> "Outcome":
        return Outcome(
            self.entries + later.entries,
            self.steps + later.steps,
            self.undone + later.undone,
            later.match or self.match,
            later.note or self.note,
            took_back=later.took_back or self.took_back,
        )


@dataclass(frozen=True)
class Label:
    """A choice or a button. `key` names it in every language; for a move it is the record line.

    The `detail` of UNDO is what it would take back.
    """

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
    # The page that a finger has turned to. None is the cursor's.
    page: int | None = None
    # The players, shown in a row above the items.
    seats: tuple[Label, ...] = ()


@dataclass(frozen=True)
class Notice:
    """Something to read, or a piece to find and tap."""

    title: Text
    lines: tuple[Text, ...] = ()
    emblem: str = ""
    piece: Piece | None = None
    # Done, and out of how many.
    progress: tuple[int, int] | None = None
    # A link to show as a QR code, where the screen is large enough to scan one.
    qr: str = ""


@dataclass(frozen=True)
class Board:
    """A game in play."""

    match: Match
    prompt: Text
    # Each seat's emblem. Seats without one take the emblems in their usual order.
    emblems: tuple[str, ...] = ()
    # A line for first-timers, shown with the prompt.
    coaching: Text = ""
    # A few words on a state that lasts, such as the last round.
    banner: Text = ""
    # For children who cannot read yet.
    pictures_only: bool = False
    # Whose name heads the board, if that is not the seat to move.
    up: int | None = None
    # Games won by each seat in this match, once anybody has won one.
    wins: tuple[int, ...] = ()
    # A value of the game's own, for its `Look` to paint in place of the usual stage.
    stage: object = None


class Page(Enum):
    """The pages of a result, in order."""

    SCORES = auto()
    EPISODE = auto()
    CHART = auto()
    TAKE_HOME = auto()


@dataclass(frozen=True)
class Result:
    match: Match
    # Games won by each seat since the first of these rematches.
    tally: tuple[int, ...]
    uuid: str
    ended_at: str
    seconds: int
    page: Page = Page.SCORES
    emblems: tuple[str, ...] = ()
    pictures_only: bool = False
    # Those who have taken a match with this game.
    champions: tuple[int, ...] = ()


@dataclass(frozen=True)
class Attract:
    """An idle table's invitation."""

    title: Text
    hint: Text = ""
    # House records: what for as `text`, and who holds it as `detail`.
    records: tuple[Label, ...] = ()
    # A code for phones, and what it is for.
    qr: str = ""
    qr_title: Text = ""


@dataclass(frozen=True)
class Pin:
    """A code being entered. A touch on a digit picks that digit as its key."""

    title: Text
    # How many digits are in, and out of how many.
    entered: int
    length: int
    # The digit that the buttons have reached.
    cursor: int
    hint: Text = ""


@dataclass(frozen=True)
class GameView:
    """A screen that only one game has. Its `Look` paints the content."""

    game: Game
    # What kind of screen it is, in a word or two.
    name: str
    content: object


@dataclass(frozen=True)
class Target:
    """The whole screen, with no buttons on it: a touch picks it, however far off it lands."""

    title: Text
    lines: tuple[Text, ...]
    # Where to aim, across and down from 0 to 1.
    ring: tuple[float, float] | None = None


@dataclass(frozen=True)
class Keys:
    """A text being spelled. A key that is marked with a word is twice as wide."""

    title: Text
    text: str
    keys: tuple[Label, ...]
    cursor: int


View: TypeAlias = Menu | Notice | Board | Result | Attract | Pin | GameView | Target | Keys


@dataclass(frozen=True)
class Screen:
    view: View
    buttons: Mapping[Button, Label]
    note: Note | None = None
    # A fault that lasts, such as a reader that does not answer.
    alert: Text | None = None
    # Reduced motion: every picture is shown at once as it would come to rest.
    calm: bool = False
    # Darkened and still, for a table that nobody is using.
    dim: bool = False
    # Whether holding UNDO opens the menu, and so whether a touch can.
    has_menu: bool = False
    # Of the last gesture that changed the game. A new one comes with a new view.
    outcome: Outcome = field(default=Outcome(), compare=False)
    # What the host is saying, if the rest of the screen does not show it.
    caption: Text = ""


@dataclass(frozen=True)
class Pick:
    """A touch on one of a menu's items, or on a digit."""

    key: str


@dataclass(frozen=True)
class TurnPage:
    """A touch that asks for another page of a long menu."""

    # None is the cursor's own.
    page: int | None
