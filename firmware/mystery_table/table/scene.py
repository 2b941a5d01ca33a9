"""The base class of every scene, and the types that scenes share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple, Protocol, TypeAlias

from mystery_engine.game import Piece, Refusal, Setup
from mystery_engine.moves import Move
from mystery_engine.phrase import Translator, say
from mystery_hardware.events import Button
from mystery_table.play.live_game import LiveGame
from mystery_table.play.party_preferences import PartyPreferences
from mystery_table.play.playable import Catalog, Playable
from mystery_table.sound.line import Line
from mystery_table.store.games import Origin
from mystery_table.store.store import Store
from mystery_table.store.tags import Tagged
from mystery_table.views import Label, Note, Tone, View

# A response is a new scene, a note, both, or None to stay. A raised `Refusal` becomes a note.
Response: TypeAlias = "Scene | Note | tuple[Scene, Note] | None"

# A press that comes within this many seconds of the last is taken for a double press.
SETTLE = 0.45
# This is the key of the button that leads on from a screen that only tells something.
GO_ON = "go-on"


@dataclass(frozen=True)
class Action:
    """Pairs a label with its handler, so the screen cannot promise what a button does not do."""

    label: Label
    do: Callable[[], Response]
    # This is set if a double press would do harm, such as ending a chase and then the turn.
    settles: bool = False


class Named(Tagged):
    """A piece that was chosen from a list. Whoever chose it may not have it."""


class Awaited(NamedTuple):
    """The pieces to choose from. Played ones are listed too, so as not to reveal the hands."""

    game: Playable
    pieces: Sequence[Piece]


class Scene(ABC):
    # This is the game that the scene is a part of, if any.
    game: LiveGame | None = None
    # This is True if the players are children who cannot read.
    wordless = False
    # The table sets this, so that `on_time` can hold a move back until the host has finished.
    host_is_speaking = False

    @abstractmethod
    def view(self) -> View: ...

    @abstractmethod
    def actions(self) -> dict[Button, Action]: ...

    def lines(self) -> Sequence[Line]:
        """Returns what the host says here. It is asked every frame, and said when it changes."""
        return ()

    def on_tag(self, uid: str, tagged: Tagged | None) -> Response:
        if tagged is None:
            detail = say("It belongs to no box here. Staff can tag it.")
            return Note(say("This table does not know that piece."), detail, Tone.REFUSED)
        return self.on_piece(tagged)

    def on_piece(self, tagged: Tagged) -> Response:
        return Note(say("Use the buttons here."))

    def on_pick(self, key: str) -> Response:
        return None

    def on_typed(self, character: str) -> Response:
        return None

    def on_page(self, page: int | None) -> Response:
        return None

    def on_time(self, seconds: float) -> Response:
        """Is called with the seconds that have passed since the last call."""
        return None

    @property
    def music(self) -> Path | None:
        """Gives the clip that is looped while this scene is shown."""
        return None

    @property
    def awaited(self) -> Awaited | None:
        """Returns the pieces that could be tapped here, so that the buttons can choose one."""
        return None

    @property
    def opens_menu(self) -> bool:
        """Returns whether holding UNDO opens the menu. Inside the menu it does not."""
        return False


class Navigator(Protocol):
    """Makes the scenes that others lead to, so that they need not know one another."""

    @property
    def store(self) -> Store: ...

    @property
    def party_preferences(self) -> PartyPreferences: ...

    @property
    def games(self) -> Catalog: ...

    @property
    def origin(self) -> Origin: ...

    @property
    def dice(self) -> Random: ...

    @property
    def translator(self) -> Translator: ...

    @property
    def asked_rules(self) -> dict[str, str]: ...

    def begin(
        self, setup: Setup, rematch_of: int | None = None, settled: Sequence[Move] = ()
    ) -> LiveGame: ...

    def staff(self, back: Scene) -> Scene: ...

    def home(self) -> Scene: ...

    def set_up(self, game: Playable) -> Scene: ...

    def play(self, game: LiveGame) -> Scene:
        """Returns the board or, once the game is over, its result."""

    def rematch(self, game: LiveGame) -> Scene: ...

    def put_away(self, game: LiveGame) -> Scene: ...

    def last_result(self, back: Scene) -> Action | None:
        """Shows this party's last finished game again, if it has one."""

    def menu(self, back: Scene) -> Scene: ...


def refused(refusal: Refusal) -> Note:
    return Note(refusal.why, refusal.instead, Tone.REFUSED, refusal.rule)


def leading_to(scene: Scene, respond: Callable[[], Response]) -> Response:
    """Responds, and then goes to `scene` unless the response has a scene of its own."""
    try:
        response = respond()
    except Refusal as refusal:
        response = refused(refusal)
    return (scene, response) if isinstance(response, Note) else response or scene


def going_back(to: Scene) -> Action:
    return Action(Label("back", say("Back")), lambda: to)
