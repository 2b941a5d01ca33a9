"""Finds one piece among a hundred in a few presses, by choosing its group first."""

from collections.abc import Callable, Iterable
from functools import partial

from mystery_engine.game import Piece
from mystery_engine.phrase import Text, say
from mystery_table.decks.piece_set import Group
from mystery_table.store.tags import Tagged
from mystery_table.table.choice import Choice
from mystery_table.table.scene import Action, Named, Response, Scene, leading_to
from mystery_table.views import Label


def picker(
    title: Text,
    hint: Text,
    groups: Iterable[Group],
    take: Callable[[Piece, Scene], Response],
    back: Scene,
    on_piece: Callable[[Tagged], Response] | None = None,
) -> Scene:
    """`take` is given the piece, and the scene in which the picking began."""

    def picked(piece: Piece) -> Response:
        return take(piece, first)

    def among(group: Group, before: Scene | None = None) -> Scene:
        answers = [Action(label, partial(picked, piece)) for label, piece in group.items]
        return Choice(group.title, answers, before or first, hint=group.hint, on_piece=on_piece)

    first: Scene
    if len(filled := [group for group in groups if group.items]) == 1:
        first = among(filled[0], back)
    else:
        answers = [Action(group.label, partial(among, group)) for group in filled]
        first = Choice(title, answers, back, hint=hint, on_piece=on_piece)
    return first


def choosing_a_piece(scene: Scene, text: Text | None = None) -> Action:
    """Lets players choose a piece with the buttons, in case a tag or the reader is dead."""
    return Action(Label("choose-piece", text or say("No tag?")), partial(_choose_piece, scene))


def _choose_piece(scene: Scene) -> Scene:
    """The piece reaches `scene` just as a tap would."""
    if (awaited := scene.awaited) is None:
        return scene

    def take(piece: Piece, _: Scene) -> Response:
        # A piece that was not tapped has no known box.
        return leading_to(scene, partial(scene.on_piece, Named("", awaited.game.id, piece.id)))

    pieces = awaited.game.piece_set
    return picker(
        pieces.which, pieces.which_hint, pieces.groups_in_play(awaited.pieces), take, scene
    )
