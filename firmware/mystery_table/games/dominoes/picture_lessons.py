"""The lessons for children who cannot read. Each is one picture, which the host explains."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import assert_never

from mystery_engine.dominoes.hands import tapped_seats
from mystery_engine.dominoes.tiles import SPECIAL
from mystery_engine.phrase import Text, say
from mystery_hardware.events import Button
from mystery_table.games.dominoes.ghost.ghosts import is_ghost
from mystery_table.games.dominoes.picture_lines import as_it_looks
from mystery_table.games.dominoes.stages import Pictured, Topic
from mystery_table.play.live_game import LiveGame
from mystery_table.play.party import Party
from mystery_table.sound.line import Line, line, read_out
from mystery_table.store.tags import Tagged
from mystery_table.table.scene import GO_ON, Action, Response, Scene, going_back, leading_to
from mystery_table.views import GameView, Label


def before_play(game: LiveGame) -> tuple[Topic, ...]:
    """Where tiles are tapped as they are dealt, the board itself asks for each hand."""
    return (Topic.MIX,) if tapped_seats(game.setup) else (Topic.MIX, Topic.DEAL)


@dataclass
class PictureLessons(Scene):
    """OK turns the pages, and after the last it goes to the board. So does a tapped tile."""

    live: LiveGame
    party: Party
    board: Scene
    topics: Sequence[Topic]
    at: int = 0
    wordless = True

    def __post_init__(self) -> None:
        self.game = self.live

    def view(self) -> GameView:
        return picture_of(self.topics[self.at], self.live, self.party, (self.at, len(self.topics)))

    def lines(self) -> Sequence[Line]:
        words = _words(self.topics[self.at], self.live.setup.rules)
        tick = line(say("The green tick is OK. It turns the page."), short="")
        return *read_out(*words), tick

    def actions(self) -> dict[Button, Action]:
        is_last = self.at + 1 == len(self.topics)
        onward = self.board if is_last else replace(self, at=self.at + 1)
        actions = {
            Button.OK: Action(Label(GO_ON, say("Next")), lambda: onward, settles=True),
            Button.UNDO: going_back(self.board),
        }
        if self.at:
            back = partial(replace, self, at=self.at - 1)
            actions[Button.LEFT] = Action(Label("previous", say("Previous")), back)
        return actions

    def on_piece(self, tagged: Tagged) -> Response:
        return leading_to(self.board, partial(self.board.on_piece, tagged))


def picture_of(
    topic: Topic, game: LiveGame, party: Party, page: tuple[int, int] = (0, 1)
) -> GameView:
    setup = game.setup
    people = [seat for seat in setup.seats if not is_ghost(setup, seat)]
    emblems = tuple(party.emblem(seat) for seat in people if seat in game.position.seated)
    known = setup.rules.get("hands") == "known"
    lesson = Pictured(topic, emblems or (party.emblem(1),), known, page)
    return GameView(setup.game, f"lesson-{topic.name.lower()}", lesson, pictures_only=True)


def _words(topic: Topic, rules: Mapping[str, str]) -> tuple[Text, ...]:
    known = rules.get("hands") == "known"
    match topic:
        case Topic.MIX:
            return (say("Turn all the tiles face down, and mix them."),)
        case Topic.DEAL:
            take = say("Everybody, take five tiles. Do not let the others see!")
            return take, say("The rest are the pile. Stand the figure by it.")
        case Topic.DOUBLE:
            opens = say(
                "The youngest player who has one taps it on the reader, and lays it in the middle."
            )
            return say("A double has the same picture twice."), opens
        case Topic.MATCH:
            find = say("Find a tile with the same picture as an open end.")
            return find, say("Tap it, and lay it there. Its other picture is now open.")
        case Topic.DRAW:
            if known:
                return (say("No match? Draw, and tap each tile."),)
            return (say("No match? Draw, and press the green tick for each tile."),)
        case Topic.FIGURE:
            special = as_it_looks(SPECIAL)
            return (say("A tile with {special} wins the figure, and another go.", special=special),)
        case Topic.WIN:
            if rules["winner"] == "out":
                return (say("The first with no tiles left wins!"),)
            return (say("The fewest tiles wins, and the figure takes off two."),)
        case _:
            assert_never(topic)
