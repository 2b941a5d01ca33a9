"""These values describe what is on the screen. Scenes make them and painters draw them."""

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
    # This is for a remark when nobody did anything wrong. It makes no sound.
    QUIET = auto()
    REFUSED = auto()
    TROUBLE = auto()


@dataclass(frozen=True)
class Note:
    """A remark over whatever is on the screen. It blocks nothing and goes by itself."""

    text: Text
    detail: Text = ""
    tone: Tone = Tone.QUIET
    # This is the id of the rule that refused. The usage figures count it, and guests never see it.
    rule: str = ""
    # The host reads out every note but a quiet one, unless this is set.
    spoken: bool = False


@dataclass(frozen=True)
class Outcome:
    """Says what one gesture did. Sound, animation and usage read this, and compare no states."""

    # These entries were committed, in this order.
    entries: tuple[Entry, ...] = ()
    # These say what each new move did, and what each undo took back.
    steps: tuple[Step, ...] = ()
    undone: tuple[Move | Late, ...] = ()
    # This is the game afterwards, or None if nothing was committed.
    match: Match | None = None
    note: Note | None = None
    # These give the host's words, and whether they cut off what it was saying.
    said: tuple[Text, ...] = ()
    hushed: bool = False
    # This is True for UNDO, and False for a correction that takes a move back to change it.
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


OWN_PICTURE = "own:"


def own_picture(name: str) -> str:
    """Returns an emblem that is drawn as the owner's picture of that name, if there is one.

    The plain name is always the shipped drawing, which other games and the ghosts use too.
    """
    return OWN_PICTURE + name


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
    # This is the page that a finger has turned to. None means the page with the cursor.
    page: int | None = None
    # The players are shown in a row above the items.
    seats: tuple[Label, ...] = ()


@dataclass(frozen=True)
class Notice:
    """Something to read, or a piece to find and tap."""

    title: Text
    lines: tuple[Text, ...] = ()
    emblem: str = ""
    piece: Piece | None = None
    # This gives the number done and the total.
    progress: tuple[int, int] | None = None
    # This link is shown as a QR code, if the screen is large enough to scan one.
    qr: str = ""


@dataclass(frozen=True)
class Board:
    """A game in play."""

    match: Match
    prompt: Text
    # Seats without an emblem here take the emblems in their usual order.
    emblems: tuple[str, ...] = ()
    # This line is for first-timers, and is shown with the prompt.
    coaching: Text = ""
    # The banner names a state that lasts, such as the last round.
    banner: Text = ""
    # This is for children who cannot read yet.
    pictures_only: bool = False
    # If this is set, that seat's name heads the board instead of the seat to move.
    up: int | None = None
    # This counts each seat's wins in this match, once anybody has won a game.
    wins: tuple[int, ...] = ()
    # A game may put a value here for its `Look` to paint in place of the usual stage.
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
    # This counts each seat's wins since the first of these rematches.
    tally: tuple[int, ...]
    uuid: str
    ended_at: str
    seconds: int
    page: Page = Page.SCORES
    emblems: tuple[str, ...] = ()
    pictures_only: bool = False
    # These seats have won a match with this game.
    champions: tuple[int, ...] = ()
    # An earlier game of this match was marked as corrected.
    match_corrected: bool = False


@dataclass(frozen=True)
class Attract:
    """An idle table's invitation."""

    title: Text
    hint: Text = ""
    # For each house record, `text` says what it is and `detail` says who holds it.
    records: tuple[Label, ...] = ()
    # These are a QR code for phones and its caption.
    qr: str = ""
    qr_title: Text = ""


@dataclass(frozen=True)
class Pin:
    """A code being entered. A touch on a digit picks that digit as its key."""

    title: Text
    # These give the number of digits entered and the total.
    entered: int
    length: int
    # The buttons have reached this digit.
    cursor: int
    hint: Text = ""


@dataclass(frozen=True)
class GameView:
    """A screen that only one game has. Its `Look` paints the content."""

    game: Game
    # This names the kind of screen in a word or two.
    name: str
    content: object
    pictures_only: bool = False


@dataclass(frozen=True)
class Target:
    """A screen with no buttons. Any touch picks it, however far from the ring it lands."""

    title: Text
    lines: tuple[Text, ...]
    # The ring shows where to aim, across and down from 0 to 1.
    ring: tuple[float, float] | None = None


@dataclass(frozen=True)
class Keys:
    """An on-screen keyboard. A key that is labelled with a word is twice as wide."""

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
    # An alert shows a lasting fault, such as a reader that does not answer.
    alert: Text | None = None
    # With reduced motion, every animation is shown at once in its final state.
    calm: bool = False
    # The screen is dark and still while nobody is using the table.
    dim: bool = False
    # This says whether holding UNDO opens the menu, and so whether a touch can.
    has_menu: bool = False
    # This comes from the last gesture that changed the game. A new outcome comes with a new view.
    outcome: Outcome = field(default=Outcome(), compare=False)
    # The caption shows what the host is saying, if the rest of the screen does not.
    caption: Text = ""


@dataclass(frozen=True)
class Pick:
    """A touch on one of a menu's items, or on a digit."""

    key: str


@dataclass(frozen=True)
class TurnPage:
    """A touch that asks for another page of a long menu."""

    # None means the page with the cursor.
    page: int | None
