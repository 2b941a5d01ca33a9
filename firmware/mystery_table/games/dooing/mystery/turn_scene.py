"""The moment between a turn's last tap and its answer, in which a slip can still be cancelled."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from mystery_engine.dooing.mystery.moves import Ask, Run, Spring
from mystery_engine.phrase import say
from mystery_hardware.events import Button
from mystery_table.art.palette import ORANGE, PURPLE, TEAL
from mystery_table.games.dooing.acting import words_on
from mystery_table.games.dooing.emblems import illustration_of
from mystery_table.games.dooing.mystery import telling
from mystery_table.games.dooing.mystery.pictures import Picture, picture_of
from mystery_table.games.dooing.mystery.story import Story
from mystery_table.games.dooing.mystery.views import Slide
from mystery_table.play.live_game import LiveGame
from mystery_table.sound.line import Line, line
from mystery_table.store.tags import Tagged
from mystery_table.table.scene import Action, Awaited, Response, Scene, leading_to
from mystery_table.views import GameView, Label, Note

# The answer comes by itself after this many seconds, once the host has read the question out.
PAUSE = 3.0


class AboutToPlay(Scene):
    """A Trap waits for OK, since acting it out takes as long as it takes."""

    game: LiveGame

    def __init__(
        self,
        game: LiveGame,
        story: Story,
        move: Ask | Spring | Run,
        play: Callable[[], Scene],
        back: Scene,
    ) -> None:
        self.game, self._move, self._play, self._back = game, move, play, back
        self._slide = _slide(story, move)
        self._waited: float | None = None

    def view(self) -> GameView:
        return GameView(self.game.setup.game, self._slide.name, self._slide)

    def lines(self) -> Sequence[Line]:
        fact = line(self._slide.fact, shown=True)
        if not isinstance(self._move, Spring):
            return (fact,)
        name = line(say("{who}!", who=self._slide.title), shown=True)
        return (
            name,
            fact,
            line(say("Act it out, then press OK."), short="", times=2, shown=True, lesson=True),
        )

    def actions(self) -> dict[Button, Action]:
        now = say("Spring it!") if isinstance(self._move, Spring) else say("Tell us")
        return {
            Button.OK: Action(Label(str(self._move), now), self._play, settles=True),
            Button.UNDO: Action(Label("cancel", say("Cancel")), lambda: self._back),
        }

    def on_piece(self, tagged: Tagged) -> Response:
        """Another card takes the place of the last one."""
        if tagged.piece in (*self._move.pieces, getattr(self._move, "about", "")):
            return None
        if isinstance(self._move, Spring):
            return Note(say("Press OK to spring the Trap first."), spoken=True)
        return leading_to(self._back, partial(self._back.on_piece, tagged))

    def on_time(self, seconds: float) -> Response:
        self.game.run_clock(seconds)
        # The first tick's seconds passed before the tap that led here.
        self._waited = 0 if self._waited is None else self._waited + seconds
        if isinstance(self._move, Spring) or self._waited < PAUSE or self.host_is_speaking:
            return None
        # If the answer cannot be saved, the table waits again before it tries again.
        self._waited = 0
        return self._play()

    @property
    def awaited(self) -> Awaited | None:
        return self._back.awaited

    @property
    def music(self) -> Path | None:
        return self._back.music


def _slide(story: Story, move: Ask | Spring | Run) -> Slide:
    match move:
        case Ask(_, witness, about):
            row = picture_of(story, witness), picture_of(story, about)
            title = say("With a Bribe") if move.bribe else say("The question")
            return Slide(
                "question", title, PURPLE, fact=telling.question(story, witness, about), row=row
            )
        case Run(about=about):
            row = picture_of(story, story.case.monster, monster=True), picture_of(story, about)
            question = say("Does it have {thing}?", thing=story.the(about))
            if about in story.case.places:
                question = say("Any sign of it at {place}?", place=story.the(about))
            return Slide("question", say("You get a look at it"), TEAL, fact=question, row=row)
    card = story.deck[move.card]
    words, picture = words_on(card), Picture(illustration_of(card), card.name, card)
    return Slide(
        "trap",
        card.name,
        ORANGE,
        picture,
        words.cue or words.line,
        words.line * bool(words.cue),
        aside_first=True,
    )
