"""What every scene is."""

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
from mystery_table.play.playable import Catalog, Playable
from mystery_table.sound.line import Line
from mystery_table.store.games import Origin
from mystery_table.store.store import Store
from mystery_table.store.tags import Tagged
from mystery_table.views import Label, Note, Tone, View

# Where to go, what to say, both, or None to stay. A `Refusal` that is raised is shown as a note.
Response: TypeAlias = "Scene | Note | tuple[Scene, Note] | None"

# A press that comes sooner than this after the last is taken for the same, bouncy, press.
SETTLE = 0.45
# This is the key of the button that leads on from a screen that only tells something.
GO_ON = "go-on"


@dataclass(frozen=True)
class Action:
    """A label with its deed, so that the screen cannot promise what a button does not do."""

    label: Label
    do: Callable[[], Response]
    # Set where a doubled press would do harm, such as ending a chase and then the turn.
    settles: bool = False


class Awaited(NamedTuple):
    """Whole kinds of piece, played or not: a shorter list would give the hands away."""

    game: Playable
    pieces: Sequence[Piece]


class Scene(ABC):
    # The game that this scene is a part of, if any.
    game: LiveGame | None = None
    # Whether it is played by children who cannot read.
    wordless = False
    # Set by the table, so that `on_time` can hold a move back until the host has finished.
    host_is_speaking = False

    @abstractmethod
    def view(self) -> View: ...

    @abstractmethod
    def actions(self) -> dict[Button, Action]: ...

    def lines(self) -> Sequence[Line]:
        """What the host says on arriving here, and again whenever it differs. Asked every frame."""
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
        """That long has passed since the last call."""
        return None

    @property
    def music(self) -> Path | None:
        """Gives the clip that is looped while this scene is shown."""
        return None

    @property
    def awaited(self) -> Awaited | None:
        """The pieces that could be tapped here, so that one can be chosen with the buttons."""
        return None

    @property
    def opens_menu(self) -> bool:
        """Whether holding UNDO opens the menu. Inside the menu it does not."""
        return False


class Navigator(Protocol):
    """The places that scenes lead to. It spares them from knowing one another."""

    @property
    def store(self) -> Store: ...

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
        """The board or, once the game is over, its result."""

    def rematch(self, game: LiveGame) -> Scene: ...

    def put_away(self, game: LiveGame) -> Scene: ...

    def last_result(self, back: Scene) -> Action | None:
        """Shows the last finished game again, if there is one."""

    def menu(self, back: Scene) -> Scene: ...


def refused(refusal: Refusal) -> Note:
    return Note(refusal.why, refusal.instead, Tone.REFUSED, refusal.rule)


def leading_to(scene: Scene, respond: Callable[[], Response]) -> Response:
    """A response that leaves for `scene`, unless it leads somewhere of its own."""
    try:
        response = respond()
    except Refusal as refusal:
        response = refused(refusal)
    return (scene, response) if isinstance(response, Note) else response or scene


def going_back(to: Scene) -> Action:
    return Action(Label("back", say("Back")), lambda: to)
