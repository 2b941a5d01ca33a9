"""Finding one piece among a hundred in a few presses: first its kind or picture, then itself."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial

from mystery_engine.dominoes.tiles import PICTURES, Tile, picture_name
from mystery_engine.dooing.cards import CHARACTER_KINDS, Card, Kind
from mystery_engine.game import Piece
from mystery_engine.phrase import Text, say
from mystery_table.art import illustration_of
from mystery_table.scenes.choice import Choice
from mystery_table.scenes.scene import Action, Response, Scene
from mystery_table.store.tags import Tagged
from mystery_table.views import Label, Note, Tone

_KINDS = {
    Kind.GANG: say("Characters"),
    Kind.NPC: say("Suspects"),
    Kind.LOCATION: say("Locations"),
    Kind.BRIBE: say("Bribes"),
    Kind.TRAP: say("Traps"),
    Kind.CHASE: say("Chases"),
    Kind.ACCUSATION: say("Accusations"),
    Kind.ACQUITTAL: say("Acquittals"),
}


def pick_piece(
    title: Text,
    pieces: Mapping[Tagged, Piece],
    missing: Collection[Tagged],
    take: Callable[[Tagged, Scene], Response],
    back: Scene,
) -> Scene:
    """`take` is given the piece, and the scene in which it was picked."""

    def tapped(tagged: Tagged) -> Response:
        if tagged in pieces:
            return take(tagged, groups)
        return Note(say("That piece is not one of these."), tone=Tone.REFUSED)

    def picked(place: Tagged) -> Response:
        return take(place, groups)

    def among(group: Label, places: Iterable[Tagged]) -> Scene:
        answers = [Action(label(one, group), partial(picked, one)) for one in places]
        return Choice(group.text, answers, groups, hint=title, on_piece=tapped)

    def label(place: Tagged, group: Label) -> Label:
        piece = pieces[place]
        detail = say("Missing") if place in missing else piece.id if isinstance(piece, Card) else ""
        return piece_label(piece, detail, besides=group.key)

    found = [(Label("missing", say("Marked missing")), list(missing)), *_groups(pieces)]
    answers = [Action(group, partial(among, group, some)) for group, some in found if some]
    cards = any(isinstance(piece, Card) for piece in pieces.values())
    hint = say("What kind of piece is it?") if cards else say("Choose either of its pictures.")
    groups = Choice(title, answers, back, hint=hint, on_piece=tapped)
    return groups


def piece_label(piece: Piece, detail: Text, key: str = "", besides: str = "") -> Label:
    """A tile shows one picture: the one `besides` that which its neighbours share."""
    emblem = illustration_of(piece) if isinstance(piece, Card) else ""
    if isinstance(piece, Tile):
        emblem = piece.pictures[piece.pictures[0] == besides]
    return Label(key or piece.id, piece.name, detail, emblem)


def _groups(pieces: Mapping[Tagged, Piece]) -> Iterator[tuple[Label, list[Tagged]]]:
    cards = {place: piece for place, piece in pieces.items() if isinstance(piece, Card)}
    tiles = {place: piece for place, piece in pieces.items() if isinstance(piece, Tile)}
    for kind, text in _KINDS.items():
        kinds = CHARACTER_KINDS if kind is Kind.GANG else (kind,)
        some = [place for place, card in cards.items() if card.kind in kinds]
        yield Label(kind.value, text, emblem=kind.value), some
    for picture in PICTURES:
        name = picture_name(picture)
        heading: Text = say("{picture} tiles", picture=name) if cards else name
        some = [place for place, tile in tiles.items() if picture in tile.pictures]
        yield Label(picture, heading, emblem=picture), some
