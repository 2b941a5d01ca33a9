"""The parts of the screen that each game paints for itself."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, Protocol, cast

from pygame import Rect

from mystery_engine.game import Game, Piece, Position
from mystery_engine.match import Step
from mystery_engine.moves import Move, Seat
from mystery_engine.phrase import Series, Text
from mystery_table.draw.layout import bottom, packed, shaped
from mystery_table.draw.pen import Pen
from mystery_table.draw.players import Cast
from mystery_table.play.playable import game_of
from mystery_table.views import Board, Label
from mystery_table.words.narration import narrate


class Showcase(NamedTuple):
    """A game for the gallery, scripted because bots would miss some of its screens."""

    name: str
    players: int
    # These are the keys of the choices that start it, with spaces between them.
    start: str
    # This is passed a getter for the position. Each move is made before the next is asked for.
    moves: Callable[[Callable[[], Position]], Iterable[Move]]
    # After each move, those of these keys that are on offer are chosen in turn.
    side_trip: str = ""


class Look:
    """Each game has a subclass. One that overrides nothing is shown in words."""

    showcases: tuple[Showcase, ...] = ()

    def paint_stage(
        self, pen: Pen, cast: Cast, board: Board, stage: Rect, places: Mapping[Seat, Rect]
    ) -> None:
        """Paints the middle of the board. `places` has room for something that each seat holds."""
        if step := board.match.last_step:
            pen.write(Series(narrate(step), " "), stage, pen.m.title, plain=True)

    def paint_view(self, pen: Pen, content: object, head: Rect, body: Rect) -> None:
        """Paints the content of one of this game's own `GameView`s."""
        pen.write(str(content), body, pen.m.text, plain=True)

    def paint_piece(self, pen: Pen, piece: Piece, rect: Rect) -> None:
        """Paints a piece with its name, since somebody has to find it in the box."""
        name, face = bottom(shaped(rect, 1.15), min(rect.w, rect.h) * 0.36)
        self.paint_face(pen, piece, face)
        pen.write(piece.name, name, pen.m.text)

    def paint_face(self, pen: Pen, piece: Piece, rect: Rect) -> None:
        """Paints a piece as it looks in a hand."""
        pen.write(piece.name, rect, pen.m.text)

    def paint_back(self, pen: Pen, rect: Rect, word: Text = "") -> None:
        pen.write(word, rect, pen.m.text)

    def lay_out_hand(self, rack: Rect, count: int) -> list[Rect]:
        return packed(rack, count, 1, 6)

    def paint_button(self, pen: Pen, label: Label, cell: Rect) -> bool:
        """Paints a button without words, or returns False to use the button's own sign."""
        return False

    def paint_ending(self, pen: Pen, position: Position, rect: Rect) -> bool:
        """Paints beside the final scores, or returns False to show the winner there."""
        return False

    def paint_sum(self, pen: Pen, cast: Cast, seat: Seat, rect: Rect, colour: str) -> Rect:
        """Shows how a final score came about, if that needs saying. Returns the room left."""
        return rect

    def moment(self, step: Step) -> str:
        """Names the last move. Moves that the stage draws differently get different names."""
        return step.move.verb


class _HasLook(Protocol):
    # This is a function, so that code which draws nothing does not load pygame.
    look: Callable[[], Look]


def look_of(game: Game) -> Look:
    return cast(_HasLook, game).look()


def paint_piece(pen: Pen, piece: Piece, rect: Rect) -> None:
    look_of(game_of(piece, pen.games)).paint_piece(pen, piece, rect)
