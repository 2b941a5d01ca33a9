"""UNDO, which says what it takes back and which piece to pick up."""

from mystery_engine.dominoes.moves import Draw, Keep, Pass, Return
from mystery_engine.dominoes.position import DominoesPosition
from mystery_engine.dooing.moves import End, LastRound, OpenAccusations, Reshuffle, Stop, Unmask
from mystery_engine.game import Position, Setup
from mystery_engine.match import Late
from mystery_engine.moves import BoxMove, Move, SeatMove
from mystery_engine.phrase import Series, Text, say, say_n
from mystery_table.live_game import LiveGame
from mystery_table.narration import changes, describe
from mystery_table.scenes.scene import Action, Response, Ways
from mystery_table.views import Label, Note

# These only ever come along with the move that the players made.
_INCIDENTAL = (BoxMove, Reshuffle, OpenAccusations, LastRound)
_IN_BRIEF: dict[type, Text] = {
    End: say("end of turn"),
    Stop: say("end of chase"),
    Unmask: say("unmasking"),
    Draw: say("draw"),
    Pass: say("pass"),
    Return: say("tile put back"),
    Keep: say("tiles kept"),
}


def undoing(game: LiveGame, ways: Ways) -> Action:
    made = next((one for one in game.last_gesture if not isinstance(one, _INCIDENTAL)), None)

    def undo() -> Response:
        before = game.position
        game.undo()
        scene = ways.play(game)
        return (scene, _taken_back(made, before, game.position)) if made else scene

    return Action(Label("undo", say("Undo"), _in_brief(made, game.setup) if made else ""), undo)


def _in_brief(made: Move | Late, setup: Setup) -> Text:
    if isinstance(made, Move) and made.pieces:
        return setup.pieces[made.pieces[0]].name
    return _IN_BRIEF.get(type(made), say("correction"))


def _taken_back(made: Move | Late, before: Position, after: Position) -> Note:
    if isinstance(made, Late):
        return Note(say("The correction is taken back."), changes(before, after))
    text = say("Taken back: {move}", move=describe(made, after.setup))
    return Note(text, _to_do(made, before, after))


def _to_do(move: Move, before: Position, after: Position) -> Text:
    """What makes the pieces on the table agree with the screen again."""
    setup = after.setup
    if not isinstance(move, SeatMove):
        return ""
    who = setup.name(move.seat)
    if move.pieces:
        pieces = Series(tuple(setup.pieces[piece].name for piece in move.pieces), " + ")
        todo = say("{who}, pick up {piece}.", who=who, piece=pieces)
        return Series((todo, *_figure_moved(before, after)), " ")
    if isinstance(after, DominoesPosition):
        tiles = after.tiles[move.seat - 1]
        return say_n("{who} should hold {n} tile.", "{who} should hold {n} tiles.", tiles, who=who)
    return changes(before, after)


def _figure_moved(before: Position, after: Position) -> tuple[Text, ...]:
    if not isinstance(before, DominoesPosition) or not isinstance(after, DominoesPosition):
        return ()
    if before.figure == after.figure:
        return ()
    if after.figure is None:
        return (say("Put the figure back."),)
    return (say("Give {who} the figure.", who=after.setup.name(after.figure)),)
