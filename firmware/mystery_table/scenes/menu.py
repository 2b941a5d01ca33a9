"""The menu behind a long press on UNDO."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from mystery_engine.dominoes.position import DominoesPosition
from mystery_engine.phrase import Text, say
from mystery_table.live_game import LiveGame
from mystery_table.party import keep_party, party_of
from mystery_table.scenes.boxes.ways import BoxWays
from mystery_table.scenes.choice import Choice
from mystery_table.scenes.comfort import sound_and_motion
from mystery_table.scenes.help import Pages, how_to_play
from mystery_table.scenes.mending import correct_a_count, end_now, let_leave, wrong_player
from mystery_table.scenes.picking import choosing_a_piece
from mystery_table.scenes.scene import Action, Response, Scene, Ways
from mystery_table.store.games import Origin
from mystery_table.views import Label, Notice
from mystery_table.web.access import guest_link


def menu(back: Scene, ways: Ways) -> Scene:
    items = [_item("resume", say("Carry on"), lambda: back)]
    # The items lead back to the menu, which in turn is made of them.
    scene = Choice(say("Menu"), items, back)
    if back.awaited:
        items.append(choosing_a_piece(back, say("Play a piece without its tag")))
    if back.game:
        items += _mending(back.game, ways, scene)
    items += [
        _item("help", say("How to play"), partial(how_to_play, scene)),
        _item(
            "sound",
            say("Sound and motion"),
            partial(sound_and_motion, ways.store.preferences, scene),
        ),
    ]
    if link := guest_link(ways.store.preferences):
        page = Notice(say("Follow on your phone"), (link,), qr=link)
        items.append(_item("follow", page.title, partial(Pages, [page], scene)))
    if back.game:
        items += _tending(back.game, ways, back, scene)
    items.append(_item("staff", say("Staff"), partial(ways.staff, back)))
    return scene


def _item(key: str, text: Text, do: Callable[[], Response]) -> Action:
    return Action(Label(key, text), do)


def _mending(game: LiveGame, ways: Ways, back: Scene) -> Iterator[Action]:
    tiles = isinstance(game.position, DominoesPosition)
    mend = partial(wrong_player, game, ways, back)
    yield _item("wrong-player", say("Those were the next player's"), mend)
    text = say("Correct a tile count") if tiles else say("Correct a score")
    yield _item("adjust", text, partial(correct_a_count, game, ways, back))
    if not game.position.over:
        yield _item("leave", say("A player is leaving"), partial(let_leave, game, ways, back))
        yield _item("finish", say("End the game now"), partial(end_now, game, ways))


def _tending(game: LiveGame, ways: Ways, board: Scene, back: Scene) -> Iterator[Action]:
    if isinstance(game.position, DominoesPosition):
        text = say("Show words again") if board.wordless else say("Pictures only")
        yield _item("pictures", text, partial(_words_or_pictures, game, ways))
    if not game.position.over:
        boxes = BoxWays(ways.store, virtual=ways.origin is not Origin.TABLE)
        yield _item("missing", say("A piece is missing"), partial(boxes.mark_missing, board))
    yield _item("put-away", say("Put this game away"), partial(_put_away, game, ways, back))


def _words_or_pictures(game: LiveGame, ways: Ways) -> Scene:
    party = party_of(game.uuid, ways.store.preferences)
    party = replace(party, pictures_only=not party.pictures_only)
    keep_party(party, game.uuid, ways.store.preferences)
    return ways.play(game)


def _put_away(game: LiveGame, ways: Ways, back: Scene) -> Scene:
    """The one thing in the menu that UNDO cannot take back, so a game under way asks first."""
    if game.position.over or game.match.last_step is None:
        return ways.put_away(game)
    answers = [
        _item("keep", say("No, keep playing"), lambda: ways.play(game)),
        _item("put-away", say("Yes, put it away"), partial(ways.put_away, game)),
    ]
    return Choice(say("Put it away?"), answers, back, hint=say("It cannot be picked up again."))
