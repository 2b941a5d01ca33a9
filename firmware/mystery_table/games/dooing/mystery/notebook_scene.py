"""The open notebook."""

from collections.abc import Callable
from functools import partial
from typing import cast

from mystery_engine.dooing.mystery.moves import CrossOff
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.phrase import say
from mystery_hardware.events import Button
from mystery_table.games.dooing.mystery.notebook import answer_pages, cards_page
from mystery_table.games.dooing.mystery.opening import rules
from mystery_table.games.dooing.mystery.slides import of_clue
from mystery_table.games.dooing.mystery.story import story_of
from mystery_table.games.dooing.mystery.views import AnswersPage, CardsPage, Slide
from mystery_table.play.live_game import LiveGame
from mystery_table.store.tags import Tagged
from mystery_table.table.scene import Action, Awaited, Response, Scene, leading_to
from mystery_table.views import GameView, Label


class Notebook(Scene):
    """LEFT and RIGHT turn its pages. On the page of cards, a tap is a pencil mark."""

    game: LiveGame

    def __init__(self, game: LiveGame, back: Callable[[], Scene]) -> None:
        self.game, self._back, self._at = game, back, 0
        self._awaited = back().awaited
        self._write()

    def view(self) -> GameView:
        page = self._pages[self._at]
        name = "notebook-cards" if isinstance(page, CardsPage) else "notebook"
        return GameView(self.game.setup.game, name, page)

    def actions(self) -> dict[Button, Action]:
        place = f"{self._at + 1}/{len(self._pages)}"
        return {
            Button.LEFT: Action(
                Label("previous", say("Previous")), partial(self._turn, -1), settles=True
            ),
            Button.RIGHT: Action(Label("next", say("Next"), place), partial(self._turn, 1)),
            Button.UNDO: Action(Label("back", say("Back")), self._back),
        }

    def on_piece(self, tagged: Tagged) -> Response:
        if self._takes_a_mark(tagged.piece):
            return self.on_pick(tagged.piece)
        back = self._back()
        return leading_to(back, partial(back.on_piece, tagged))

    def on_pick(self, key: str) -> Response:
        if self._takes_a_mark(key):
            self.game.apply([CrossOff(key)])
            self._write()
        return None

    def on_time(self, seconds: float) -> Response:
        self.game.run_clock(seconds)
        return None

    @property
    def awaited(self) -> Awaited | None:
        return self._awaited

    @property
    def _position(self) -> MysteryPosition:
        return cast(MysteryPosition, self.game.position)

    def _takes_a_mark(self, card: str) -> bool:
        return isinstance(self._pages[self._at], CardsPage) and card in self._position.case.face_up

    def _write(self) -> None:
        position, story = self._position, story_of(self._position)
        self._pages: list[AnswersPage | CardsPage | Slide] = [
            *answer_pages(position),
            cards_page(position),
            *rules(position),
            *(of_clue(story, fact, story.case.earned) for fact in story.case.earned),
        ]

    def _turn(self, by: int) -> None:
        self._at = (self._at + by) % len(self._pages)
