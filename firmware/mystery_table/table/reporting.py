"""Guests report a piece that they cannot find, and staff deal with the reports."""

from collections.abc import Callable
from functools import partial

from mystery_engine.game import Piece
from mystery_engine.moves import BoxMove, Found, Missing
from mystery_engine.phrase import Series, Text, say, say_n
from mystery_table.cafe.boxes.contents import Stock, name_of, piece_at
from mystery_table.play.live_game import LiveGame
from mystery_table.play.missing_pieces import follow_box, report, reported, settle, withdraw
from mystery_table.play.playable import Catalog, playable
from mystery_table.store.games import Origin
from mystery_table.store.store import Store
from mystery_table.store.tags import VIRTUAL_BOX, Tagged
from mystery_table.table.boxes.picking import pick_piece
from mystery_table.table.choice import Choice
from mystery_table.table.game_scenes import scenes_of
from mystery_table.table.scene import Action, Navigator, Response, Scene
from mystery_table.views import Label, Note, Tone


def report_a_piece(game: LiveGame, navigator: Navigator, back: Scene) -> Scene:
    """Asks which box, but only if no tap has shown it and there is more than one."""

    def pick(box: str) -> Scene:
        game.box = box or None
        follow_box(game, navigator.store, navigator.party_preferences)
        pieces = game.setup.pieces
        places = {piece: _place(game, piece.id) for piece in pieces.values()}
        lost = {_place(game, piece) for piece in game.position.missing}

        def take(place: Tagged, picker: Scene) -> Scene:
            return _confirming(game, navigator, pieces[place.piece], picker)

        title, games = say("A piece is missing"), [playable(game.setup)]
        return pick_piece(title, places, games, lost, take, navigator.play(game))

    boxes = navigator.store.tags.boxes() if navigator.origin is Origin.TABLE else [VIRTUAL_BOX]
    if game.box or len(boxes) < 2:
        return pick(game.box or "".join(boxes))
    answers = [Action(Label(box, box), partial(pick, box)) for box in boxes]
    hint = say("Choose it, or tap any of its pieces.")
    return Choice(say("Which box?"), answers, back, hint=hint, on_piece=lambda one: pick(one.box))


def _confirming(game: LiveGame, navigator: Navigator, piece: Piece, back: Scene) -> Scene:
    def mark() -> Response:
        # They are applied one by one, because a refusal too can show a secret.
        for entry in scenes_of(game.setup.game).entries_for(game.match, Missing(piece.id)):
            game.apply([entry])
        report(_place(game, piece.id), navigator.store, navigator.party_preferences)
        scene, text = navigator.play(game), say("{piece} is marked missing.", piece=piece.name)
        return scene, Note(text, say("Staff will be told. Tap it if it turns up."), Tone.GOOD)

    def unmark() -> Response:
        game.apply([Found(piece.id)])
        settle(_place(game, piece.id), navigator.store)
        text = say("{piece} has turned up!", piece=piece.name)
        return navigator.play(game), Note(text, tone=Tone.GOOD)

    hint: Text
    if piece.id in game.position.missing:
        text, do, hint = say("It has turned up"), unmark, say("It is marked missing.")
    else:
        text, do, hint = say("Mark it missing"), mark, playable(game.setup).piece_set.without(piece)
    answers = [
        Action(Label("mark", text), do, settles=True),
        Action(Label("cancel", say("Leave it as it is")), partial(navigator.play, game)),
    ]
    return Choice(piece.name, answers, back, hint=hint, piece=piece)


def take_back_report(undone: BoxMove, game: LiveGame, navigator: Navigator) -> None:
    change = withdraw if isinstance(undone, Missing) else report
    change(_place(game, undone.piece), navigator.store, navigator.party_preferences)


def _place(game: LiveGame, piece: str) -> Tagged:
    return Tagged(game.box or "", game.setup.game.id, piece)


def reports_for_staff(
    store: Store, games: Catalog, back: Scene, leave: Callable[[], Scene]
) -> Scene:
    """Lists the reports. Once the last is dealt with, it goes to `leave`."""
    stock = Stock.installed(games, store.data)

    def decide(place: Tagged, lost: bool) -> Scene:
        if lost:
            store.tags.mark([place], missing=True)
        settle(place, store)
        return reports_for_staff(store, games, back, leave)

    def ask(place: Tagged) -> Scene:
        answers = [Action(Label("found", say("It has turned up")), partial(decide, place, False))]
        if place.box:
            label = Label("mark", say("Mark it missing"), say("Every game will leave it out."))
            answers.append(Action(label, partial(decide, place, True)))
        hint = say("Look in the box and under the table.")
        return Choice(
            name_of(place, stock), answers, scene, hint=hint, piece=piece_at(place, stock)
        )

    items = []
    for place, count in reported(store).items():
        times = say_n("reported {n} time", "reported {n} times", count)
        detail = Series((place.box, times)) if place.box else times
        label = Label(f"{place.box} {place.piece}", name_of(place, stock), detail)
        items.append(Action(label, partial(ask, place)))
    scene = Choice(say("Reported missing"), items, back)
    return scene if items else leave()
