"""The scenes that each game supplies to the table."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias, cast

from mystery_engine.game import Game, Player, Position, Setup
from mystery_engine.match import Entry, Late, Match, Step
from mystery_engine.moves import Move, Seat
from mystery_engine.phrase import Text
from mystery_table.play.live_game import LiveGame
from mystery_table.sound.line import Line, line
from mystery_table.sound.tunes import Cue
from mystery_table.store.preferences import Preferences
from mystery_table.table.scene import Action, Navigator, Response, Scene
from mystery_table.views import Label
from mystery_table.words.narration import narrate

if TYPE_CHECKING:
    from mystery_table.table.setting_up import Plan


class Begin(Protocol):
    def __call__(self, players: Sequence[Player], settled: Sequence[Move] = (), /) -> Scene:
        """Starts the game and returns its board. `settled` holds the table's moves before play."""


# This is the key and the text of an item of the staff's menu, and what it opens from there.
StaffItem: TypeAlias = tuple[str, Text, Callable[[Scene], Response]]


class PicturesOnly(NamedTuple):
    """The rules that are suggested for children who cannot read, and a line that says so."""

    rules: Mapping[str, str]
    detail: Text


class GameScenes(ABC):
    """Each game has a subclass. One with nothing to deal needs only `playing`."""

    # This is set if children who cannot read can play it.
    pictures_only: PicturesOnly | None = None

    @abstractmethod
    def playing(self, game: LiveGame, navigator: Navigator) -> Scene: ...

    def result(self, game: LiveGame, navigator: Navigator) -> Scene | None:
        """Returns the game's own ending, or None for the usual pages."""
        return None

    def suggest(self, plan: "Plan") -> "Plan":
        """Returns the plan that these people are offered first."""
        return plan

    def choices(self, plan: "Plan") -> Iterable[Action]:
        """Returns more items for the menu that comes before the start."""
        return ()

    def corrections(self, game: LiveGame, navigator: Navigator, back: Scene) -> Iterable[Action]:
        """Returns more items for the menu of a game on the table."""
        return ()

    def deal(self, table: Setup, navigator: Navigator, begin: Begin, back: Scene) -> Scene:
        """Returns the scene before the first move. The players of `table` have only their names."""
        return begin(table.players)

    def rematch(
        self, finished: LiveGame, players: Sequence[Player], navigator: Navigator, begin: Begin
    ) -> Scene:
        return begin(players)

    def cue(self, step: Step, wordless: bool) -> Cue:
        return Cue.ACCEPTED

    def lines(self, steps: Sequence[Step], match: Match) -> Iterable[Line]:
        """Returns the host's lines for a gesture's steps or, with none, for how things stand."""
        return [line(text) for step in steps for text in narrate(step)]

    def actors(self, end: Position) -> Sequence[Seat]:
        """Returns who may be voted the best performer, if the game has acting."""
        return ()

    def staff_items(self, preferences: Preferences) -> Iterable[StaffItem]:
        return ()

    def records(self, preferences: Preferences) -> Iterable[Label]:
        """Returns results for the idle screen, which come before the house records."""
        return ()

    def entries_for(self, match: Match, correction: Move) -> list[Entry]:
        """Returns the entries that make a correction, with whatever follows from it."""
        # A finished game takes no more moves, so there it goes in before the last one.
        return [Late(correction, 1) if match.position.over else correction]


class _HasScenes(Protocol):
    scenes: GameScenes


def scenes_of(game: Game) -> GameScenes:
    return cast(_HasScenes, game).scenes
