"""The gang gives its answer: who, with what, and where."""

from collections.abc import Callable, Sequence
from functools import partial

from mystery_engine.dooing.mystery.case import Solution
from mystery_engine.dooing.mystery.moves import Unmask
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.phrase import Text, say, say_n
from mystery_hardware.events import Button
from mystery_table.art.palette import YELLOW
from mystery_table.games.dooing.mystery.names import listed, sentences
from mystery_table.games.dooing.mystery.notebook import marked
from mystery_table.games.dooing.mystery.pictures import picture_of
from mystery_table.games.dooing.mystery.story import story_of
from mystery_table.games.dooing.mystery.views import ChoosingView, Slide
from mystery_table.play.live_game import LiveGame
from mystery_table.sound.line import Line, line
from mystery_table.store.tags import Tagged
from mystery_table.table.scene import Action, Awaited, Response, Scene, going_back
from mystery_table.views import GameView, Label, Note, Tone


class NamingTheAnswer(Scene):
    """It asks for one card at a time, which is tapped, touched or chosen with the buttons."""

    game: LiveGame

    def __init__(
        self,
        game: LiveGame,
        position: MysteryPosition,
        unmask: Callable[[Unmask], Response],
        back: Scene,
        named: tuple[str, ...] = (),
    ) -> None:
        self.game, self._position, self._unmask, self._back = game, position, unmask, back
        self._named, case = named, position.case
        people = (say("Who did it?"), say("And who else?"))[: case.guilty]
        asked = [(one, case.suspects) for one in people]
        asked += [(say("With what?"), case.things), (say("Where is the hideout?"), case.places)]
        self._question, cards = asked[len(named)]
        self._is_last = len(named) + 1 == len(asked)
        self._cards, pictures = [card for card in cards if card not in named], marked(position)
        self._choices = tuple(pictures[card] for card in self._cards)
        # Nothing is chosen to begin with, so that a run of presses on OK names nobody.
        self._cursor = -1

    def view(self) -> GameView:
        view = ChoosingView(self._question, self._choices, self._cursor)
        return GameView(self.game.setup.game, "naming", view)

    def lines(self) -> Sequence[Line]:
        return line(self._question, shown=True), line(say("Tap its card."), short="", shown=True)

    def actions(self) -> dict[Button, Action]:
        choose = partial(self.on_pick, self._cards[self._cursor])
        actions = {
            Button.LEFT: Action(Label("previous", say("Previous")), partial(self._move, -1)),
            Button.RIGHT: Action(Label("next", say("Next")), partial(self._move, 1)),
            Button.UNDO: going_back(self._back),
        }
        if self._cursor >= 0:
            actions[Button.OK] = Action(Label("choose", say("Choose")), choose, settles=True)
        return actions

    def on_piece(self, tagged: Tagged) -> Response:
        if tagged.piece in self._named[-1:]:
            return None
        wrong = Note(self._question, say("Tap one of the cards on the screen."), Tone.REFUSED)
        return self.on_pick(tagged.piece) or wrong

    def on_pick(self, key: str) -> Response:
        if key not in self._cards:
            return None
        named = (*self._named, key)
        if not self._is_last:
            return NamingTheAnswer(self.game, self._position, self._unmask, self, named)
        move = Unmask(Solution(named[:-2], *named[-2:]))
        return _AreYouSure(self.game, self._position, move, self._unmask, self)

    def on_time(self, seconds: float) -> Response:
        self.game.run_clock(seconds)
        return None

    @property
    def awaited(self) -> Awaited | None:
        return self._back.awaited

    def _move(self, by: int) -> None:
        self._cursor = max(self._cursor + by, -1) % len(self._cards)


class _AreYouSure(Scene):
    """Yes is on LEFT and OK does nothing, so that no run of presses on OK can lose a case."""

    game: LiveGame

    def __init__(
        self,
        game: LiveGame,
        position: MysteryPosition,
        move: Unmask,
        unmask: Callable[[Unmask], Response],
        back: Scene,
    ) -> None:
        self.game, self._back, story, named = game, back, story_of(position), move.named
        self._yes = Action(Label(str(move), say("Unmask!")), partial(unmask, move), settles=True)
        self._question: Text = say(
            "{who}, with {thing}, at {place}? You have one try.",
            who=listed([*map(story.short, named.culprits)]),
            thing=story.the(named.thing),
            place=story.the(named.place),
        )
        if left := position.turns_left:
            time = say_n("There is still {n} turn left.", "There are still {n} turns left.", left)
            self._question = sentences(self._question, time)
        row = tuple(picture_of(story, card) for card in named.cards)
        self._slide = Slide("sure", say("Are you sure?"), YELLOW, fact=self._question, row=row)

    def view(self) -> GameView:
        return GameView(self.game.setup.game, self._slide.name, self._slide)

    def lines(self) -> Sequence[Line]:
        return (
            line(
                say("Are you sure? Press LEFT to unmask."), short=say("Are you sure?"), shown=True
            ),
        )

    def actions(self) -> dict[Button, Action]:
        return {Button.LEFT: self._yes, Button.UNDO: going_back(self._back)}

    def on_piece(self, tagged: Tagged) -> Response:
        return None
