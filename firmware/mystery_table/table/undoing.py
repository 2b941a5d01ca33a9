"""UNDO, which says what it takes back and which piece to pick up."""

from mystery_engine.game import Position, Setup
from mystery_engine.match import Late
from mystery_engine.moves import BoxMove, Move, SeatMove
from mystery_engine.phrase import Series, Text, say
from mystery_table.play.live_game import LiveGame
from mystery_table.play.playable import playable
from mystery_table.table.reporting import take_back_report
from mystery_table.table.scene import Action, Navigator, Response
from mystery_table.views import Label, Note
from mystery_table.words.game_words import words_of
from mystery_table.words.narration import changes, describe, pieces_in

MANY_PRESSES = Note(say("That is a lot of presses!"), say("UNDO takes them all back at once."))


def undoing(game: LiveGame, navigator: Navigator) -> Action:
    incidental = playable(game.setup).incidental
    gesture = game.last_gesture
    told = [one for one in gesture if not isinstance(one, BoxMove)] or gesture[-1:]
    made = next((one for one in told if not isinstance(one, incidental)), told[0] if told else None)
    presses = len(game.burst)

    def undo() -> Response:
        before = game.position
        game.undo()
        if isinstance(made, BoxMove):
            take_back_report(made, game, navigator)
        if presses or made is None:
            text = say("{n} presses are taken back.", n=presses)
            note = Note(text, changes(before, game.position))
        else:
            note = _taken_back(made, before, game.position)
        return navigator.play(game), note

    detail = _in_brief(made, game.setup) if made else ""
    return Action(
        Label("undo", say("Undo"), say("{n} presses", n=presses) if presses else detail), undo
    )


def _in_brief(made: Move | Late, setup: Setup) -> Text:
    if isinstance(made, BoxMove):
        return say("missing piece")
    if isinstance(made, Move) and made.pieces:
        return setup.pieces[made.pieces[0]].name
    return words_of(setup.game).in_brief.get(type(made), say("correction"))


def _taken_back(made: Move | Late, before: Position, after: Position) -> Note:
    if isinstance(made, Late):
        return Note(say("The correction is taken back."), changes(before, after))
    text = say("Taken back: {move}", move=describe(made, before.setup))
    return Note(text, _to_do(made, before, after))


def _to_do(move: Move, before: Position, after: Position) -> Text:
    """Says how to make the pieces on the table agree with the screen again."""
    setup = after.setup
    if not isinstance(move, SeatMove):
        return ""
    todo = words_of(setup.game).after_undo(move, before, after)
    if move.pieces:
        pieces = pieces_in(move, setup)
        todo = (say("{who}, pick up {piece}.", who=setup.name(move.seat), piece=pieces), *todo)
    return Series(todo, " ") if todo else changes(before, after)
