"""Lets staff pick one piece of a box."""

from collections.abc import Callable, Collection, Mapping, Sequence

from mystery_engine.game import Piece
from mystery_engine.phrase import Text, say
from mystery_table.decks.piece_set import Group
from mystery_table.play.playable import Playable
from mystery_table.store.tags import Tagged
from mystery_table.table.picking import picker
from mystery_table.table.scene import Response, Scene
from mystery_table.views import Label, Note, Tone


def pick_piece(
    title: Text,
    places: Mapping[Piece, Tagged],
    games: Sequence[Playable],
    missing: Collection[Tagged],
    take: Callable[[Tagged, Scene], Response],
    back: Scene,
) -> Scene:
    """`take` is given the piece, and the scene in which it was picked."""
    sets = {game.id: game.piece_set for game in games}

    def tapped(tagged: Tagged) -> Response:
        if tagged in places.values():
            return take(tagged, scene)
        return Note(say("That piece is not one of these."), tone=Tone.REFUSED)

    def label(piece: Piece, group: str) -> Label:
        place = places[piece]
        detail = say("Missing") if place in missing else sets[place.game].printed_id(piece)
        return Label(piece.id, piece.name, detail, sets[place.game].emblem(piece, group))

    lost = [piece for piece, place in places.items() if place in missing]
    found: list[tuple[Label, Sequence[Piece]]] = [(Label("missing", say("Marked missing")), lost)]
    for game, piece_set in sets.items():
        pieces = [piece for piece, place in places.items() if place.game == game]
        found += piece_set.groups_in_box(pieces, alone=len(games) == 1)
    groups = [
        Group(group, [(label(piece, group.key), piece) for piece in some], group.text, title)
        for group, some in found
    ]
    hint = games[0].piece_set.box_hint
    scene = picker(title, hint, groups, lambda one, at: take(places[one], at), back, tapped)
    return scene
