"""Choosing a piece with the buttons, when its tag or the reader is dead."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from mystery_engine.dominoes.tiles import PICTURES, TILES, picture_name, spell
from mystery_engine.dooing.cards import CHARACTER_KINDS, Card, Kind
from mystery_engine.phrase import Text, say, say_n
from mystery_table.art import illustration_of
from mystery_table.scenes.choice import Choice
from mystery_table.scenes.scene import Action, Response, Scene, leading_to
from mystery_table.store.tags import Tagged
from mystery_table.views import Label

_Take: TypeAlias = Callable[[str], Response]

_KINDS: dict[Kind, Text] = {
    Kind.NPC: say("NPC"),
    Kind.LOCATION: say("Location/Monster"),
    Kind.BRIBE: say("Bribe"),
    Kind.TRAP: say("Trap"),
    Kind.CHASE: say("Chase"),
    Kind.ACCUSATION: say("Accusation"),
    Kind.ACQUITTAL: say("Acquittal"),
    Kind.GANG: say("The Gang"),
    Kind.GUEST: say("Guest"),
    Kind.EXTRA: say("Extra copy"),
}


def choosing_a_piece(scene: Scene, text: Text | None = None) -> Action:
    return Action(Label("choose-piece", text or say("No tag?")), partial(_choose_piece, scene))


def _choose_piece(scene: Scene) -> Scene:
    """The piece reaches `scene` just as a tap would."""
    if (awaited := scene.awaited) is None:
        return scene

    def take(piece: str) -> Response:
        # A piece that was not tapped tells nothing of which box it is from.
        return leading_to(scene, partial(scene.on_piece, Tagged("", awaited.game, piece)))

    cards = [piece for piece in awaited.pieces if isinstance(piece, Card)]
    return _which_kind(cards, take, scene) if cards else _which_tile(take, scene)


def _which_tile(take: _Take, back: Scene) -> Scene:
    def other_half(one: str) -> Scene:
        tiles = {other: TILES[spell(f"{one}-{other}")].id for other in PICTURES}
        answers = [
            Action(Label(tile, picture_name(other), emblem=other), partial(take, tile))
            for other, tile in tiles.items()
        ]
        return Choice(say("And its other picture?"), answers, scene, hint=picture_name(one))

    halves = [
        Action(Label(one, picture_name(one), emblem=one), partial(other_half, one))
        for one in PICTURES
    ]
    scene = Choice(say("Which tile?"), halves, back, hint=say("Choose either of its pictures."))
    return scene


def _which_kind(cards: Sequence[Card], take: _Take, back: Scene) -> Scene:
    def choose(kind: Kind) -> Scene:
        return _which_card([card for card in cards if card.kind is kind], take, scene)

    kinds = [kind for kind in _KINDS if any(card.kind is kind for card in cards)]
    if len(kinds) == 1:
        return _which_card(cards, take, back)
    answers = [
        Action(Label(kind.value, _KINDS[kind], emblem=kind.value), partial(choose, kind))
        for kind in kinds
    ]
    scene = Choice(say("Which kind of card?"), answers, back)
    return scene


def _which_card(cards: Sequence[Card], take: _Take, back: Scene) -> Scene:
    answers = [
        Action(Label(one.id, one.name, _detail(one), illustration_of(one)), partial(take, one.id))
        for one in sorted(cards, key=lambda card: card.name.casefold())
    ]
    return Choice(say("Which card?"), answers, back, hint=_KINDS[cards[0].kind])


def _detail(card: Card) -> Text:
    """What tells two cards of one name apart."""
    if card.kind in CHARACTER_KINDS or not (card.characters or card.everyone):
        return card.letter
    return say_n("{n} point: {names}", "{n} points: {names}", card.points, names=card.foot)
