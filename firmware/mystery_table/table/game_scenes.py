"""What a game brings to the table's scenes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Protocol, cast

from mystery_engine.game import Game, Player, Position, Setup
from mystery_engine.match import Entry, Late, Match, Step
from mystery_engine.moves import Adjust, Move, Seat
from mystery_table.play.live_game import LiveGame
from mystery_table.sound.line import Line, line
from mystery_table.sound.tunes import Cue
from mystery_table.table.scene import Action, Navigator, Scene
from mystery_table.words.narration import narrate

if TYPE_CHECKING:
    from mystery_table.table.setting_up import Plan


class Begin(Protocol):
    def __call__(self, players: Sequence[Player], settled: Sequence[Move] = (), /) -> Scene:
        """Starts the game and gives its board. `settled` is what the table decides before play."""


class GameScenes(ABC):
    """Each game has a subclass. One with nothing to deal needs only `playing`."""

    # Whether it can be played by children who cannot read.
    has_pictures_only = False
    # The keys of the answers that say yes to a question on the way to a move.
    confirmations: tuple[str, ...] = ()
    # The keys of the buttons that lead on from a screen that only tells something.
    onward: tuple[str, ...] = ()

    @abstractmethod
    def playing(self, game: LiveGame, navigator: Navigator) -> Scene: ...

    def counts(self, game: Game) -> Sequence[int]:
        """How many people may play. `deal` fills any seats that the game needs beyond them."""
        return game.seats

    def starts(self, plan: "Plan") -> Iterable[Action]:
        """The ways to start. OK takes the first."""
        return map(plan.starting, plan.presets())

    def result(self, game: LiveGame, navigator: Navigator) -> Scene | None:
        """None leaves the end of a game to the usual pages."""
        return None

    def suggest(self, plan: "Plan") -> "Plan":
        """The game that those people are offered first."""
        return plan

    def choices(self, plan: "Plan") -> Iterable[Action]:
        """More items for the menu that comes before the start."""
        return ()

    def corrections(self, game: LiveGame, navigator: Navigator, back: Scene) -> Iterable[Action]:
        """More items for the menu of a game on the table."""
        return ()

    def deal(self, table: Setup, navigator: Navigator, begin: Begin, back: Scene) -> Scene:
        """What comes before the first move. The players of `table` have only their names."""
        return begin(table.players)

    def rematch(
        self, finished: LiveGame, players: Sequence[Player], navigator: Navigator, begin: Begin
    ) -> Scene:
        return begin(players)

    def handing_on(self, position: Position) -> Sequence[Move]:
        """Gives the others what a player who has just left was holding for the table."""
        return ()

    def pointed_at(self, move: Move) -> Sequence[str]:
        """The pieces that are tapped to answer a question on the way to a move."""
        return ()

    def taps(self, move: Move) -> Sequence[str]:
        """The pieces that go on the reader for a move, whether face up or face down."""
        return move.pieces

    def cue(self, step: Step, wordless: bool) -> Cue:
        return Cue.ACCEPTED

    def lines(self, steps: Sequence[Step], match: Match) -> Iterable[Line]:
        """What the host says of one gesture's steps. With none, only how things stand."""
        return [line(text) for step in steps for text in narrate(step)]

    def actors(self, end: Position) -> Sequence[Seat]:
        """Who may be voted the best performer. Nobody, in a game with no acting."""
        return ()

    def chase_count(self, match: Match) -> int:
        """How far the chase's music has built. 0 is none."""
        return 0

    def recount(self, match: Match, move: Adjust) -> list[Entry]:
        """A finished game takes no more moves, so there it goes in before the last one."""
        return [Late(move, 1) if match.position.over else move]


class _HasScenes(Protocol):
    scenes: GameScenes


def scenes_of(game: Game) -> GameScenes:
    return cast(_HasScenes, game).scenes
