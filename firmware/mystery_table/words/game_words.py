"""The words that each game supplies about itself."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, cast

from mystery_engine.game import Game, Piece, Position, Setup
from mystery_engine.match import Match, Step
from mystery_engine.moves import Move, Seat, SeatMove
from mystery_engine.phrase import Text, say, say_n
from mystery_table.words.rulebook import Lesson, Preset, Rule, Wording


class Ending(NamedTuple):
    why: Text
    # The usage figures use this name.
    name: Text


class HouseRecord(NamedTuple):
    key: str
    title: Text
    emblem: str
    # This is True for the shortest game, and False for the highest winning score.
    quickest: bool


class Counted(NamedTuple):
    """What a game counts for each seat during play. `Adjust` corrects it."""

    by_seat: Callable[[Position], Sequence[int]]
    amount: Callable[[int], Text]
    # This is the menu's item for correcting it.
    correcting: Text
    # This says what becomes of the pieces of a player who leaves.
    after_leaving: Text


POINTS = Counted(
    lambda position: position.scores,
    lambda count: say_n("{n} point", "{n} points", count),
    say("Correct a score"),
    say("Discard their hand."),
)


@dataclass(frozen=True)
class Beat:
    """One scene of the episode."""

    title: Text
    text: Text
    emblem: str
    # The table's screen shows the owner's image of this name, or else this picture, or else the
    # emblem.
    picture: str = ""
    art: str = ""


class Words:
    """Each game has a subclass. What it leaves out is said in a way that suits any game."""

    emblem = ""
    rules: Sequence[Rule] = ()
    switches: Mapping[str, Wording] = {}
    endings: Mapping[str, Ending] = {}
    house_records: Sequence[HouseRecord] = ()
    # UNDO uses these names for the kinds of move that have no piece.
    in_brief: Mapping[type, Text] = {}
    # This is shown in place of a name, while any seat may move.
    nobody_is_up: Text = ""
    # This is None where nobody scores.
    counted: Counted | None = POINTS

    def presets(self, defaults: Mapping[str, str]) -> tuple[Preset, ...]:
        """Returns the presets. The one that suits a café comes first."""
        return (
            Preset(
                "as-written", say("Classic"), say("The box's rules, with our rulings."), defaults
            ),
        )

    def lessons(self, rules: Mapping[str, str]) -> Sequence[Lesson]:
        """Returns enough lessons to play from, for the table, the pages and the printed aid."""
        return ()

    def explain(self, piece: Piece, position: Position) -> Sequence[Text]:
        """Says what a piece does, and who may play it."""
        return ()

    def is_secret(self, piece: Piece, position: Position) -> bool:
        """Returns whether a piece that is asked about must be neither shown nor named."""
        return False

    def rule(self, rule_id: str) -> Rule | None:
        return next((rule for rule in self.rules if rule.id == rule_id), None)

    def ending(self, ending: str) -> Ending:
        called_off = Ending(say("The game was ended early."), say("Called off"))
        return {"called_off": called_off, **self.endings}.get(ending, Ending("", ending))

    def why_won(self, position: Position) -> Text:
        """Explains a win that the scores alone do not explain."""
        return ""

    def of_step(self, step: Step) -> tuple[Text, ...]:
        """Tells what a move brought about. With nothing, the move itself is described."""
        return tuple(self.of_event(event, step.after.setup) for event in step.after.happened)

    def of_move(self, move: Move, setup: Setup) -> Text | None:
        """Describes a move. Returns None for a correction, or a move that only plays pieces."""
        return None

    def of_event(self, event: object, setup: Setup) -> Text:
        return str(event)

    def headline(self, position: Position) -> Text:
        """Returns a headline to use in place of who is up or who has won, if there is one."""
        return ""

    def score(self, position: Position, seat: Seat) -> Text:
        """Returns a score in words, with its sum if it is more than a count."""
        return str(position.scores[seat - 1])

    def coaching(self, match: Match) -> Text:
        """Returns the one step that a guided party needs now."""
        return ""

    def after_undo(self, move: SeatMove, before: Position, after: Position) -> tuple[Text, ...]:
        """Says what the players must put back, besides picking up the move's pieces."""
        return ()

    def beats(self, steps: Sequence[Step], end: Position) -> Iterable[Beat | None]:
        """Returns the high points of an episode."""
        return ()

    def last_beat(self, steps: Sequence[Step], end: Position, usual: Beat) -> Beat:
        return usual


class _HasWords(Protocol):
    words: Words


def words_of(game: Game) -> Words:
    return cast(_HasWords, game).words
